#include "subjects/energy/versions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "formats/energy/changes.hpp"
#include "formats/energy/side_file.hpp"
#include "support/diff.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

namespace files = std::filesystem;

void warn_of_starved(const Architecture& architecture, std::vector<Diagnostic>& warnings) {
  for (const PortRef& starved : starved_ports(architecture)) {
    const Component& component = architecture.components[starved.leaf];
    warnings.push_back(
        located(component.place, fmt::format("`{}` never starts, since nothing writes `{}` before "
                                             "it does; `on` chooses the ports that it waits for",
                                             component.name, component.ports[starved.port].name)));
  }
}

/// Puts the version's inputs in the original's order, so that both take the same tests.
void align_inputs(Architecture& version, const Architecture& original) {
  if (version.time_unit != original.time_unit) {
    throw InputError(fmt::format("its times are in {}, and the original's in {}", version.time_unit,
                                 original.time_unit));
  }
  const std::string& unit = version.testing.energy_unit;
  if (!unit.empty() && !original.testing.energy_unit.empty() &&
      unit != original.testing.energy_unit) {
    throw InputError(fmt::format("its energy is in {}, and the original's in {}", unit,
                                 original.testing.energy_unit));
  }
  std::vector<Input> others = std::move(version.inputs);
  version.inputs.clear();
  for (Input input : original.inputs) {
    const auto found = std::ranges::find(others, input.name, &Input::name);
    input.targets.clear();
    if (found != others.end()) {
      input.targets = found->targets;
      others.erase(found);
    }
    version.inputs.push_back(std::move(input));
  }
  for (Input& other : others) {
    if (other.low != other.high) {
      throw InputError(fmt::format("it reads `{}`, which the original's tests lack", other.name));
    }
    version.inputs.push_back(std::move(other));
  }
  version.hold = version.hold == 0 ? original.hold : version.hold;
}

bool is_side_file(const std::string& path) {
  return lower_case(path).ends_with(".toml");
}

Architecture users_version(const Source& text, const LoadedArchitecture& original,
                           Sources& sources) {
  const Source* model = &sources.add(text.name, text.text);
  const Source* side_file = original.side_file;
  if (is_side_file(text.name)) {
    side_file = std::exchange(model, original.model);
  } else if (const Source* own = load_side_file(text.name, sources)) {
    side_file = own;
  }
  std::vector<Diagnostic> ignored;
  return completed(read_draft(*model, side_file, ignored));
}

mutation::Mutant mutant_in(const Source& file, const LoadedArchitecture& original) {
  const Source& counterpart = is_side_file(file.name) ? *original.side_file : *original.model;
  const auto [before, after] = differing_lines(counterpart, file);
  return {.op = std::string(mutation::own_operator),
          .scopes = {},
          .span = is_side_file(file.name) ? Span{original.model, 0, 0} : before,
          .replacement = std::string(after.text()),
          .file = &file,
          .elsewhere = {{&counterpart, std::string(before.text())}},
          .id = files::path(file.name).stem().string()};
}

}  // namespace

LoadedArchitecture read_design(const Source& model, const Source* side_file,
                               std::vector<Diagnostic>& warnings) {
  const ArchitectureSources draft = read_draft(model, side_file, warnings);
  try {
    LoadedArchitecture design{&model, side_file, completed(draft)};
    warn_of_starved(design.architecture, warnings);
    return design;
  } catch (const InputError& error) {
    throw error.with_notes(warnings);
  }
}

Version read_version(const Source& text, const LoadedArchitecture& original) {
  Version version{std::make_unique<Sources>(), original.architecture};
  if (text.name == original.side_file->name) {
    const Source& changes =
        version.sources->add(text.name, text.text.substr(original.side_file->text.size()));
    apply_changes(toml::read(changes), version.architecture);
  } else if (text.name != original.model->name) {
    version.architecture = users_version(text, original, *version.sources);
  }
  align_inputs(version.architecture, original.architecture);
  return version;
}

std::vector<mutation::Mutant> versions_in(const std::string& folder,
                                          const LoadedArchitecture& original, Sources& sources) {
  const std::string ending = files::path(original.model->name).extension().string();
  std::map<std::string, const Source*> by_name;
  for (const std::string& path : files_in({folder}, "")) {
    const bool has_ending = is_side_file(path) || lower_case(path).ends_with(lower_case(ending));
    if (!has_ending || is_same_file(path, original.model->name) ||
        is_same_file(path, original.side_file->name)) {
      continue;
    }
    // The EAXML file represents the pair, unless it is only a copy of the original's.
    const Source& file = sources.load(path);
    const Source*& chosen = by_name[files::path(path).stem().string()];
    if (chosen == nullptr || chosen->text == original.model->text ||
        (!is_side_file(path) && file.text != original.model->text)) {
      chosen = &file;
    }
  }
  if (by_name.empty()) {
    throw InputError::about_file(folder,
                                 "this holds no EAXML or side file but those of the subject");
  }
  std::vector<mutation::Mutant> mutants;
  std::ranges::transform(by_name, std::back_inserter(mutants),
                         [&](const auto& entry) { return mutant_in(*entry.second, original); });
  return mutants;
}

}  // namespace sosie::energy
