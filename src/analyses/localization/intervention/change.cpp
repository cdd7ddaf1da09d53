#include "analyses/localization/intervention/change.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

namespace sosie::localization {

ChangeSet all_of(const std::vector<Change>& changes) {
  ChangeSet all;
  all.reserve(changes.size());
  for (const Change& change : changes) {
    all.push_back(&change);
  }
  return all;
}

ChangeSet united(const ChangeSet& first, const ChangeSet& second) {
  ChangeSet both;
  std::ranges::set_union(first, second, std::back_inserter(both));
  return both;
}

ChangeSet without(const ChangeSet& whole, const ChangeSet& part) {
  ChangeSet rest;
  std::ranges::set_difference(whole, part, std::back_inserter(rest));
  return rest;
}

std::vector<ChangeSet> by_sort(const ChangeSet& changes) {
  std::map<std::string, ChangeSet> named;
  for (const Change* change : changes) {
    named[change->sort].push_back(change);
  }
  std::vector<ChangeSet> sorts;
  sorts.reserve(named.size());
  for (auto& [name, sort] : named) {
    sorts.push_back(std::move(sort));
  }
  return sorts;
}

std::vector<EntityId> entities_in(const ChangeSet& changes) {
  std::set<EntityId> entities;
  for (const Change* change : changes) {
    entities.insert(change->entities.begin(), change->entities.end());
  }
  return {entities.begin(), entities.end()};
}

void Interventions::add_unjudged(std::vector<EntityId> entities, std::string reason) const {
  if (!entities.empty()) {
    findings.unjudged.push_back({std::move(entities), std::move(reason)});
  }
}

}  // namespace sosie::localization
