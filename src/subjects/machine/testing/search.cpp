// On-the-fly ioco checking of a mutant. Each pair holds the state of the deterministic
// specification after a trace, and a state in which the implementation may be after it. An output
// or quiescence that the former does not allow is a violation. Pairs are visited in layers by the
// length of their traces, in which internal steps do not count, so the first violation is a
// shortest one.
//
// Skipping pairs by union-find (Hopcroft and Karp, 1971) can miss a violation, since ioco is no
// equivalence. So only a search that has skipped nothing can show conformance.

#include "subjects/machine/testing/search.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace sosie::machines {
namespace {

using lts::State;

/// A union-find structure over the states of both systems, in which each visited pair joins two
/// classes.
class UnionFind {
 public:
  /// Joins the classes of the two states, and returns false if they were one class already.
  bool join(State expected, State actual) {
    const std::size_t one = root_of(2 * std::size_t{expected});
    const std::size_t other = root_of(2 * std::size_t{actual} + 1);
    parents_[std::max(one, other)] = static_cast<State>(std::min(one, other));
    return one != other;
  }

 private:
  std::size_t root_of(std::size_t member) {
    while (parents_.size() <= member) {
      parents_.push_back(static_cast<State>(parents_.size()));
    }
    while (parents_[member] != member) {
      member = parents_[member] = parents_[parents_[member]];
    }
    return member;
  }

  std::vector<State> parents_;
};

class Search {
 public:
  Search(const Specification& specification, Implementation& implementation,
         const lts::Budget& budget, std::size_t exact_pairs)
      : specification_(specification),
        implementation_(implementation),
        budget_(budget),
        exact_pairs_(exact_pairs) {}

  [[nodiscard]] bool has_skipped_pairs() const { return classes_.has_value(); }

  Difference run() {
    try {
      reach({lts::internal, 0, specification_.initial(), implementation_.initial()});
      for (std::size_t begin = 0; begin < pairs_.size() && found_.witness.empty();) {
        begin = visit_layer(begin);
      }
    } catch (const lts::LimitReached& limit) {
      found_.limit = limit.cause();
    } catch (const Unbounded& limit) {
      found_.limit = limit.cause();
    } catch (const std::bad_alloc&) {
      pairs_ = std::vector<Pair>();
      found_ = {.limit = std::string(out_of_memory)};
    }
    return found_;
  }

 private:
  struct Pair {
    Label label;  ///< the label by which it was reached
    State source;
    State expected;
    State actual;
  };

  /// Visits the pairs after the traces of one length, and returns the index at which the next layer
  /// begins.
  std::size_t visit_layer(std::size_t begin) {
    for (std::size_t at = begin; at < pairs_.size() && found_.witness.empty(); ++at) {
      attempt(at, &Search::observe);
    }
    const std::size_t end = pairs_.size();
    for (const Pair& next : outputs_) {
      reach(next);
    }
    outputs_.clear();
    for (std::size_t at = begin; at < end && found_.witness.empty(); ++at) {
      attempt(at, &Search::stimulate);
    }
    return end;
  }

  void attempt(std::size_t at, void (Search::*work)(State)) {
    if (specification_.is_unexplored(pairs_[at].expected)) {
      found_.limit = "the model has more states than --max-states allows";
      return;
    }
    try {
      (this->*work)(static_cast<State>(at));
    } catch (const Unbounded& limit) {
      found_.limit = limit.cause();
    }
  }

  void observe(State at) {
    const Pair pair = pairs_[at];
    const auto see = [&](Label label, State actual) {
      const State expected = specification_.after(pair.expected, label);
      if (expected == lts::no_state) {
        note_witness(at, label);
      } else if (expected != pair.expected || actual != pair.actual) {
        outputs_.push_back({label, at, expected, actual});
      }
    };
    bool has_output = false;
    bool has_internal_step = false;
    for (const auto& [label, target] : implementation_.own_moves(pair.actual)) {
      if (label == lts::internal) {
        has_internal_step = true;
        reach({label, at, pair.expected, target});
      } else {
        has_output = true;
        see(label, target);
      }
    }
    if (!has_output && (!has_internal_step || implementation_.is_quiescent(pair.actual))) {
      see(specification_.quiescence(), pair.actual);
    }
  }

  void stimulate(State at) {
    const Pair pair = pairs_[at];
    for (const auto& [label, expected] : specification_.from(pair.expected)) {
      if (specification_.kind(label) != LabelKind::input) {
        continue;
      }
      try {
        for (const lts::Transition& step : implementation_.after(pair.actual, label)) {
          reach({label, at, expected, step.target});
        }
      } catch (const Unbounded& limit) {
        found_.limit = limit.cause();
      }
    }
  }

  bool is_new(const Pair& pair) {
    if (classes_) {
      return classes_->join(pair.expected, pair.actual);
    }
    if (pair.actual >= partners_.size()) {
      partners_.resize(std::max<std::size_t>(2 * partners_.size(), pair.actual + 1), lts::no_state);
    }
    State& partner = partners_[pair.actual];
    if (partner == lts::no_state || partner == pair.expected) {
      return std::exchange(partner, pair.expected) == lts::no_state;
    }
    if (others_.size() >= exact_pairs_) {
      UnionFind& classes = classes_.emplace();
      for (const Pair& known : pairs_) {
        classes.join(known.expected, known.actual);
      }
      return classes.join(pair.expected, pair.actual);
    }
    const State known = others_.size();
    return others_.add(std::array{pair.expected, pair.actual}) == known;
  }

  void reach(const Pair& pair) {
    if (!is_new(pair)) {
      return;
    }
    pairs_.push_back(pair);
    // The limit is twice that on states, so that a model that fits the budget leaves room for its
    // product with a mutant.
    budget_.allow(pairs_.size(), 2, "pairs of states");
  }

  void note_witness(State at, Label last) {
    if (!found_.witness.empty()) {
      return;
    }
    found_.witness = {last};
    for (; at != 0; at = pairs_[at].source) {
      found_.witness.push_back(pairs_[at].label);
    }
    std::erase(found_.witness, lts::internal);
    std::ranges::reverse(found_.witness);
  }

  const Specification& specification_;
  Implementation& implementation_;
  lts::Budget budget_;
  std::size_t exact_pairs_;
  std::vector<Pair> pairs_;
  /// The pairs that outputs lead to. They belong to the next layer, so they are held back until
  /// internal steps have completed this one.
  std::vector<Pair> outputs_;
  /// For each state of the implementation, the first state of the specification that it was paired
  /// with. Most have no other, and `others_` holds the further pairs.
  std::vector<State> partners_;
  lts::SequenceTable<State> others_;
  std::optional<UnionFind> classes_;
  Difference found_;
};

}  // namespace

Difference shortest_difference(const Specification& specification, Implementation& implementation,
                               const lts::Budget& budget, std::size_t exact_pairs) {
  {
    Search first(specification, implementation, budget, exact_pairs);
    Difference found = first.run();
    if (!found.witness.empty() || !first.has_skipped_pairs()) {
      return found;
    }
  }
  return Search(specification, implementation, budget, SIZE_MAX).run();
}

}  // namespace sosie::machines
