// Thins complete link graphs by a randomised greedy choice of a nearly regular subgraph.
//
// Where all are linked to all, the other links make up for a faulty one, so some are removed. Each
// constituent keeps at least one, and as nearly as possible the same number as its peers. If that
// number varied, so would the harm of a fault, and the misfit would be blamed on its neighbours.

#include "analyses/localization/thinning.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace sosie::localization {
namespace {

/// A constituent, a kind of link, and whether links of that kind only arrive at it.
using Port = std::tuple<EntityId, std::size_t, bool>;

struct Degree {
  double all = 0;
  double kept = 0;
  double due = 0;
};

bool joins_all_to_all(const Graph& graph, const Entity& link) {
  const std::size_t from = graph.entities[(*link.ends)[0]].kind;
  const std::size_t to = graph.entities[(*link.ends)[1]].kind;
  const std::size_t size = graph.kinds[from].size;
  return graph.kinds[link.kind].size >=
         (from == to ? size * (size - 1) / 2 : size * graph.kinds[to].size);
}

}  // namespace

std::vector<EntityId> thinned(const Graph& graph, std::vector<EntityId> links, double share,
                              const std::vector<EntityId>& wanted, random::Stream& stream) {
  std::map<Port, Degree> degrees;
  const auto degrees_of = [&](EntityId id) {
    const Entity& link = graph.entities[id];
    return std::array{&degrees[{(*link.ends)[0], link.kind, false}],
                      &degrees[{(*link.ends)[1], link.kind, link.is_directed}]};
  };
  for (const EntityId link : links) {
    std::ranges::for_each(degrees_of(link), [](Degree* degree) { ++degree->all; });
  }
  for (const EntityId link : links) {
    const auto [one, other] = degrees_of(link);
    const double fewer = std::min(one->all, other->all);
    const double part = std::max(1.0, std::round(share * fewer)) / fewer;
    one->due = part * one->all;
    other->due = part * other->all;
  }

  random::shuffle(links, stream);
  std::vector<EntityId> kept;
  const auto keep_if = [&](const auto& is_needed) {
    std::erase_if(links, [&](EntityId link) {
      const auto [one, other] = degrees_of(link);
      if (!is_needed(link, *one, *other)) {
        return false;
      }
      ++one->kept;
      ++other->kept;
      kept.push_back(link);
      return true;
    });
  };
  constexpr double rounding = 1e-9;
  const auto lacks_one = [](const Degree& at) { return at.kept + 1 <= at.due + rounding; };
  const auto lacks_part = [](const Degree& at) { return at.kept < at.due - rounding; };
  keep_if([&](EntityId link, const Degree&, const Degree&) {
    return !joins_all_to_all(graph, graph.entities[link]) ||
           std::ranges::binary_search(wanted, link);
  });
  keep_if([&](EntityId, const Degree& one, const Degree& other) {
    return lacks_one(one) && lacks_one(other);
  });
  keep_if([&](EntityId, const Degree& one, const Degree& other) {
    return lacks_part(one) && lacks_part(other);
  });
  keep_if([&](EntityId, const Degree& one, const Degree& other) {
    return lacks_one(one) || lacks_one(other);
  });
  std::ranges::sort(kept);
  return kept;
}

}  // namespace sosie::localization
