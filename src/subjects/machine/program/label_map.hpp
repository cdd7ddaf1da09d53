#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lts/labels.hpp"
#include "support/diagnostic.hpp"
#include "support/source.hpp"

namespace sosie::machines {

/// A program's words for the inputs and outputs of tests. A name that is not listed stands for
/// itself.
class LabelMap {
 public:
  LabelMap() = default;
  /// Reads the map from a TOML file. Throws `InputError`.
  explicit LabelMap(const Source& source);

  [[nodiscard]] std::string word_for_input(const std::string& name) const;
  /// Returns the name of the output for a word of the program, or nothing if the word is to be
  /// ignored.
  [[nodiscard]] std::optional<std::string> name_of_output(const std::string& word) const;

  /// Returns a warning for each entry that matches none of these labels but resembles one without
  /// an entry, and so is probably a typo.
  [[nodiscard]] std::vector<Diagnostic> likely_typos(const lts::Labels& labels) const;

 private:
  /// The labels of its entries, with their prefixes.
  std::map<std::string, Span> entries_;
  std::map<std::string, std::string> inputs_;
  /// The names of the outputs, by the program's words for them.
  std::map<std::string, std::string> outputs_;
  std::set<std::string> ignored_;
};

}  // namespace sosie::machines
