// Recognises drawings of richer models, such as probabilistic or timed automata, by their
// attributes and labels. They are refused, since reading them as transition systems would silently
// lose part of their meaning.

#include "formats/lts/dot_refusals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::formats::dot {
namespace {

void refuse_any(const Attributes& attributes, std::initializer_list<const char*> keys,
                const char* hint = "") {
  for (const char* key : keys) {
    if (!attribute_of(attributes, key).empty()) {
      throw InputError(
          attributes.at(key).span,
          fmt::format("the attribute `{}` is not supported in a transition system", key), hint);
    }
  }
}

struct Share {
  std::string input;
  double probability = 0;
};

/// Parses a probability such as `1/3` or `in:1/3`. A slash with a space after it separates an input
/// from an output instead.
std::optional<Share> fraction_in(std::string_view label) {
  const std::size_t slash = label.rfind('/');
  if (slash == label.npos || label.substr(slash).starts_with("/ ")) {
    return std::nullopt;
  }
  const std::size_t begin = label.substr(0, slash).find_last_of(":=, ") + 1;
  const auto part = parse_integer(label.substr(begin, slash - begin)).value_or(0);
  const auto whole = parse_integer(label.substr(slash + 1)).value_or(0);
  if (part <= 0 || part >= whole) {
    return std::nullopt;
  }
  return Share{std::string(label.substr(0, std::min(begin, label.find('/')))),
               static_cast<double>(part) / static_cast<double>(whole)};
}

/// Parses a probability such as `0.3`, `in:0.3`, `in/out:0.3`, `in (0.3)` or `in [30%]`. The number
/// in `set(0.3)` is an argument instead.
std::optional<Share> share_in(std::string_view label) {
  if (std::optional<Share> fraction = fraction_in(label)) {
    return fraction;
  }
  const bool is_bracketed = label.ends_with(')') || label.ends_with(']');
  label.remove_suffix(is_bracketed ? 1 : 0);
  const std::size_t begin = label.find_last_of(is_bracketed ? "([" : ":=,/ ") + 1;
  if (is_bracketed && begin > 1 && label[begin - 2] != ' ') {
    return std::nullopt;
  }
  const bool is_percentage = label.ends_with('%');
  label.remove_suffix(is_percentage ? 1 : 0);
  const double probability =
      parse_real(label.substr(begin)).value_or(0) / (is_percentage ? 100 : 1);
  if (const bool is_proper = probability > 0 && probability < 1; !is_proper) {
    return std::nullopt;
  }
  return Share{std::string(label.substr(0, std::min(begin, label.find('/')))), probability};
}

}  // namespace

void refuse_edge_attributes(const Edge& edge) {
  const Attributes& attributes = edge.attributes;
  // Graphviz draws the first two. AutomataLib writes the next two for modal and timed systems.
  refuse_any(attributes, {"headlabel", "taillabel", "modality", "resets", "guard", "output",
                          "probability", "prob", "rate"});
  if (!attribute_of(attributes, "label").empty()) {
    refuse_any(attributes, {"xlabel"}, "an edge may have a `label` or an `xlabel`, but not both");
  }
  if (attribute_of(attributes, "dir") != "forward") {
    refuse_any(attributes, {"dir"}, "write an edge for each direction that can be taken");
  }
  if (attribute_of(attributes, "style").find("invis") != std::string::npos) {
    throw InputError(edge.span, "this edge has a label and is invisible: is it a transition?",
                     "drop the label, or the style");
  }
}

void refuse_state_attributes(const Node& node, bool is_mealy) {
  const char* const hint = "--edges-only ignores what stands on states";
  refuse_any(node.attributes, {"timers", "output", "accepting", "final", "initial"}, hint);
  if (!is_mealy) {
    refuse_any(node.attributes, {"xlabel"}, hint);
  }
}

/// Numbers are probabilities if those of one state and input add up to 1.
void refuse_probabilities(const Drawing& drawing, const std::vector<Lines>& labels) {
  constexpr double rounding = 0.025;
  struct Sum {
    const Edge* first = nullptr;
    double total = 0;
    int terms = 0;
  };
  std::map<std::pair<std::size_t, std::string>, Sum> sums;
  for (std::size_t at = 0; at < labels.size(); ++at) {
    const Edge& edge = drawing.edges[at];
    if (const std::optional<Share> share = share_in(join(labels[at], " "))) {
      Sum& sum = sums.try_emplace({edge.source, share->input}, Sum{&edge}).first->second;
      sum.total += share->probability;
      ++sum.terms;
    }
  }
  for (const auto& [choice, sum] : sums) {
    if (sum.terms > 1 && std::abs(sum.total - 1) < rounding) {
      throw InputError(sum.first->span,
                       "this edge and others of its state have probabilities, and a transition "
                       "system has none",
                       "if the numbers are part of the labels, add --whole-labels");
    }
  }
}

}  // namespace sosie::formats::dot
