#include "formats/lts/system_files.hpp"

#include <filesystem>
#include "formats/lts/aut.hpp"
#include "formats/lts/dot.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::formats {

std::optional<SystemNotation> notation_named_by(const std::string& path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".dot") || name.ends_with(".gv")) {
    return SystemNotation::dot;
  }
  return name.ends_with(".aut") ? std::optional(SystemNotation::aut) : std::nullopt;
}

lts::Graph read_system(const std::string& path, const lts::LabelMaker& label_for,
                       const lts::Budget& budget, const DotOptions& dot,
                       std::vector<Diagnostic>& warnings) {
  if (lower_case(path).ends_with(".bcg")) {
    throw InputError::about_file(path, "Sosie reads no BCG; CADP's bcg_io writes it as .aut");
  }
  if (notation_named_by(path) != SystemNotation::dot) {
    return read_aut(path, label_for, budget);
  }
  Sources sources;
  return read_dot(sources.load_table(path), label_for, dot.keeps_labels_whole, warnings,
                  dot.reads_only_edges);
}

const Source& load_formula(const std::string& argument, Sources& sources) {
  if (notation_named_by(argument)) {
    throw InputError::about_file(argument,
                                 "this is a system; it comes first, and the formula after it");
  }
  std::error_code ignored;
  const bool is_written_out =
      !std::filesystem::exists(argument, ignored) && !lower_case(argument).ends_with(".mcl") &&
      (argument.find_first_of("<[ ") != argument.npos || argument == "true" || argument == "false");
  return is_written_out ? sources.add("<formula>", argument) : sources.load_table(argument);
}

}  // namespace sosie::formats
