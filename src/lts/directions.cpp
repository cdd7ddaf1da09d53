#include "lts/directions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"

namespace sosie::lts {

Directions::Directions(const std::vector<std::string>& inputs,
                       const std::vector<std::string>& outputs, Labels& labels)
    : labels_(labels),
      quiescence_(labels.add(quiescence_text)),
      inputs_(inputs.begin(), inputs.end()),
      outputs_(outputs.begin(), outputs.end()) {}

bool Directions::is_input(Label label) {
  known_.resize(labels_.size());
  std::optional<bool>& known = known_[label];
  if (!known) {
    known = label != quiescence_ && decide(labels_[label]);
  }
  return *known;
}

std::vector<Diagnostic> Directions::warnings(const std::vector<Label>& labels) const {
  std::vector<Diagnostic> warnings;
  for (const auto& [option, patterns] :
       {std::pair("--inputs", &inputs_), std::pair("--outputs", &outputs_)}) {
    for (const Pattern& pattern : *patterns) {
      if (std::ranges::none_of(labels,
                               [&](Label label) { return pattern.matches(labels_[label]); })) {
        warnings.push_back(fmt::format("{}: `{}` matches no whole label", option, pattern.text()));
      }
    }
  }
  return warnings;
}

bool Directions::decide(const std::string& text) const {
  const auto matches = [&](const Pattern& pattern) { return pattern.matches(text); };
  const bool is_named_input = std::ranges::any_of(inputs_, matches);
  const bool is_named_output = std::ranges::any_of(outputs_, matches);
  if (is_named_input && is_named_output) {
    throw InputError(fmt::format("`{}` matches both --inputs and --outputs", text));
  }
  if (is_named_input || is_named_output) {
    return is_named_input;
  }
  if (inputs_.empty() != outputs_.empty()) {
    return inputs_.empty();
  }
  if (text.starts_with("ctr ") || text.starts_with('?')) {
    return true;
  }
  if (text.starts_with("obs ") || text.starts_with('!') || text.ends_with('!')) {
    return false;
  }
  if (text.ends_with('?')) {
    return true;
  }
  throw InputError(fmt::format("nothing tells whether `{}` is an input or an output", text),
                   "give a pattern with --inputs or --outputs, or begin labels with `?` and `!`");
}

}  // namespace sosie::lts
