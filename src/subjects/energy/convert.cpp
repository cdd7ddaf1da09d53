#include "subjects/energy/convert.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "formats/energy/side_file.hpp"
#include "subjects/energy/automata.hpp"
#include "subjects/energy/versions.hpp"
#include "subjects/json_values.hpp"
#include "subjects/output_formats.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::string describe_root(const std::string& root, std::size_t components) {
  return fmt::format("`{}`, with {}", root,
                     counted(static_cast<std::int64_t>(components), "component"));
}

/// This needs only `root` from the side file, so one that is broken does not stand in the way.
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

bool names_skeleton(const std::string& output) {
  return lower_case(output).ends_with(".toml");
}

ConvertReport run_convert(const SubjectFile& file, const std::string& output) {
  Sources sources;
  std::vector<Diagnostic> warnings;
  const Source& model = file.load(sources);
  const bool is_skeleton = names_skeleton(output);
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
    // It is there to be edited, so it gets no checksum.
    write_file(output, [&](std::ostream& out) { out << energy::skeleton_of(structure); });
    return {output,
            "a side file to fill in for " + describe_root(structure.root, structure.leaves.size()),
            warnings};
  }
  const energy::Architecture architecture =
      energy::read_design(model, energy::load_side_file(file.path(), sources), warnings)
          .architecture;
  const std::string automata = energy::automata_of(architecture);
  write_output(output, output_formats::automata, [&](std::ostream& out) { out << automata; });
  return {output,
          "the automata of " + describe_root(architecture.name, architecture.components.size()),
          warnings};
}

void write_text(TextWriter& out, const ConvertReport& report, bool is_brief) {
  if (!is_brief) {
    out.line(report.output + ": " + report.summary);
  }
}

void write_json(TextWriter& out, const ConvertReport& report) {
  out.json({{"format", format_version},
            {"output", report.output},
            {"warnings", render_each(report.warnings)}});
}

}  // namespace sosie::subjects
