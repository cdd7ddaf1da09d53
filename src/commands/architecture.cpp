#include "commands/architecture.hpp"

#include <filesystem>

#include "formats/xml/kind.hpp"
#include "subjects/energy/automata.hpp"
#include "subjects/energy/side_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

void refuse_side_file(const std::string& path) {
  const std::filesystem::path model = std::filesystem::path(path).replace_extension(".eaxml");
  std::error_code ignored;
  if (lower_case(path).ends_with(".toml") && std::filesystem::exists(model, ignored)) {
    throw InputError::about_file(path, "this is a side file; name its model, " + model.string());
  }
}

}  // namespace

bool is_architecture_file(const std::string& path) {
  refuse_side_file(path);
  return xml::kind_of_file(path) == xml::Kind::eaxml;
}

energy::LoadedArchitecture load_design(const std::string& path, Sources& sources,
                                       std::vector<Diagnostic>& warnings) {
  const Source& model = sources.load(path);
  return energy::read_design(model, energy::load_side_file(path, sources), warnings);
}

mutation::SignalThreshold threshold_for(const energy::LoadedArchitecture& design,
                                        const std::optional<mutation::SignalThreshold>& given) {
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

const Source& load_runnable(const std::string& path, Sources& sources,
                            std::vector<Diagnostic>& warnings) {
  const Source& file = sources.load(path);
  if (xml::kind_of(file) != xml::Kind::eaxml) {
    return file;
  }
  const energy::LoadedArchitecture design =
      energy::read_design(file, energy::load_side_file(path, sources), warnings);
  return sources.add("<automata of " + path + ">", energy::automata_of(design.architecture));
}

}  // namespace sosie::commands
