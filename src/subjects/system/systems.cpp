#include "subjects/system/systems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "formats/lts/aut.hpp"
#include "formats/lts/dot.hpp"
#include "lts/merge.hpp"
#include "lts/subsets.hpp"
#include "lts/verdicts.hpp"
#include "subjects/output_formats.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::subjects {

SystemReader::SystemReader(const LtsOptions& options, const std::atomic<bool>& interrupt)
    : options_(options),
      budget_{options.max_states, &interrupt},
      relabelling_(options.rules, *labels_) {}

lts::Graph SystemReader::read_file(const std::string& path, const lts::LabelMaker& label_for) {
  if (const auto other = options_.translators.find(path); other != options_.translators.end()) {
    return other->second(label_for, budget_, warnings_);
  }
  return formats::read_system(path, label_for, budget_, options_.dot, warnings_);
}

lts::Graph SystemReader::read(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    const Suite suite = read_suite({path});
    return merge(suite.tests, suite.verdicts, budget_).merged;
  }
  return read_file(path, [&](const std::string& text) { return relabelling_.label_for(text); });
}

Suite SystemReader::read_suite(const std::vector<std::string>& paths) {
  const std::vector<std::string> files = files_in(paths, ".aut");
  Suite suite{short_names(files), {}, {}};
  // A verdict is known by its name in the file, whatever the user makes of that.
  const lts::LabelMaker label_for = [&](const std::string& text) {
    const lts::Label label =
        text == lts::fail_text ? labels_->add(text) : relabelling_.label_for(text);
    if (text == lts::pass_text || text == lts::inconclusive_text) {
      suite.verdicts.insert(label);
    }
    return label;
  };
  for (const std::string& file : files) {
    suite.tests.push_back(lts::without_failures(read_file(file, label_for), *labels_));
  }
  return suite;
}

std::vector<std::string> SystemReader::tests_with(Suite& suite, const lts::Trace& trace,
                                                  bool is_anywhere) const {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < suite.tests.size(); ++at) {
    std::vector<lts::State> starts(is_anywhere ? suite.tests[at].size() : 1);
    std::iota(starts.begin(), starts.end(), 0);
    if (has_trace(suite.tests[at], starts, trace, budget_)) {
      names.push_back(suite.names[at]);
    }
  }
  return names;
}

std::vector<Diagnostic> SystemReader::warnings() const {
  std::vector<Diagnostic> all = warnings_;
  std::ranges::move(relabelling_.warnings(), std::back_inserter(all));
  return all;
}

const OutputFormat& format_of_system(const std::string& path) {
  return formats::notation_named_by(path) == formats::SystemNotation::dot
             ? output_formats::system_as_dot
             : output_formats::system_as_aut;
}

void write_system(const std::string& path, const lts::Graph& graph, const lts::Labels& labels,
                  bool writes_tau) {
  write_output(path, format_of_system(path), [&](std::ostream& file) {
    if (formats::notation_named_by(path) == formats::SystemNotation::dot) {
      formats::write_dot(file, graph, labels);
    } else {
      formats::write_aut(file, graph, labels, writes_tau);
    }
  });
}

std::optional<Diagnostic> warning_if_unmatched(
    const Span& span, const std::string& text, const std::vector<std::string>& labels,
    const std::function<bool(const std::string&)>& fits) {
  if (std::ranges::any_of(labels, fits)) {
    return std::nullopt;
  }
  std::string hint = suggest(text, labels);
  const auto longer = std::ranges::find_if(
      labels, [&](const std::string& label) { return label.find(text) != label.npos; });
  if (text == "i" || text == "tau") {
    hint = "it has no internal step";
  } else if (text.find_first_of("|+") != text.npos) {
    hint = "a pattern is a basic regular expression, with \\| and \\+";
  } else if (hint.empty() && longer != labels.end()) {
    hint = fmt::format("it must match a whole one, such as `{}`", *longer);
  }
  return located(span, fmt::format("`{}` matches no label of the system{}{}", text,
                                   hint.empty() ? "" : "; ", hint));
}

}  // namespace sosie::subjects
