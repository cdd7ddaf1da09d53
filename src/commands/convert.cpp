#include "commands/convert.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "energy/automata.hpp"
#include "energy/side_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

/// A warning may tell why a value is missing, so an error carries those so far.
energy::Architecture architecture_of(const energy::Draft& draft,
                                     std::vector<std::string>& warnings) {
  try {
    energy::Architecture architecture = energy::completed(draft);
    for (const energy::PortRef& starved : energy::starved_ports(architecture)) {
      const eastadl::Leaf& leaf = draft.structure.leaves[starved.leaf];
      warnings.push_back(
          located(leaf.name.span, fmt::format("`{}` never starts, since nothing writes `{}` before "
                                              "it does; `on` chooses the ports that it waits for",
                                              leaf.name.text, leaf.ports[starved.port].name)));
    }
    return architecture;
  } catch (const InputError& error) {
    throw warnings.empty() ? error : error.with_note(join(warnings, "\nnote: "));
  }
}

}  // namespace

ConvertReport run_convert(const std::string& path, const std::string& output) {
  Sources sources;
  std::vector<std::string> warnings;
  const Source& model = sources.load(path);
  if (!eastadl::is_eaxml(model)) {
    throw InputError::about_file(path, "`convert` takes an EAST-ADL model in EAXML");
  }
  const bool is_skeleton = lower_case(output).ends_with(".toml");
  if (!is_skeleton && !lower_case(output).ends_with(".xml")) {
    throw InputError::about_file(output,
                                 "`convert` writes a side file, .toml, or an UPPAAL file, .xml");
  }
  std::error_code ignored;
  if (is_skeleton && std::filesystem::exists(output, ignored)) {
    throw InputError::about_file(
        output, "it exists, and a skeleton would replace its values; name another file");
  }
  const energy::Draft draft = energy::read_draft(model, sources, warnings);
  const std::string system = fmt::format("`{}`, with {}", draft.structure.root,
                                         counted(std::ssize(draft.structure.leaves), "component"));
  if (is_skeleton) {
    return {energy::skeleton_of(draft.structure), "a side file to fill in for " + system, warnings};
  }
  return {energy::automata_of(architecture_of(draft, warnings)), "the automata of " + system,
          warnings};
}

const Source& load_runnable(const std::string& path, Sources& sources,
                            std::vector<std::string>& warnings) {
  const Source& file = sources.load(path);
  if (!eastadl::is_eaxml(file)) {
    return file;
  }
  const energy::Draft draft = energy::read_draft(file, sources, warnings);
  return sources.add("<automata of " + path + ">",
                     energy::automata_of(architecture_of(draft, warnings)));
}

}  // namespace sosie::commands
