// The one list of entities that the text, JSON, CSV, page and graph of `localize` are made from.
// Only the findings say who is accused, so that these outputs cannot disagree.

#include "report/localize_entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace sosie::report {
namespace {

using localization::Accusation;
using subjects::LocalizeReport;

/// The entries in the order of their entities.
std::vector<RankingEntry> entries_of_ranking(const LocalizeReport& report) {
  const bool by_intervention = report.findings.by_intervention;
  std::vector<RankingEntry> entries(report.spectra.graph.entities.size());
  for (EntityId entity = 0; entity < entries.size(); ++entity) {
    entries[entity] = {.entity = entity, .is_tried = by_intervention, .is_judged = by_intervention};
  }
  for (const localization::Ranked& ranked : report.ranking) {
    RankingEntry& entry = entries[ranked.entity];
    entry.score = ranked.score;
    entry.teams = ranked.teams;
    entry.runs = report.knows_runs() ? std::optional(ranked.runs) : std::nullopt;
    if (by_intervention) {
      continue;
    }
    entry.is_tried = ranked.teams > 0;
    entry.is_judged = report.method != localization::Method::bayes && entry.is_tried;
    if (const std::optional<localization::Diagnosis>& diagnosis = ranked.diagnosis) {
      entry.is_judged = true;
      entry.probability = diagnosis->probability;
      entry.harm = {diagnosis->harm, diagnosis->harm_interval};
      entry.together_with = diagnosis->together_with;
      entry.suspicion = diagnosis->shared_probability();
    }
  }
  for (const EntityId entity : report.findings.cleared) {
    entries[entity].is_cleared = true;
    entries[entity].suspicion.reset();
  }
  for (const localization::Unjudged& group : report.findings.unjudged) {
    if (!by_intervention || group.is_in_part) {
      continue;
    }
    for (const EntityId entity : group.entities) {
      entries[entity].is_judged = entries[entity].is_tried = false;
    }
  }
  return entries;
}

/// An entity keeps the first, and so the greatest, of its harms.
void mark(const Accusation& accusation, Standing standing, std::vector<RankingEntry>& entries) {
  std::vector<EntityId> marked = accusation.entities;
  if (marked.size() == 1) {
    const std::vector<EntityId>& twins = entries[marked.front()].together_with;
    marked.insert(marked.end(), twins.begin(), twins.end());
  }
  const bool is_measured = !accusation.confirmation || accusation.confirmation->runs > 0;
  for (const EntityId entity : marked) {
    RankingEntry& entry = entries[entity];
    if (standing < entry.standing && is_measured) {
      entry.harm = {accusation.harm, accusation.interval};
    }
    entry.standing = std::min(entry.standing, standing);
    entry.is_tried = entry.is_judged = true;
    if (standing == Standing::accused && accusation.is_pair()) {
      std::ranges::remove_copy(accusation.entities, std::back_inserter(entry.paired_with), entity);
    }
  }
}

void mark_findings(const localization::Findings& findings, std::vector<RankingEntry>& entries) {
  for (const Accusation& accusation : findings.accusations) {
    mark(accusation, Standing::accused, entries);
  }
  for (const Accusation& suspect : findings.unconfirmed) {
    mark(suspect, Standing::unconfirmed, entries);
  }
}

void colour_by_formula(std::vector<RankingEntry>& entries) {
  Range scores{infinity, -infinity};
  for (const RankingEntry& entry : entries) {
    if (entry.is_judged && std::isfinite(entry.score)) {
      scores = scores.joined({entry.score, entry.score});
    }
  }
  const double width = std::max(scores.high - scores.low, 1e-12);
  for (RankingEntry& entry : entries) {
    if (entry.is_judged) {
      const double share = std::isinf(entry.score) ? 1 : (entry.score - scores.low) / width;
      // Most entities score near the middle, and would drown the few at the top.
      entry.suspicion = share * share * share;
    }
  }
}

void colour_by_standing(std::vector<RankingEntry>& entries) {
  constexpr double unconfirmed = 0.5;
  constexpr double most_unaccused = 0.7;
  for (RankingEntry& entry : entries) {
    if (entry.standing != Standing::other) {
      entry.suspicion = entry.standing == Standing::accused ? 1 : unconfirmed;
    } else if (entry.is_judged) {
      entry.suspicion = std::min(entry.suspicion.value_or(0), most_unaccused);
    }
  }
}

/// Raises the score of an accused entity above those of all who are not accused.
void put_accused_first(std::vector<RankingEntry>& entries) {
  double highest = -infinity;
  for (const RankingEntry& entry : entries) {
    highest = entry.standing == Standing::accused ? highest : std::max(highest, entry.score);
  }
  for (RankingEntry& entry : entries) {
    if (entry.standing == Standing::accused) {
      entry.score = std::max(entry.score, std::nextafter(highest, infinity));
    }
  }
}

/// A name, split at the number between one pair of its brackets.
struct IndexedName {
  std::string before;
  std::optional<std::int64_t> index;
  std::string after;

  IndexedName(const std::string& name, bool at_last) : before(name) {
    const std::size_t open = at_last ? name.rfind('[') : name.find('[');
    const std::size_t close = name.find(']', open);
    if (close != std::string::npos) {
      index = parse_integer(name.substr(open + 1, close - open - 1));
      before = name.substr(0, open);
      after = name.substr(close + 1);
    }
  }

  [[nodiscard]] bool is_followed_by(const IndexedName& next) const {
    return index && next.index && *index < *next.index && *index + 1 == *next.index &&
           before == next.before && after == next.after;
  }
};

std::vector<std::string> joined_ranges(const std::vector<std::string>& names, bool at_last) {
  std::vector<std::string> joined;
  for (std::size_t first = 0; first < names.size();) {
    const IndexedName start(names[first], at_last);
    IndexedName end = start;
    std::size_t next = first + 1;
    for (; next < names.size() && end.is_followed_by({names[next], at_last}); ++next) {
      end = {names[next], at_last};
    }
    joined.push_back(next == first + 1
                         ? names[first]
                         : fmt::format("{}[{} to {}]{}", start.before, start.index.value_or(0),
                                       end.index.value_or(0), start.after));
    first = next;
  }
  return joined;
}

}  // namespace

std::vector<RankingEntry> entries_of(const LocalizeReport& report) {
  std::vector<RankingEntry> entries = entries_of_ranking(report);
  mark_findings(report.findings, entries);
  if (report.findings.by_intervention) {
    for (RankingEntry& entry : entries) {
      entry.score = entry.harm ? std::max(entry.harm->value, 0.0) : 0;
    }
  }
  if (report.method == localization::Method::bayes || report.findings.by_intervention) {
    colour_by_standing(entries);
    put_accused_first(entries);
  } else {
    colour_by_formula(entries);
  }
  std::ranges::sort(entries, {}, [&](const RankingEntry& entry) {
    return std::tuple(!entry.is_tried, -entry.score, report.spectra.graph.is_link(entry.entity),
                      entry.entity);
  });
  return entries;
}

std::vector<std::optional<double>> suspicions_of(const std::vector<RankingEntry>& entries) {
  std::vector<std::optional<double>> suspicions(entries.size());
  for (const RankingEntry& entry : entries) {
    suspicions[entry.entity] = entry.suspicion;
  }
  return suspicions;
}

std::string all_names(const Graph& graph, std::vector<EntityId> entities) {
  constexpr std::size_t most_spelt_out = 12;
  std::ranges::sort(entities);
  const std::vector<std::string> names = names_of(graph, entities);
  return join(
      names.size() <= most_spelt_out ? names : joined_ranges(joined_ranges(names, true), false),
      ", ");
}

}  // namespace sosie::report
