#include "subjects/energy/loading.hpp"

#include <fmt/core.h>
#include "formats/energy/side_file.hpp"
#include "subjects/energy/automata.hpp"
#include "support/error.hpp"

namespace sosie::subjects {

energy::LoadedArchitecture load_design(const SubjectFile& file, Sources& sources,
                                       std::vector<Diagnostic>& warnings) {
  const Source& model = file.load(sources);
  return energy::read_design(model, energy::load_side_file(file.path(), sources), warnings);
}

energy::SignalThreshold threshold_for(const energy::LoadedArchitecture& design,
                                      const std::optional<energy::SignalThreshold>& given) {
  const auto threshold = given ? given : design.architecture.testing.threshold;
  if (!threshold) {
    throw InputError::about_file(design.side_file->name, "[tests] lacks threshold")
        .with_note("it is an energy, or a share of the last sample's, as in threshold = \"1%\"");
  }
  return *threshold;
}

void require_samples(const energy::LoadedArchitecture& design) {
  if (design.architecture.testing.samples.empty()) {
    throw InputError::about_file(design.side_file->name, "[tests] lacks samples")
        .with_note("it is the time between two comparisons of the energy, or a list of times");
  }
}

ArchitectureOrigin::ArchitectureOrigin(const SubjectFile& file) : ModelOrigin(file) {
  translate([&](Sources& sources, std::vector<Diagnostic>& found) -> const Source& {
    const energy::LoadedArchitecture design =
        energy::read_design(text(), energy::load_side_file(file.path(), sources), found);
    return sources.add("<automata of " + file.path() + ">",
                       energy::automata_of(design.architecture, energy::AutomataForm::incremental));
  });
}

void ArchitectureOrigin::refuse_goal_name(const std::string& name) const {
  throw InputError(fmt::format("`{}` is not a query", name),
                   "leave out -p for the expected energy, or write one out, as in -p "
                   "'Pr[<=100](<> energy > 500)'");
}

}  // namespace sosie::subjects
