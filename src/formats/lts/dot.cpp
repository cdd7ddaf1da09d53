// Reads and writes transition systems in DOT. The format does not say what kind of automaton a
// graph is, so the reader decides by the labels: edges such as `in / out` make it a Mealy machine,
// outputs on the states a Moore machine, and anything else a plain transition system. An input with
// an output becomes two steps, with a new state between them.

#include "formats/lts/dot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/lts/dot_refusals.hpp"
#include "formats/lts/dot_states.hpp"
#include "support/text.hpp"

namespace sosie::formats {
namespace {

using dot::Lines;

/// The graph attribute in Sosie's own files, `labels=whole`, which says that a slash does not
/// separate an input from an output.
constexpr std::string_view whole_labels_mark = "labels";

bool has_slash(const std::string& line) {
  return line.find('/') != line.npos;
}

/// Whether a label is marked as internal or as an output, which rules out a Moore machine.
bool is_no_input(const std::string& line) {
  return line == "tau" || line.starts_with('!') || line.ends_with('!') || line.starts_with("obs ");
}

class DotReader {
 public:
  DotReader(const Source& source, const lts::LabelMaker& label_for, bool keeps_labels_whole,
            std::vector<Diagnostic>& warnings)
      : source_(source),
        drawing_(dot::parse(source)),
        label_for_(label_for),
        keeps_labels_whole_(keeps_labels_whole),
        is_own_(dot::attribute_of(drawing_.attributes, std::string(whole_labels_mark)) == "whole"),
        warnings_(warnings) {}

  lts::Graph run(bool reads_only_edges) {
    const lts::State start = take_start();
    read_labels();
    const bool is_mealy =
        !is_own_ && (keeps_labels_whole_ ? with_outputs_ == labels_.size() : with_outputs_ > 0);
    const std::vector<std::string> outputs =
        reads_only_edges ? std::vector<std::string>{} : outputs_of_states(is_mealy);
    if (!outputs.empty()) {
      return moore_machine(start, outputs);
    }
    for (std::size_t at = 0; at < labels_.size(); ++at) {
      const dot::Edge& edge = drawing_.edges[at];
      const dot::Value& label = *label_of(edge);
      if (is_mealy) {
        add_exchanges(edge, labels_[at], label);
      } else {
        add_step(edge, is_own_ && !label.is_html ? own_text_of(label)
                                                 : printable(join(labels_[at], " ")));
      }
    }
    return builder_.finish(start);
  }

 private:
  lts::State take_start() {
    std::optional<std::size_t> start = take_initial_state(drawing_);
    if (drawing_.nodes.empty()) {
      throw InputError::about_file(source_.name, "the graph has no state");
    }
    next_state_ = static_cast<lts::State>(drawing_.nodes.size());
    if (!start) {
      start = take_circled_state(drawing_);
      has_plain_steps_ = start.has_value();
      const dot::Value& name = drawing_.nodes[start.value_or(0)].name;
      warnings_.push_back(
          located(name.span,
                  fmt::format("no edge from `__start0` marks the initial state, so `{}` is taken{}",
                              name.text, start ? " for its second outline" : "")));
    }
    return static_cast<lts::State>(start.value_or(0));
  }

  void read_labels() {
    for (const dot::Edge& edge : drawing_.edges) {
      const Lines& lines = labels_.emplace_back(lines_of(edge, drawing_));
      if (lines.empty()) {
        throw InputError(edge.span, "this edge has no label", "the internal one is `i`");
      }
      refuse_edge_attributes(edge);
      const dot::Value& label = *label_of(edge);
      if (std::ranges::any_of(lines, has_slash) || (label.is_html && lines.size() > 1)) {
        ++with_outputs_;
      }
      if (label.text.find(" / ") == std::string::npos) {
        slash_ = "/";
      }
      has_plain_steps_ |= is_own_ || std::ranges::any_of(lines, is_no_input);
    }
    if (!is_own_ && !keeps_labels_whole_) {
      refuse_probabilities(drawing_, labels_);
    }
  }

  void warn_of_numbered_states() {
    if (const dot::Node* node = dot::labelled_by_number(drawing_)) {
      warnings_.push_back(
          located(node->name.span,
                  fmt::format("the numbers on the states are read as names; write an output as in "
                              "label=\"{}|1\", or give --edges-only if there are none",
                              node->name.text)));
    }
  }

  /// Returns the output of each state of a Moore machine, or nothing for any other graph.
  std::vector<std::string> outputs_of_states(bool is_mealy) {
    dot::StateOutputs outputs = outputs_of(drawing_);
    refuse_acceptance(drawing_, outputs);
    for (const dot::Node& node : drawing_.nodes) {
      refuse_state_attributes(node, is_mealy);
    }
    const bool has_other_kind = is_mealy || has_plain_steps_;
    if (outputs.texts.empty() && !has_other_kind) {
      warn_of_numbered_states();
    }
    if (outputs.texts.empty() || (has_other_kind && outputs.could_be_names)) {
      return {};
    }
    const dot::Value& name = outputs.example->name;
    const char* const remedy = "--edges-only takes the labels of states for mere names";
    const auto internal = std::ranges::find(labels_, Lines{"i"});
    if (internal != labels_.end()) {
      throw InputError(drawing_.edges[static_cast<std::size_t>(internal - labels_.begin())].span,
                       "`i` is the internal label, but the labels of the states seem to be the "
                       "outputs of a Moore machine, which has only inputs on its edges",
                       fmt::format("{}; an input is written `?i`", remedy));
    }
    // A few of a Moore machine's inputs may hold a slash.
    if (has_plain_steps_ || (is_mealy && with_outputs_ == labels_.size() && !labels_.empty())) {
      throw InputError(name.span,
                       fmt::format("the label of `{}` seems to hold an output, but a Moore machine "
                                   "has only inputs on its edges",
                                   name.text),
                       remedy);
    }
    warnings_.push_back(
        located(name.span,
                fmt::format("the labels of states are read as the outputs of a Moore machine; {}",
                            remedy)));
    return std::move(outputs.texts);
  }

  /// Builds a system that gives the output of the initial state, and after each input the output of
  /// the state that it leads to.
  lts::Graph moore_machine(lts::State start, const std::vector<std::string>& outputs) {
    const auto output_of = [&](std::size_t state) {
      return replace_all(outputs[state], '\n', " ");
    };
    for (std::size_t at = 0; at < labels_.size(); ++at) {
      const dot::Edge& edge = drawing_.edges[at];
      for (const std::string& input : labels_[at]) {
        add_exchange(edge, input, output_of(edge.target), edge.span);
      }
    }
    return builder_.finish(before_output(output_of(start), start));
  }

  void add_step(const dot::Edge& edge, const std::string& label) {
    builder_.add(static_cast<lts::State>(edge.source), label_for_(label),
                 static_cast<lts::State>(edge.target));
  }

  /// Adds the steps of a Mealy edge. In an HTML label, the first line may list the inputs and the
  /// rest give the output. Otherwise each line is one `input / output`.
  void add_exchanges(const dot::Edge& edge, const Lines& lines, const dot::Value& label) {
    const auto exchanges = std::ranges::count_if(lines, has_slash);
    const bool is_list = exchanges == std::ssize(lines);
    if (label.is_html && lines.size() > 1 && !is_list) {
      for (const std::string& input : split(lines.front(), '|')) {
        add_exchange(edge, input, join({lines.begin() + 1, lines.end()}, " "), label.span);
      }
      return;
    }
    if (exchanges == 0 || (exchanges > 1 && !is_list)) {
      throw InputError(
          label.span,
          "other labels of this file read `input / output`, and this has a line without an output",
          "--whole-labels takes each label as it is");
    }
    for (const std::string& line : is_list ? lines : Lines{join(lines, " ")}) {
      const std::size_t spaced = line.find(slash_);
      const std::size_t slash = line.find('/', spaced == line.npos ? 0 : spaced);
      add_exchange(edge, trim(line.substr(0, slash)), trim(line.substr(slash + 1)), label.span);
    }
  }

  void add_exchange(const dot::Edge& edge, std::string_view input, std::string_view output,
                    const Span& span) {
    if (input.empty()) {
      throw InputError(span, "this label has no input");
    }
    if (keeps_labels_whole_) {
      add_step(edge, printable(std::string(trim(fmt::format("{} / {}", input, output)))));
      return;
    }
    const lts::Label label = marked('?', input);
    builder_.add(static_cast<lts::State>(edge.source), label,
                 before_output(output, static_cast<lts::State>(edge.target)));
  }

  lts::Label marked(char mark, std::string_view text) {
    return label_for_(
        printable((text.starts_with(mark) ? "" : std::string(1, mark)) + std::string(text)));
  }

  /// Returns a state whose only step gives the output and leads to the target, or the target itself
  /// if the output is empty.
  lts::State before_output(std::string_view output, lts::State target) {
    if (output.empty()) {
      return target;
    }
    const lts::Transition answer{marked('!', output), target};
    const auto [entry, is_new] = answering_.emplace(answer, next_state_);
    if (is_new) {
      builder_.add(next_state_++, answer.label, answer.target);
    }
    return entry->second;
  }

  const Source& source_;
  dot::Drawing drawing_;
  const lts::LabelMaker& label_for_;
  bool keeps_labels_whole_;
  bool is_own_;
  std::vector<Diagnostic>& warnings_;
  std::vector<Lines> labels_;     ///< one for each edge
  std::size_t with_outputs_ = 0;  ///< how many of them read `input / output`
  /// Whether the file shows that its edges are steps of any kind, and not just inputs.
  bool has_plain_steps_ = false;
  /// The separator of input and output. If all labels have spaces around it, a slash without spaces
  /// may be part of an input.
  std::string_view slash_ = " / ";
  lts::State next_state_ = 0;
  lts::GraphBuilder builder_;
  /// The state between an input and its output, for each pair of an output and a target.
  std::map<lts::Transition, lts::State> answering_;
};

}  // namespace

lts::Graph read_dot(const Source& source, const lts::LabelMaker& label_for, bool keeps_labels_whole,
                    std::vector<Diagnostic>& warnings, bool reads_only_edges) {
  return DotReader(source, label_for, keeps_labels_whole, warnings).run(reads_only_edges);
}

void write_dot(std::ostream& out, const lts::Graph& graph, const lts::Labels& labels) {
  out << fmt::format(R"(digraph {{
  {}=whole
  node [shape=circle, width=0.35, margin=0.02, fontsize=11, fontname="sans-serif"]
  edge [fontsize=11, fontname="sans-serif"]
  __start0 [shape=none, label=""]
  __start0 -> {}
)",
                     whole_labels_mark, graph.start);
  for (lts::State state = 0; state < graph.size(); ++state) {
    for (const auto& [label, target] : graph.from(state)) {
      out << fmt::format("  {} -> {} [label=\"{}\"]\n", state, target,
                         replace_all(replace_all(labels[label], '\\', "\\\\"), '"', "\\\""));
    }
  }
  out << "}\n";
}

}  // namespace sosie::formats
