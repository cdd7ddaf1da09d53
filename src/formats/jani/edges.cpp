// Builds the synchronous product of those automata in a synchronisation vector that depend on each
// other.
//
// Two automata are dependent if they write the same variable, or if one reads a variable at a
// higher assignment index than the other writes it. In a product edge, the guards are conjoined,
// the rates and probabilities are multiplied, and the assignments are combined. Independent
// automata stay separate, because the product grows exponentially with their number.

#include "formats/jani/edges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace sosie::jani {
namespace {

constexpr std::int64_t most_combinations = 10'000;

/// A set of indices into the list of participants.
using Positions = std::set<std::size_t>;

/// What any destination of a participant reads and writes.
struct Accesses {
  std::map<const Names::Entry*, Word> first_writes;
  std::map<const Names::Entry*, Word> last_reads;
  std::set<VariableId> cells;
  std::int64_t destinations = 0;

  void add(const Effect& effect) {
    ++destinations;
    for (const auto& [variable, index] : effect.first_writes) {
      Word& first = first_writes.emplace(variable, index).first->second;
      first = std::min(first, index);
    }
    for (const auto& [variable, index] : effect.last_reads) {
      Word& last = last_reads.emplace(variable, index).first->second;
      last = std::max(last, index);
    }
    for (const Assignment& assignment : effect.assignments) {
      cells.insert(assignment.variable);
    }
  }
};

Accesses accesses_of(const Participant& participant) {
  Accesses accesses;
  for (const Edge& edge : participant.edges) {
    for (const Destination& destination : edge.destinations) {
      accesses.add(destination.effect);
    }
  }
  return accesses;
}

bool affects(const Accesses& writer, const Accesses& other) {
  const auto is_read_later = [&](const auto& write) {
    const auto read = other.last_reads.find(write.first);
    return read != other.last_reads.end() && read->second > write.second;
  };
  return std::ranges::any_of(writer.first_writes, is_read_later) ||
         std::ranges::any_of(writer.cells,
                             [&](VariableId cell) { return other.cells.contains(cell); });
}

Positions affecting_each_other(const std::vector<Accesses>& all) {
  Positions positions;
  for (std::size_t writer = 0; writer < all.size(); ++writer) {
    for (std::size_t other = 0; other < all.size(); ++other) {
      if (writer != other && affects(all[writer], all[other])) {
        positions.insert({writer, other});
      }
    }
  }
  return positions;
}

bool are_few_enough(const Positions& positions, const std::vector<Accesses>& all) {
  std::int64_t combinations = 1;
  for (const std::size_t at : positions) {
    combinations = std::min(combinations * all[at].destinations, most_combinations + 1);
  }
  return combinations <= most_combinations;
}

Expr sum_of_weights(std::span<const Destination> destinations, Scope& scope) {
  if (destinations.size() == 1) {
    return scope.copy_of(destinations[0].weight);
  }
  const std::size_t half = destinations.size() / 2;
  return combined("+", sum_of_weights(destinations.first(half), scope),
                  sum_of_weights(destinations.subspan(half), scope));
}

/// Gives the edge one rate and its destinations probabilities, which any other edge may have too.
void use_probabilities(Edge& edge, Scope& scope) {
  if (!std::exchange(edge.has_destination_rates, false)) {
    return;
  }
  const Expr& total = edge.rate.emplace(sum_of_weights(edge.destinations, scope));
  for (Destination& destination : edge.destinations) {
    destination.weight = combined("/", std::move(destination.weight), scope.copy_of(total));
  }
}

/// The product of two destinations. Its `effect` is left for the caller to compute.
Destination product_of(const Destination& first, const Destination& second, Scope& scope) {
  Destination both{combined("*", scope.copy_of(first.weight), scope.copy_of(second.weight)),
                   first.updates, first.moves};
  std::ranges::copy(second.updates, std::back_inserter(both.updates));
  std::ranges::copy(second.moves, std::back_inserter(both.moves));
  return both;
}

Edge product_of(const Edge& first, const Edge& second, Scope& scope) {
  Edge both{combined("and", scope.copy_of(first.guard), scope.copy_of(second.guard)), first.span};
  for (const Edge* edge : {&first, &second}) {
    if (edge->rate) {
      Expr rate = scope.copy_of(*edge->rate);
      both.rate = both.rate ? combined("*", std::move(*both.rate), std::move(rate)) : rate;
    }
  }
  for (const Destination& one : first.destinations) {
    for (const Destination& other : second.destinations) {
      both.destinations.push_back(product_of(one, other, scope));
    }
  }
  return both;
}

/// Replaces the participants at these positions by their product, which takes the place of the
/// first.
void compose(std::vector<Participant>& participants, Positions positions, Scope& scope) {
  for (const std::size_t at : positions) {
    for (Edge& edge : participants[at].edges) {
      use_probabilities(edge, scope);
    }
  }
  std::vector<Edge>& edges = participants[positions.extract(positions.begin()).value()].edges;
  for (const std::size_t at : positions) {
    std::vector<Edge> products;
    for (const Edge& one : edges) {
      for (const Edge& other : participants[at].edges) {
        products.push_back(product_of(one, other, scope));
      }
    }
    edges = std::move(products);
    participants[at].edges.clear();
  }
  for (Edge& edge : edges) {
    for (Destination& destination : edge.destinations) {
      destination.effect = effect_of(destination.updates, scope);
    }
  }
  std::erase_if(participants, [](const Participant& one) { return one.edges.empty(); });
}

}  // namespace

void compose_dependent(std::vector<Participant>& participants, Scope& scope, const Span& vector) {
  std::vector<Accesses> all(participants.size());
  std::ranges::transform(participants, all.begin(), accesses_of);
  Positions dependent = affecting_each_other(all);
  if (!are_few_enough(dependent, all)) {
    throw InputError(vector, fmt::format("the automata that pass values or write the same variable "
                                         "here have more than {} combinations of destinations",
                                         with_commas(most_combinations)));
  }
  if (!dependent.empty()) {
    compose(participants, std::move(dependent), scope);
  }
}

}  // namespace sosie::jani
