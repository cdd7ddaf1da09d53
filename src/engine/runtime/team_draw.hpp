#pragma once

#include <optional>
#include <vector>

#include "engine/runtime/archive.hpp"
#include "model/setup.hpp"

namespace sosie::engine {

/// The team of each run: the one given, or one drawn as the model says. Its work follows the size
/// of the team, not that of the pool.
class TeamDraw {
 public:
  TeamDraw(const EntityTable& entity_table, const std::optional<Team>& given);

  /// Makes this the team of all runs from now on.
  void give(const Team& team);
  void draw(std::uint64_t run_key);
  /// Copies only the members. After restoring, `routes_from` and `team` need a new draw.
  void transfer(Archive& archive);

  /// The members are in the order of the entity table.
  [[nodiscard]] const std::vector<std::size_t>& members() const { return members_; }
  /// Replaces `routes` by those of a member that lie inside the team, in their receivers' order.
  void routes_from(std::size_t member, std::vector<EntityTable::Route>& routes) const;

  [[nodiscard]] Team team() const;

  /// The position of a constituent in the draw from its group. It is empty if it was not drawn.
  [[nodiscard]] std::optional<std::size_t> place_of(std::size_t constituent) const;
  /// Gives a member's place to another constituent of its group, and it that one's place, if any.
  void exchange(std::size_t member, std::size_t other);

 private:
  void clear();
  void draw_group(std::size_t group, std::size_t count, std::uint64_t run_key);
  [[nodiscard]] bool includes(std::size_t link) const;

  static constexpr std::int64_t not_drawn = -1;

  const EntityTable& entity_table_;
  bool is_given_ = false;
  std::vector<std::size_t> given_links_;
  std::vector<bool> is_given_link_;
  std::vector<std::uint64_t> group_keys_;
  std::vector<std::size_t> members_;
  /// For each constituent, its position in the draw from its group. A paired link joins equal
  /// positions.
  std::vector<std::int64_t> rank_;
  /// This lists every constituent, and is put back in order after each draw.
  std::vector<std::size_t> urn_;
  std::vector<std::size_t> swaps_;
};

}  // namespace sosie::engine
