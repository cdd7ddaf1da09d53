#include "formats/lts/aut.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "support/encoding.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::formats {
namespace {

constexpr std::string_view header_form = "the header `des (INITIAL, TRANSITIONS, STATES)`";
constexpr std::string_view row_form = "a transition `(FROM, LABEL, TO)`";

/// Trims the text. An empty result still points into it, so that a message can show the column.
std::string_view without_blanks(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) {
    text.remove_prefix(1);
  }
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) {
    text.remove_suffix(1);
  }
  return text;
}

}  // namespace

AutScanner::AutScanner(const std::string& path) : lines_(path) {
  const std::optional<std::string_view> header = lines_.next();
  if (!header) {
    throw InputError::about_file(path, "the file is empty");
  }
  if (lower_case(header->substr(0, 3)) != "des") {
    lines_.fail(*header, fmt::format("expected {}", header_form),
                lower_case(path).ends_with(".aut")
                    ? ""
                    : "this file is not of a kind that is read here: give a transition system or "
                      "its test as .aut, or a folder of such tests");
  }
  const auto [initial, transitions, states] =
      fields_of(without_blanks(header->substr(3)), header_form);
  transitions_ = number_in(transitions, "the number of transitions");
  states_ = number_in(states, "the number of states");
  initial_ = state_in(initial);
}

/// A label may hold commas, so it is everything between the first comma and the last.
std::array<std::string_view, 3> AutScanner::fields_of(std::string_view text,
                                                      std::string_view form) const {
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  if (!text.starts_with('(') || !text.ends_with(')') || first == last) {
    lines_.fail(text, fmt::format("expected {}", form),
                text.starts_with('(') && !text.ends_with(')')
                    ? "the line breaks off; is the file truncated?"
                    : "");
  }
  return {without_blanks(text.substr(1, first - 1)),
          without_blanks(text.substr(first + 1, last - first - 1)),
          without_blanks(text.substr(last + 1, text.size() - last - 2))};
}

std::int64_t AutScanner::number_in(std::string_view field, std::string_view what) const {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(field.data(), field.data() + field.size(), number);
  if (failure == std::errc::invalid_argument || end != field.data() + field.size()) {
    lines_.fail(
        field,
        field.find('/') != field.npos && failure == std::errc{}
            ? "this is a probabilistic choice of states, as in mCRL2, which Sosie does not read"
            : fmt::format("expected {}", what));
  }
  if (failure != std::errc{} || number > limits::lts_size) {
    lines_.fail(field, fmt::format("this is above the limit of {}", with_commas(limits::lts_size)));
  }
  return static_cast<std::int64_t>(number);
}

lts::State AutScanner::state_in(std::string_view field) const {
  const std::int64_t state = number_in(field, "the number of a state");
  if (state >= states_) {
    lines_.fail(field, fmt::format("there is no state {}: the header has {}, and they count from 0",
                                   state, counted(states_, "state")));
  }
  return static_cast<lts::State>(state);
}

std::optional<AutScanner::Row> AutScanner::next() {
  const std::optional<std::string_view> line = lines_.next();
  if (!line && rows_ < transitions_) {
    lines_.fail({},
                fmt::format("the file ends after {} of the {} in its header", with_commas(rows_),
                            counted(transitions_, "transition")),
                "it is truncated, or its header is wrong");
  }
  if (!line) {
    return std::nullopt;
  }
  auto [source, label, target] = fields_of(*line, row_form);
  if (++rows_ > transitions_) {
    lines_.fail(*line, fmt::format("the header has only {}", counted(transitions_, "transition")));
  }
  if (label.starts_with('"') && (label.size() == 1 || !label.ends_with('"'))) {
    lines_.fail(label, "this label has no closing quotation mark");
  }
  if (label.empty() || label == "\"\"") {
    lines_.fail(label, "the label is empty", "the internal one is `i`");
  }
  return Row{state_in(source), label.starts_with('"') ? label.substr(1, label.size() - 2) : label,
             state_in(target)};
}

std::string label_text(std::string_view written) {
  return from_utf8_or_windows_1252(std::string(written));
}

lts::Graph read_aut(const std::string& path, const lts::LabelMaker& label_for,
                    const lts::Budget& budget) {
  AutScanner scanner(path);
  lts::GraphBuilder builder;
  // A header may promise more than the file can hold.
  constexpr std::uintmax_t shortest_row = 7;
  std::error_code failure;
  if (const std::uintmax_t bytes = std::filesystem::file_size(path, failure); !failure) {
    builder.reserve(
        std::min(static_cast<std::uintmax_t>(scanner.transitions()), bytes / shortest_row));
  }
  lts::Labels written;
  std::vector<lts::Label> made = {lts::internal};
  while (const std::optional<AutScanner::Row> row = scanner.next()) {
    budget.poll();
    const lts::Label number = written.add(row->label);
    if (number == made.size()) {
      made.push_back(label_for(label_text(row->label)));
    }
    builder.add(row->source, made[number], row->target);
  }
  return builder.finish(scanner.initial());
}

void write_aut(std::ostream& out, const lts::Graph& graph, const lts::Labels& labels,
               bool writes_tau) {
  constexpr std::size_t block = std::size_t{1} << 16U;
  const std::string_view internal_text = writes_tau ? "\"tau\"" : "i";
  std::string text =
      fmt::format("des ({}, {}, {})\n", graph.start, graph.transitions().size(), graph.size());
  for (lts::State state = 0; state < graph.size(); ++state) {
    for (const auto& [label, target] : graph.from(state)) {
      if (label == lts::internal) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE("({}, {}, {})\n"), state,
                       internal_text, target);
      } else {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE("({}, \"{}\", {})\n"), state,
                       labels[label], target);
      }
    }
    if (text.size() > block) {
      out << text;
      text.clear();
    }
  }
  out << text;
}

}  // namespace sosie::formats
