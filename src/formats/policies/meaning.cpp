// Policies are brought into a canonical form, so that spellings which act alike come out equal: a
// comparison is turned to face one way, edges are sorted, and priorities are replaced by their
// ranks.

#include <fmt/core.h>

#include <set>

#include "formats/policies/policy.hpp"
#include "support/fingerprint.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

std::string condition_of(const PolicyRule& rule) {
  const std::string left = canonical_text(rule.left);
  const std::string right = canonical_text(rule.right);
  switch (rule.relation) {
    case Relation::greater:
      return left + ">" + right;
    case Relation::greater_equal:
      return left + ">=" + right;
    case Relation::less_equal:
      return right + ">=" + left;
    case Relation::less:
      return right + ">" + left;
    case Relation::equal:
      break;
  }
  return std::min(left, right) + "=" + std::max(left, right);
}

std::string reach_of(const PolicyRule& rule) {
  if (rule.reach == Reach::route) {
    return fmt::format("route {} {}", rule.edges_ahead, rule.watches_all);
  }
  const std::set<std::string> edges(rule.edges.begin(), rule.edges.end());
  return rule.reach == Reach::all ? "all" : "edges " + join({edges.begin(), edges.end()}, " ");
}

std::vector<std::string> canonical_parts(const PolicyRule& rule) {
  return {rule.vehicles,
          condition_of(rule),
          std::to_string(std::max<std::int64_t>(rule.hold, 1)),
          reach_of(rule),
          canonical_text(rule.duration),
          std::string(1, rule.light)};
}

template <typename Hash>
std::string hash_of(const Policies& policies) {
  std::set<std::int64_t> priorities;
  for (const Policy& policy : policies) {
    priorities.insert(policy.priority);
  }
  Hash hash;
  for (const Policy& policy : policies) {
    const auto rank = std::distance(priorities.begin(), priorities.find(policy.priority));
    hash.add(Hash().add(canonical_parts(policy.rule)).text()).add(std::to_string(rank));
  }
  return hash.text();
}

}  // namespace

std::string meaning_of(const PolicyRule& rule) {
  return fingerprint_of(canonical_parts(rule));
}

std::string meaning_of(const Policies& policies) {
  return hash_of<Fingerprint>(policies);
}

std::string store_key_of(const Policies& policies) {
  return hash_of<StableHash>(policies);
}

}  // namespace sosie::traffic
