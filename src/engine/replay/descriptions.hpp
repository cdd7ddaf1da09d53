#pragma once

#include <map>
#include <string>

#include "engine/program/layout.hpp"
#include "runs/replay.hpp"

namespace sosie::engine {

/// Puts the decisions of a model in its own terms.
class DecisionDescriber {
 public:
  DecisionDescriber(const EntityTable& entity_table, const Layout& layout);

  [[nodiscard]] std::string describe(const ChanceEvent& event, const ChanceValue& value) const;
  /// Gives the events of orders and teams the span of their declaration.
  void place(std::vector<ChanceEvent>& events) const;

 private:
  [[nodiscard]] std::string name_of(Word constituent) const;
  [[nodiscard]] std::string describe_order(const ChanceValue& drawn,
                                           const ChanceValue& order) const;

  const EntityTable& entity_table_;
  /// What each draw gives, by the two ends of its span.
  std::map<std::pair<std::uint32_t, std::uint32_t>, const Type*> types_;
  Span order_;
  Span team_;
};

}  // namespace sosie::engine
