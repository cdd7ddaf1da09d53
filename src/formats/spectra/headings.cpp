// Infers the role of a column from its heading. The heading is split into lower-case words and
// looked up among the usual headings. Failing that, keywords are removed group by group; a
// probability is the less certain if unknown words remain. A role that the user has given always
// wins.

#include "formats/spectra/headings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "model/spectra.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

using Words = std::vector<std::string>;

/// Splits a heading into lower-case words: `Pass_rate (%)` gives `pass` and `rate`.
std::vector<std::string> words_of(const std::string& heading) {
  std::string spaced;
  for (std::size_t at = 0; at < heading.size(); ++at) {
    const auto letter = static_cast<unsigned char>(heading[at]);
    const bool starts_word = at > 0 && (std::isupper(letter) != 0 || std::isdigit(letter) != 0) &&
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
  const auto add = [&](Role role, Certainty certainty, std::string_view headings) {
    for (const std::string& heading : split(headings, ',')) {
      known[heading] = {role, certainty};
    }
  };
  add(Role::probability, Certainty::clear,
      "goal achievement, achievement, passrate, successrate, p hat");
  add(Role::probability, Certainty::vague,
      "result, outcome, verdict, status, goal, estimate, reliability, achieved, goal met, "
      "goal reached, goal achieved, mission success");
  for (const char* heading : {"score", "rate", "percent"}) {
    known[heading] = {Role::probability, Certainty::inferred, true};
  }
  add(Role::probability, Certainty::short_name, "p");
  add(Role::passes, Certainty::clear,
      "passes, passed, pass, npass, successes, success, succeeded, successful");
  add(Role::passes, Certainty::vague, "ok");
  add(Role::passes, Certainty::short_name, "k");
  add(Role::failures, Certainty::clear, "failures, failure, failed, fails, fail, nfail, nok");
  add(Role::runs, Certainty::clear,
      "runs, nruns, run count, trials, attempts, samples, sample size, tests, missions, "
      "executions, "
      "simulations, repetitions, iterations, tries, out of");
  add(Role::runs, Certainty::short_name, "n, total, count");
  add(Role::margin, Certainty::clear, "margin");
  add(Role::time_margin, Certainty::clear, "time margin");
  add(Role::format, Certainty::clear, replace_all(spectra_format_column, '_', " "));
  add(Role::members, Certainty::clear,
      "members, member, entities, participants, constituents, constituent systems, components, "
      "nodes, "
      "composition, team composition");
  add(Role::links, Certainty::clear, "links, edges, interactions");
  add(Role::team, Certainty::clear, "team, teams, collaboration, configuration");
  add(Role::label, Certainty::clear,
      "id, no, nr, number, index, row, name, label, team id, team name, team no, team number, "
      "test, "
      "test id, test case, run, run id, trial, case, scenario, seed, mission, date, time, note, "
      "notes, "
      "comment, comments, remark, remarks, unnamed 0");
  return known;
}

/// Removes the words of a comma-separated list from `words`, and returns whether there were any.
bool take(Words& words, std::string_view list) {
  const Words wanted = split(list, ',');
  return std::erase_if(words, [&](const std::string& word) {
           return std::ranges::find(wanted, word) != wanted.end();
         }) > 0;
}

std::optional<Meaning> as_probability(Words words) {
  const bool is_named = take(words, "probability, prob, pr, likelihood, chance");
  const bool is_share = take(words, "p, rate, ratio, percent, percentage, pct, fraction, share");
  const bool is_good = take(words, "pass, passed, passing, success, successful, achievement");
  const bool is_bad = take(words, "fail, failed, failing, failure, failures, unsuccessful");
  const bool is_adverse_event =
      take(words, "error, crash, collision, fault, loss, violation, timeout, outage");
  const bool is_of_goal = take(words, "goal");
  if (!is_named && !(is_share && (is_good || is_bad || is_adverse_event || is_of_goal))) {
    return std::nullopt;
  }
  const bool is_negated = take(words, "no, not, non, never, free, without, missed, unmet");
  take(words, "of, the, in, mean, estimated, observed, mission, team, met, reached, achieved");
  const bool is_ambiguous = is_negated || (is_good && (is_bad || is_adverse_event));
  const bool has_direction = words.empty() || is_good || is_bad || is_adverse_event || is_of_goal;
  return Meaning{
      is_bad || is_adverse_event ? Role::failure_probability : Role::probability,
      words.empty() && !is_adverse_event && !is_ambiguous ? Certainty::clear : Certainty::inferred,
      is_ambiguous || !has_direction};
}

}  // namespace

void add_given_role(const std::string& text, GivenRoles& roles) {
  static const std::map<std::string, Role> known = {
      {"probability", Role::probability},
      {"failure-probability", Role::failure_probability},
      {"passes", Role::passes},
      {"failures", Role::failures},
      {"runs", Role::runs},
      {"margin", Role::margin},
      {"members", Role::members},
      {"member", Role::one_member},
      {"entity", Role::other},
      {"ignore", Role::label}};
  const std::size_t sign = text.rfind('=');
  const auto role = sign == text.npos ? known.end() : known.find(text.substr(sign + 1));
  if (role == known.end()) {
    throw InputError(fmt::format("--column takes HEADING=ROLE, not `{}`", text),
                     "the roles are members, member, entity, probability, failure-probability, "
                     "passes, failures, runs, margin and ignore");
  }
  roles[lower_case(trim(text.substr(0, sign)))] = role->second;
}

std::string option_for(const std::string& heading, std::string_view role) {
  return "--column " + shell_word(fmt::format("{}={}", heading, role));
}

bool may_list_others(const std::string& heading) {
  Words words = words_of(heading);
  take(
      words,
      "team, crew, group, squad, fleet, platoon, swarm, coalition, collaboration, mission, system, "
      "sos, of, the, in, all, list, name, names, id, ids, present, active, participating, "
      "included, involved, selected, used, deployed, assigned, enabled, comma, semicolon, "
      "separated");
  if (take(words, "members")) {
    return !words.empty();
  }
  // Any noun, such as `robots`, may name the members. A participle, such as `failed`, selects only
  // some of them.
  return std::ranges::any_of(words, [](const std::string& word) { return word.ends_with("ed"); }) ||
         take(
             words,
             "absent, absence, absences, absentees, missing, without, except, exclude, exclusions, "
             "not, no, non, out, off, offline, down, away, left, lost, inactive, idle, "
             "unavailable, "
             "spare, spares, reserve, reserves, standby, backup, faulty, failing, failures, "
             "broken, "
             "dead, suspects, survivors, remaining, other, others, ohne, abwesend, fehlend");
}

bool speaks_of_run(const std::string& heading) {
  Words words = words_of(heading);
  const bool is_question = take(words, "is, has, was");
  const bool has_event =
      take(words,
           "aborted, abort, cancelled, canceled, completed, crash, crashed, error, failed, "
           "failure, finished, flag, flaky, invalid, passed, rerun, retried, "
           "retry, skipped, success, timeout, timed, valid");
  // A part may be named after what it watches for, as in `crash_sensor`.
  const bool is_part =
      take(words, "sensor, monitor, detector, handler, controller, manager, logger, unit, module");
  return is_question || (has_event && !is_part);
}

Meaning meaning_of(const std::string& heading, const GivenRoles& roles) {
  if (const auto given = roles.find(lower_case(heading)); given != roles.end()) {
    return {given->second, Certainty::given};
  }
  static const std::map<std::string, Meaning> known = known_headings();
  Words words = words_of(heading);
  if (const auto found = known.find(join(words, " ")); found != known.end()) {
    return found->second;
  }
  if (const std::optional<Meaning> probability = as_probability(words)) {
    return *probability;
  }
  if (words.size() == 2 && words[0] == "member" && parse_integer(words[1])) {
    return {Role::one_member};
  }
  if (take(words, "members")) {
    return {Role::members};
  }
  // What is left may be a count with filler words, as in `Number of runs` or `passed runs`.
  take(words, "number, no, num, n, of, total, count");
  if (words.size() == 2) {
    take(words, "runs, trials, tests, missions");
  }
  const auto found = known.find(join(words, " "));
  const bool is_count = found != known.end() && found->second.certainty == Certainty::clear &&
                        found->second.role >= Role::passes && found->second.role <= Role::runs;
  if (is_count) {
    return found->second;
  }
  return {heading == "#" ? Role::label : Role::other};
}

}  // namespace sosie::spectra
