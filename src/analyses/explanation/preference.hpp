#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analyses/explanation/replays.hpp"
#include "model/entity_table.hpp"

namespace sosie::explanation {

/// The number of links between an event's entity and the members for which the goal broke.
using HopsToViolation = std::function<int(const ChanceEvent&)>;

/// Links count in both directions. Without `members`, all events are equally near. The entity table
/// must outlive the result.
HopsToViolation hops_to(const EntityTable& entity_table, const std::vector<std::size_t>& members);

/// Whether the event took a value that was less likely than not, and less likely than another.
bool is_unlikely(const ChanceEvent& event);

/// Says which events make the better causes. It sorts them into tiers of surprise: first the
/// unlikely ones by their probability, then the team, the other uniform draws and the orders, and
/// last those that went as they usually do.
class Preference {
 public:
  /// The tiers are chosen for the events of the failing run, whose goal broke at `tick`.
  Preference(std::span<const ChanceEvent> events, std::int64_t tick, HopsToViolation hops);

  [[nodiscard]] std::size_t tier_count() const;
  [[nodiscard]] std::size_t tier_of(const ChanceEvent& event) const;
  /// Puts the better causes first: by tier, and then by nearness to the violation.
  void sort(Reversals& reversals) const;

 private:
  /// The least probability in each tier of unlikely events but the first.
  std::vector<double> bounds_;
  std::int64_t tick_;
  HopsToViolation hops_;
};

}  // namespace sosie::explanation
