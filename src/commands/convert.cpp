#include "commands/convert.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "subjects/energy/automata.hpp"
#include "subjects/energy/side_file.hpp"
#include "subjects/energy/versions.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

std::string describe_root(const std::string& root, std::size_t components) {
  return fmt::format("`{}`, with {}", root,
                     counted(static_cast<std::int64_t>(components), "component"));
}

/// Of the side file it needs only `root`, so one that is broken does not stand in the way.
eastadl::Structure structure_of(const Source& model, Sources& sources,
                                std::vector<Diagnostic>& warnings) {
  try {
    return energy::read_draft(model, energy::load_side_file(model.name, sources), warnings)
        .structure;
  } catch (const InputError& error) {
    warnings = {"the side file is passed over: " + error.cause()};
    return energy::read_draft(model, nullptr, warnings).structure;
  }
}

}  // namespace

bool is_skeleton_file(const std::string& output) {
  return lower_case(output).ends_with(".toml");
}

ConvertReport run_convert(const std::string& path, const std::string& output) {
  Sources sources;
  std::vector<Diagnostic> warnings;
  const Source& model = sources.load(path);
  if (!eastadl::is_eaxml(model)) {
    throw InputError::about_file(
        path, "`convert` takes an EAST-ADL model in EAXML, a machine or a transition system");
  }
  const bool is_skeleton = is_skeleton_file(output);
  if (!is_skeleton && !lower_case(output).ends_with(".xml")) {
    throw InputError::about_file(output,
                                 "`convert` writes a side file, .toml, or an UPPAAL file, .xml");
  }
  std::error_code ignored;
  if (is_skeleton && std::filesystem::exists(output, ignored)) {
    throw InputError::about_file(
        output, "it exists, and a skeleton would replace its values; name another file");
  }
  if (is_skeleton) {
    const eastadl::Structure structure = structure_of(model, sources, warnings);
    return {output, energy::skeleton_of(structure),
            "a side file to fill in for " + describe_root(structure.root, structure.leaves.size()),
            warnings};
  }
  const energy::Architecture architecture =
      energy::read_design(model, energy::load_side_file(path, sources), warnings).architecture;
  return {output, energy::automata_of(architecture),
          "the automata of " + describe_root(architecture.name, architecture.components.size()),
          warnings};
}

}  // namespace sosie::commands
