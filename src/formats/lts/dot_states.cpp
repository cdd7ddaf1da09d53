// DOT has no syntax for initial states, outputs or acceptance, so this file recognises the
// conventions that tools use for them: an arrow from an invisible node, labels such as `s0|on`, and
// double outlines.

#include "formats/lts/dot_states.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/lts/dot_labels.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::formats::dot {
namespace {

bool is_invisible(const Attributes& attributes) {
  return attribute_of(attributes, "style").find("invis") != std::string::npos;
}

/// For each node, whether it is no state but only the invisible tail of the arrow to the initial
/// state.
std::vector<bool> start_marks(const Drawing& drawing) {
  static const std::set<std::string> shapes = {"none", "point", "plaintext", "plain"};
  std::vector<bool> marks;
  marks.reserve(drawing.nodes.size());
  for (const auto& [name, attributes] : drawing.nodes) {
    marks.push_back(shapes.contains(attribute_of(attributes, "shape")) || is_invisible(attributes));
  }
  for (const Edge& edge : drawing.edges) {
    marks[edge.target] = false;
    marks[edge.source] = marks[edge.source] && label_of(edge) == nullptr;
  }
  for (std::size_t node = 0; node < marks.size(); ++node) {
    marks[node] = marks[node] || drawing.nodes[node].name.text.starts_with("__start");
  }
  return marks;
}

/// Removes nodes with their outgoing edges, and returns the new number of each node that remains.
std::vector<std::size_t> drop_nodes(Drawing& drawing, const std::vector<bool>& dropped) {
  std::vector<Node> kept;
  std::vector<std::size_t> numbers;
  numbers.reserve(dropped.size());
  for (std::size_t node = 0; node < dropped.size(); ++node) {
    numbers.push_back(kept.size());
    if (!dropped[node]) {
      kept.push_back(std::move(drawing.nodes[node]));
    }
  }
  drawing.nodes = std::move(kept);
  std::erase_if(drawing.edges, [&](const Edge& edge) -> bool { return dropped[edge.source]; });
  for (Edge& edge : drawing.edges) {
    edge.source = numbers[edge.source];
    edge.target = numbers[edge.target];
  }
  return numbers;
}

bool has_two_outlines(const Node& node) {
  return parse_integer(attribute_of(node.attributes, "peripheries")).value_or(1) > 1;
}

bool accepts(const Node& node) {
  return attribute_of(node.attributes, "shape").starts_with("double") || has_two_outlines(node);
}

/// Returns the number in a state's name, such as 12 for `s12`. It is empty unless the text is a
/// number, perhaps after one letter or `state`.
std::string number_in(const std::string& text) {
  const std::size_t begin = std::min(text.find_first_of("0123456789"), text.size());
  const std::string prefix = lower_case(trim(replace_all(text.substr(0, begin), '_', "")));
  const std::string number = text.substr(begin);
  const bool is_prefix =
      prefix.empty() || prefix == "state" || (prefix.size() == 1 && consists_of(prefix, ""));
  return is_prefix && parse_integer(number) ? number : "";
}

/// Whether a label only repeats the node's name. Automata learning tools label the node `s3` with
/// `s3` or `3`, and the node `3` with `s3`.
bool is_name_of(const Node& node, const std::string& text) {
  const std::string& name = node.name.text;
  return text == trim(name) || (!number_in(text).empty() && number_in(text) == number_in(name));
}

bool are_distinct(const std::vector<std::string>& texts) {
  return std::set(texts.begin(), texts.end()).size() == texts.size();
}

/// Returns the output of each label of the form name, separator, output, or nothing if the labels
/// have another form.
std::optional<std::vector<std::string>> after_names(const Drawing& drawing,
                                                    const std::vector<std::string>& labels,
                                                    char separator) {
  std::vector<std::string> names;
  std::vector<std::string> outputs(labels.size());
  for (std::size_t node = 0; node < labels.size(); ++node) {
    const std::string& label = labels[node];
    const std::size_t end = label.find(separator);
    const std::string name(trim(std::string_view(label).substr(0, end)));
    // A long text is also broken into lines, so a line break alone does not show a name.
    const bool must_be_known = end == std::string::npos || separator == '\n';
    if (must_be_known && !label.empty() && !is_name_of(drawing.nodes[node], name)) {
      return std::nullopt;
    }
    if (end != std::string::npos) {
      names.push_back(name);
      outputs[node] = trim(std::string_view(label).substr(end + 1));
    }
  }
  return !names.empty() && are_distinct(names) ? std::optional(outputs) : std::nullopt;
}

}  // namespace

std::optional<std::size_t> take_initial_state(Drawing& drawing) {
  // An invisible edge without a label only affects the layout.
  std::erase_if(drawing.edges, [&](const Edge& edge) {
    return is_invisible(edge.attributes) && label_of(edge) == nullptr &&
           !drawing.nodes[edge.source].name.text.starts_with("__start");
  });
  const std::vector<bool> marks = start_marks(drawing);
  std::optional<std::size_t> start;
  for (const Edge& edge : drawing.edges) {
    if (marks[edge.target]) {
      throw InputError(edge.span, "this leads to the mark of the initial state");
    }
    if (!marks[edge.source]) {
      continue;
    }
    if (start.value_or(edge.target) != edge.target) {
      throw InputError(edge.span, "this marks a second initial state");
    }
    if (join(lines_of(edge, drawing), " ").find('/') != std::string::npos) {
      throw InputError(edge.span, "an output on the arrow to the initial state is not supported");
    }
    start = edge.target;
  }
  const std::vector<std::size_t> numbers = drop_nodes(drawing, marks);
  return start ? std::optional(numbers[*start]) : std::nullopt;
}

std::optional<std::size_t> take_circled_state(Drawing& drawing) {
  const auto circled = std::ranges::find_if(drawing.nodes, has_two_outlines);
  if (circled == drawing.nodes.end() || std::ranges::count_if(drawing.nodes, accepts) > 1) {
    return std::nullopt;
  }
  circled->attributes.erase("peripheries");
  return static_cast<std::size_t>(circled - drawing.nodes.begin());
}

StateOutputs outputs_of(const Drawing& drawing) {
  std::vector<std::string> labels;
  labels.reserve(drawing.nodes.size());
  const Node* example = nullptr;
  for (const Node& node : drawing.nodes) {
    const std::string& label = labels.emplace_back(text_of(node, drawing));
    if (example == nullptr && !label.empty() && !is_name_of(node, label)) {
      example = &node;
    }
  }
  if (example == nullptr) {
    return {};
  }
  for (const char separator : {'|', '/', '\n'}) {
    if (std::optional<std::vector<std::string>> outputs = after_names(drawing, labels, separator)) {
      const bool could_be_names = separator == '\n' && are_distinct(*outputs);
      return {std::move(*outputs), true, example, could_be_names};
    }
  }
  std::vector<std::string> written;
  for (std::size_t node = 0; node < labels.size(); ++node) {
    const std::string label = attribute_of(drawing.nodes[node].attributes, "label");
    if (label.empty() || label == "\\N") {
      labels[node].clear();
    } else {
      written.push_back(labels[node]);
    }
  }
  return {std::move(labels), false, example, are_distinct(written)};
}

const Node* labelled_by_number(const Drawing& drawing) {
  const auto found = std::ranges::find_if(drawing.nodes, [&](const Node& node) {
    const std::string label = text_of(node, drawing);
    return parse_integer(label).has_value() && label != trim(node.name.text);
  });
  return found == drawing.nodes.end() ? nullptr : &*found;
}

void refuse_acceptance(const Drawing& drawing, const StateOutputs& outputs) {
  const auto output_of = [&](const Node& node) {
    const auto number = static_cast<std::size_t>(&node - drawing.nodes.data());
    return outputs.follow_names ? outputs.texts[number] : "";
  };
  std::set<std::string> of_other_states;
  for (const Node& node : drawing.nodes) {
    if (!accepts(node)) {
      of_other_states.insert(output_of(node));
    }
  }
  for (const Node& node : drawing.nodes) {
    if (accepts(node) && of_other_states.contains(output_of(node))) {
      throw InputError(
          node.name.span,
          fmt::format("`{}` is drawn as an accepting state, and a transition system has none",
                      node.name.text),
          "give the states outputs, as in label=\"s0|accept\", or add --edges-only to ignore it");
    }
  }
}

}  // namespace sosie::formats::dot
