#include "formats/spectra/header.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "formats/spectra/values.hpp"
#include "model/spectra.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

constexpr std::size_t most_title_rows = 50;

/// In lower case, and without what stands between them: `Pass_rate (%)` gives `pass` and `rate`.
std::vector<std::string> words_of(const std::string& heading) {
  std::string spaced;
  for (std::size_t at = 0; at < heading.size(); ++at) {
    const auto letter = static_cast<unsigned char>(heading[at]);
    const bool starts_word = at > 0 && std::isupper(letter) != 0 &&
                             std::islower(static_cast<unsigned char>(heading[at - 1])) != 0;
    spaced += starts_word ? " " : "";
    spaced += std::isalnum(letter) != 0 || letter > 127 ? heading[at] : ' ';
  }
  std::vector<std::string> words = split(lower_case(spaced), ' ');
  std::erase(words, "");
  return words;
}

std::map<std::string, Meaning> known_headings() {
  std::map<std::string, Meaning> known;
  const auto add = [&](Role role, bool is_weak, std::string_view headings) {
    for (const std::string& heading : split(headings, ',')) {
      known[heading] = {role, is_weak};
    }
  };
  add(Role::probability, true,
      "p, rate, result, outcome, verdict, status, goal, estimate, percent");
  add(Role::probability, false, "p goal, p success, p pass, goal achievement, achievement");
  add(Role::passes, false, "passes, passed, pass, successes, success, succeeded, successful");
  add(Role::passes, true, "ok, k");
  add(Role::failures, false, "failures, failure, failed, fails, fail");
  add(Role::runs, false, "runs, trials, attempts, samples, tests, missions, executions");
  add(Role::runs, true, "n, total, count");
  add(Role::margin, false, "margin");
  add(Role::time_margin, false, "time margin");
  add(Role::format, false, replace_all(spectra_format_column, '_', " "));
  add(Role::members, false,
      "members, team members, member list, entities, participants, constituents, components, "
      "nodes, links, edges, interactions, composition");
  add(Role::team, false, "team, collaboration, configuration");
  add(Role::label, false,
      "id, no, nr, number, index, row, name, label, team id, team name, team no, test, test id, "
      "run, run id, trial, case, mission, date, time, note, notes, comment, comments");
  return known;
}

bool has_any(const std::vector<std::string>& words, const std::set<std::string>& wanted) {
  return std::ranges::any_of(words, [&](const std::string& word) { return wanted.contains(word); });
}

bool is_outcome(const Cell& heading) {
  const Role role = meaning_of(heading.text).role;
  return role <= Role::failures || role == Role::margin;
}

bool looks_like_outcome(const std::string& text) {
  return parse_verdict(text) || parse_count(text) ||
         parse_decimal(trim(replace_all(text, '%', "")));
}

struct Candidate {
  Header header;
  bool has_data_below = false;
};

/// The first row that names an outcome with one below it, or else the first that names one.
std::optional<Candidate> find_candidate(const Source& source, char separator) {
  std::optional<Candidate> first;
  CsvReader reader(source, separator);
  Row row;
  for (std::size_t rows = 0; rows < most_title_rows && reader.next(row); ++rows) {
    const auto filled = std::ranges::count_if(row.cells, [](auto& at) { return !at.text.empty(); });
    if (filled < 2 || std::ranges::none_of(row.cells, is_outcome)) {
      continue;
    }
    Row below;
    CsvReader(reader).next(below);
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (is_outcome(row.cells[column]) && looks_like_outcome(below.at(column).text)) {
        return Candidate{{row, reader}, true};
      }
    }
    first = first.value_or(Candidate{{row, reader}});
  }
  return first;
}

}  // namespace

Meaning meaning_of(const std::string& heading) {
  static const std::map<std::string, Meaning> known = known_headings();
  std::vector<std::string> words = words_of(heading);
  if (const auto found = known.find(join(words, " ")); found != known.end()) {
    return found->second;
  }
  const bool is_failure = has_any(words, {"fail", "failed", "failure", "failures", "error"});
  const bool is_success = has_any(words, {"pass", "passed", "success", "goal", "achievement"});
  if (has_any(words, {"probability", "prob"}) ||
      ((is_failure || is_success) && has_any(words, {"p", "rate", "ratio", "percent", "pct"}))) {
    return {is_failure ? Role::failure_probability : Role::probability};
  }
  // `Number of runs`, `passed runs` and `member 2`.
  std::erase_if(words, [](const std::string& word) {
    return has_any({word}, {"number", "no", "num", "n", "of", "total", "count"});
  });
  if (words.size() == 2 && words[0] == "member" && parse_integer(words[1])) {
    return {Role::members};
  }
  if (words.size() == 2 && has_any(words, {"runs", "trials", "tests"})) {
    words.erase(std::ranges::find_if(
        words, [](auto& word) { return word == "runs" || word == "trials" || word == "tests"; }));
  }
  const auto found = known.find(join(words, " "));
  const bool is_count = found != known.end() && !found->second.is_weak &&
                        found->second.role >= Role::passes && found->second.role <= Role::runs;
  if (is_count) {
    return found->second;
  }
  return {heading == "#" ? Role::label : Role::other};
}

Header find_header(const Source& source) {
  std::optional<Candidate> best;
  std::exception_ptr open_quote;
  const auto merit = [](const Candidate& candidate) {
    return std::pair(candidate.has_data_below, candidate.header.row.cells.size());
  };
  for (const char separator : {',', ';', '\t', '|'}) {
    try {
      const std::optional<Candidate> found = find_candidate(source, separator);
      if (found && (!best || merit(*found) > merit(*best))) {
        best = found;
      }
    } catch (const InputError&) {
      // With the wrong separator, a closing quote can look like an opening one.
      open_quote = std::current_exception();
    }
  }
  if (best) {
    return best->header;
  }
  if (open_quote) {
    std::rethrow_exception(open_quote);
  }
  if (trim(source.text).empty()) {
    throw InputError::about_file(source.name, "the file is empty");
  }
  throw InputError(
      {&source, 0, 0}, "no header row names both the teams and their outcome",
      "head a column `probability`, or two `passes` and `runs`; beside them give a 0/1 "
      "column for each entity, or a column `members` that lists them");
}

}  // namespace sosie::spectra
