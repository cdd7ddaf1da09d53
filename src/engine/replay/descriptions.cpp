#include "engine/replay/descriptions.hpp"

#include <algorithm>

#include "engine/replay/alternatives.hpp"
#include "model/value_text.hpp"
#include "support/lexer.hpp"
#include "support/text.hpp"

namespace sosie::engine {

DecisionDescriber::DecisionDescriber(const EntityTable& entity_table, const Layout& layout)
    : entity_table_(entity_table) {
  for (const ChancePoint& point : layout.chance_points) {
    types_.emplace(std::pair(point.span.begin, point.span.end), point.type);
  }
  const std::span<const Group> groups = entity_table.model().groups();
  if (groups.empty()) {
    return;
  }
  // Each of the two declarations is known by its first two words, outside all braces.
  int depth = 0;
  Token last;
  for_each_token_in(whole_of(*groups.front().span.source), [&](const Token& token) {
    const std::string_view word = token.text();
    if (depth == 0 && word == "shuffled" && last.text() == "order") {
      order_ = last.span.through(token.span);
    } else if (depth == 0 && word == "{" && last.text() == "team") {
      team_ = last.span;
    }
    depth += (word == "{" ? 1 : 0) - (word == "}" ? 1 : 0);
    last = token;
  });
}

void DecisionDescriber::place(std::vector<ChanceEvent>& events) const {
  for (ChanceEvent& event : events) {
    if (event.site.kind == ChanceKind::order) {
      event.span = order_;
    } else if (event.site.kind == ChanceKind::team) {
      event.span = team_;
    }
  }
}

std::string DecisionDescriber::name_of(Word constituent) const {
  return entity_table_.constituent_name(static_cast<std::size_t>(constituent));
}

std::string DecisionDescriber::describe_order(const ChanceValue& drawn,
                                              const ChanceValue& order) const {
  constexpr std::size_t most_listed_turns = 5;
  std::vector<std::string> names;
  for (const Word constituent : order) {
    names.push_back(name_of(constituent));
  }
  if (order.size() <= most_listed_turns) {
    return join(names, order.size() == 2 ? " before " : ", ");
  }
  if (std::ranges::is_sorted(order)) {
    return "the declared order";
  }
  if (std::ranges::is_sorted(order, std::greater{})) {
    return "the reverse of the declared order";
  }
  for (const bool to_front : {true, false}) {
    const Word moved = to_front ? order.front() : order.back();
    const auto from = static_cast<std::size_t>(std::ranges::find(drawn, moved) - drawn.begin());
    if (order != drawn && from < drawn.size() && with_turn_moved(drawn, from, to_front) == order) {
      return name_of(moved) + (to_front ? " first" : " last");
    }
  }
  return first_few(names);
}

std::string DecisionDescriber::describe(const ChanceEvent& event, const ChanceValue& value) const {
  constexpr int digits = 6;
  switch (event.site.kind) {
    case ChanceKind::loss:
      return value.at(0) != 0 ? "lost" : "delivered";
    case ChanceKind::order:
      return describe_order(event.value, value);
    case ChanceKind::team:
      return name_of(value.at(0));
    default:
      return format_cells(entity_table_, *types_.at({event.span.begin, event.span.end}), value,
                          digits);
  }
}

}  // namespace sosie::engine
