#include "subjects/system/purposes.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>

#include "formats/lts/aut.hpp"
#include "lts/selection.hpp"
#include "support/output.hpp"

namespace sosie::subjects {
namespace {

namespace files = std::filesystem;

/// A test has the name of its purpose.
std::vector<std::string> test_paths_for(const std::vector<std::string>& purposes,
                                        const LtsOptions& options) {
  std::vector<std::string> paths;
  std::error_code ignored;
  for (const std::string& purpose : purposes) {
    const std::string path =
        files::path(options.output.value_or(".")) / (files::path(purpose).stem().string() + ".aut");
    if (std::ranges::count(paths, path) > 0) {
      throw InputError::about_file(purpose, "another purpose has this name, and so would its test");
    }
    const auto is_this = [&](const std::string& input) { return is_same_file(path, input); };
    if (files::exists(path, ignored) &&
        (std::ranges::any_of(purposes, is_this) || is_this(options.paths.front()) ||
         lies_in_folder(path, options.paths.front()))) {
      throw InputError::about_file(
          path, "this command reads this file, so it is not replaced; choose another folder");
    }
    paths.push_back(path);
  }
  return paths;
}

void warn_of_unmatched(const lts::Purpose& purpose, const std::vector<std::string>& labels,
                       std::vector<Diagnostic>& warnings) {
  std::set<std::string> seen = {std::string(lts::quiescence_text)};
  for (const auto& [state, node] : purpose.nodes) {
    for (const lts::Purpose::Edge& edge : node.edges) {
      const auto fits = [&](const std::string& label) { return edge.pattern.matches(label); };
      if (!seen.insert(edge.pattern.text()).second) {
        continue;
      }
      if (const auto warning = warning_if_unmatched(edge.span, edge.pattern.text(), labels, fits)) {
        warnings.push_back(*warning);
      }
    }
  }
}

void write_tests(const PurposeReport& report, const LtsOptions& options) {
  std::vector<FileText> texts;
  for (const PurposeReport::Result& result : report.results) {
    if (result.path) {
      std::ostringstream text;
      formats::write_aut(text, result.test, *report.labels, options.writes_tau);
      texts.push_back({*result.path, std::move(text).str()});
    }
  }
  if (!texts.empty()) {
    files::create_directories(options.output.value_or("."));
    write_outputs(texts);
  }
}

}  // namespace

std::int64_t PurposeReport::tests() const {
  return std::ranges::count_if(results,
                               [](const Result& result) { return result.path.has_value(); });
}

PurposeReport generate_from_purposes(const LtsOptions& options,
                                     const std::atomic<bool>& interrupt) {
  const Stopwatch stopwatch;

  const std::vector<std::string> purposes = files_in(options.purposes, ".aut");
  const std::vector<std::string> paths = test_paths_for(purposes, options);
  SystemReader reader(options, interrupt);
  lts::Labels& labels = *reader.labels();
  lts::Graph system = reachable_part(reader.read(options.paths.front()));
  const lts::Trace used = labels_in(system);
  lts::Directions directions(options.inputs, options.outputs, labels);
  PurposeReport report{
      .subject = options.paths.front(), .labels = reader.labels(), .warnings = reader.warnings()};
  std::ranges::move(directions.warnings(used), std::back_inserter(report.warnings));

  for (std::size_t at = 0; at < purposes.size(); ++at) {
    Sources sources;
    const lts::Purpose purpose = formats::read_purpose(purposes[at], sources);
    warn_of_unmatched(purpose, labels.texts_of(used), report.warnings);
    lts::SelectedTest selected = select_test(
        system, purpose,
        options.wants_complete_graph ? lts::TestShape::complete : lts::TestShape::controllable,
        labels, directions, reader.budget());
    report.results.push_back({purposes[at], selected.test ? std::optional(paths[at]) : std::nullopt,
                              std::move(selected.test).value_or(lts::Graph{}),
                              labels.texts_of(selected.trace), selected.explored});
    std::error_code ignored;
    if (selected.is_cut_short) {
      report.warnings.push_back(paths[at] +
                                ": the search has reached --max-states, so some branches may be "
                                "inconclusive that could pass");
    } else if (!report.results.back().path && files::exists(paths[at], ignored)) {
      report.warnings.push_back(paths[at] + " is from an earlier call, and stays");
    }
  }
  write_tests(report, options);
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::subjects
