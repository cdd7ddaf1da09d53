#pragma once

#include <bit>
#include <map>
#include <span>
#include <vector>

#include "model/operation.hpp"
#include "runs/successors.hpp"

namespace sosie::engine {

/// The memory of a `StateGraph`: nodes that choose an option by a draw, and a table of the states
/// that have one.
///
/// A node is a guide table and then its options, in one array of words, so that a step touches few
/// cache lines. The node of a state follows the packed state and the state's values.
class GraphStore {
 public:
  /// The position of a node in the array. No node is at 0.
  using Node = std::uint32_t;

  /// Where an option leads.
  struct Link {
    Node target = 0;  ///< 0 until some run has taken the option
    std::uint32_t effect = 0;
  };

  GraphStore(std::size_t state_words, std::size_t value_words, std::size_t most_bytes);

  [[nodiscard]] bool is_full() const;
  void clear();

  /// Gives 0 if the state has no node.
  [[nodiscard]] Node find(PackedState state) const { return table_[slot_of(state)]; }
  /// `last_draws` has the greatest draw that chooses each option.
  Node add_node(std::span<const std::uint64_t> last_draws);
  Node add_state(PackedState state, std::span<const Word> values,
                 std::span<const std::uint64_t> last_draws);
  /// Keeps equal lists once, and gives the number by which `effect` finds this one.
  std::uint32_t add_effect(const std::vector<Word>& values);
  void set_link(Node node, std::size_t option, Link link) {
    words_[node + guide_words + 2 * option + 1] = std::bit_cast<std::uint64_t>(link);
  }

  [[nodiscard]] PackedState state_of(Node node) const {
    return {words_.data() + node - value_words_ - state_words_, state_words_};
  }
  [[nodiscard]] const std::uint64_t* values_of(Node node) const {
    return words_.data() + node - value_words_;
  }
  [[nodiscard]] const Word* effect(std::uint32_t number) const { return effects_.data() + number; }
  [[nodiscard]] Link link_of(Node node, std::size_t option) const {
    return std::bit_cast<Link>(words_[node + guide_words + 2 * option + 1]);
  }

  /// Chen and Asau's method: the top bits of the draw tell the first option that it can choose.
  [[nodiscard]] std::size_t option_of(Node node, std::uint64_t draw) const {
    const std::uint64_t* const options = words_.data() + node + guide_words;
    const auto* const guide = reinterpret_cast<const unsigned char*>(words_.data() + node);
    // The options are fetched beside the guide, and not only once it has come.
    __builtin_prefetch(options + words_in_cache_line - guide_words);
    __builtin_prefetch(options + 2 * words_in_cache_line - guide_words);
    std::size_t option = guide[draw >> guide_shift];
    // One step without a jump nearly always ends the search.
    option += draw > options[2 * option] ? 1U : 0U;
    while (draw > options[2 * option]) {
      ++option;
    }
    return option;
  }

 private:
  /// A guide has a byte for each value of a draw's top four bits.
  static constexpr unsigned guide_shift = 60;
  static constexpr std::size_t guide_words = 2;
  static constexpr std::size_t words_in_cache_line = 8;

  /// The slot of the table that has the state, or the empty one where it belongs.
  [[nodiscard]] std::size_t slot_of(PackedState state) const;
  void grow_table();
  void move_to_huge_pages();

  std::size_t state_words_;
  std::size_t value_words_;
  std::size_t most_bytes_;
  std::vector<std::uint64_t> words_;
  std::vector<Node> table_;
  std::size_t states_ = 0;
  std::vector<Word> effects_;
  std::map<std::vector<Word>, std::uint32_t> effect_numbers_;
};

}  // namespace sosie::engine
