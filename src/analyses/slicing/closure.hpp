#pragma once

#include <deque>

#include "analyses/slicing/dependences.hpp"

namespace sosie::slicing {

/// The nodes that the criterion needs, each with the edge by which it was first found.
class Closure {
 public:
  struct Step {
    Node from = Dependences::nothing;
    std::uint32_t edge = 0;
    std::uint32_t order = 0;  ///< 0 if the node is not needed
  };

  /// Computes the static closure. If `unreached` is given, with an entry for each node, it computes
  /// the dynamic one: it follows `traced` edges in place of `value` edges, and enters an unreached
  /// node only for a reason that `outweighs_sample`.
  explicit Closure(const Dependences& graph, std::vector<bool> unreached = {});

  [[nodiscard]] bool has(Node node) const { return steps_[node].order != 0; }
  [[nodiscard]] const Step& step_to(Node node) const { return steps_[node]; }
  [[nodiscard]] std::vector<bool> kept_parts() const;

 private:
  struct Candidate {
    Node from = 0;
    std::uint32_t edge = 0;
  };

  [[nodiscard]] bool is_followed(const Dependences::Edge& edge) const;
  void take(Node node, const Candidate& candidate);
  void spread();
  void take_fallbacks();

  const Dependences* graph_;
  std::vector<bool> unreached_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> arrivals_;
  std::uint32_t count_ = 0;
  std::deque<Candidate> first_choices_;
  std::deque<Candidate> later_choices_;
};

/// For each node, whether it depends on something that the closure lacks, and so may differ
/// between the slice and the whole model.
std::vector<bool> find_tainted(const Dependences& graph, const Closure& closure);

}  // namespace sosie::slicing
