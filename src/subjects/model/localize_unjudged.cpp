#include "subjects/model/localize_unjudged.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace sosie::subjects {
namespace {

constexpr std::string_view hint_at_baseline = "--baseline FILE compares with a good version";

template <typename Predicate>
void add_unjudged_if(LocalizeReport& report, const std::string& reason, const Predicate& applies) {
  localization::Unjudged unjudged{{}, reason};
  for (EntityId entity = 0; entity < report.spectra.graph.entities.size(); ++entity) {
    if (applies(entity)) {
      unjudged.entities.push_back(entity);
    }
  }
  report.findings.unjudged.push_back(std::move(unjudged));
}

bool has_peers(const Graph& graph, EntityId entity) {
  return graph.kinds[graph.entities[entity].kind].size > 1;
}

}  // namespace

void list_attributes(const LocalizedModel& model, bool with_lone_kinds,
                     localization::Findings& findings) {
  for (const localization::ValueColumn& column : model.columns) {
    if (with_lone_kinds || column.members.size() > 1) {
      (column.is_varied ? findings.varied : findings.kept).push_back(column.title);
    }
  }
}

void add_beyond_interventions(const LocalizedModel& model, const std::vector<bool>& is_suspect,
                              LocalizeReport& report) {
  add_unjudged_if(
      report, fmt::format("without a peer to compare with; {}", hint_at_baseline),
      [&](EntityId entity) { return is_suspect[entity] && !has_peers(model.graph, entity); });
  for (const localization::ValueColumn& column : model.columns) {
    if (column.members.size() > 1 && column.has_equal_values() &&
        std::ranges::count(column.declared, column.values.front()) == 0) {
      report.notes.push_back(fmt::format("not judged: `{}`, which is set alike for all peers; {}",
                                         column.title, hint_at_baseline));
    }
    const Word usual = column.mode();
    if (column.is_varied ||
        2 * std::ranges::count(column.values, usual) <= std::ssize(column.values)) {
      continue;
    }
    localization::Unjudged unusual{
        {},
        fmt::format("unlike most peers in `{}`, which is kept; --vary-attribute {} varies it",
                    column.attribute, column.title)};
    for (std::size_t at = 0; at < column.members.size(); ++at) {
      if (column.values[at] != usual && is_suspect[column.members[at]]) {
        unusual.entities.push_back(column.members[at]);
      }
    }
    report.findings.unjudged.push_back(std::move(unusual));
  }
}

void add_with_own_behaviour(const std::vector<bool>& may_differ, const std::string& objection,
                            LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  add_unjudged_if(
      report,
      fmt::format("the code may treat them differently. Parts of the system cannot test that, "
                  "because {}. {}",
                  objection, hint_at_baseline),
      [&](EntityId entity) {
        return !graph.is_link(entity) && may_differ[graph.entities[entity].kind];
      });
  report.findings.unjudged.back().is_in_part = true;
}

void add_not_varied_by_teams(LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  std::vector<std::int64_t> teams(graph.entities.size());
  for (const localization::Ranked& ranked : report.ranking) {
    teams[ranked.entity] = ranked.teams;
  }
  const std::string_view compared = report.method == localization::Method::bayes
                                        ? ", and compared only by their values with each other"
                                        : "";
  add_unjudged_if(report, "never tried", [&](EntityId entity) { return teams[entity] == 0; });
  add_unjudged_if(
      report, fmt::format("in every team{}; {}", compared, hint_at_baseline),
      [&](EntityId entity) { return teams[entity] == std::ssize(report.spectra.records); });
}

void add_with_no_passing_run(double value_if_all_fail, localization::Findings& findings) {
  localization::Unjudged unjudged{
      {}, "suspected, but no run of the experiment met the goal, with them or without"};
  const auto shows_nothing = [&](const localization::Accusation& suspect) {
    const std::optional<localization::Confirmation>& tried = suspect.confirmation;
    return tried && tried->runs > 0 && tried->as_it_is == value_if_all_fail &&
           tried->mended == value_if_all_fail;
  };
  for (const localization::Accusation& suspect : findings.unconfirmed) {
    if (shows_nothing(suspect)) {
      unjudged.entities.insert(unjudged.entities.end(), suspect.entities.begin(),
                               suspect.entities.end());
    }
  }
  std::erase_if(findings.unconfirmed, shows_nothing);
  findings.unjudged.push_back(std::move(unjudged));
}

void tidy_unjudged(localization::Findings& findings) {
  std::set<EntityId> listed;
  for (const localization::Accusation& accusation : findings.accusations) {
    listed.insert(accusation.entities.begin(), accusation.entities.end());
  }
  for (localization::Unjudged& unjudged : findings.unjudged) {
    std::erase_if(unjudged.entities,
                  [&](EntityId entity) { return !listed.insert(entity).second; });
  }
  std::erase_if(findings.cleared, [&](EntityId entity) { return listed.contains(entity); });
  std::erase_if(findings.unjudged,
                [](const localization::Unjudged& unjudged) { return unjudged.entities.empty(); });
}

}  // namespace sosie::subjects
