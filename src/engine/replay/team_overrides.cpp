// Overrides of a team. Each place in the draw from a group is one decision. An override gives the
// place to another member of the group, with the partner that `links one_to_one` gives that place.
// With such links, two who are both in the team can also change places, and so partners.

#include "engine/replay/team_overrides.hpp"

#include <algorithm>
#include <set>

#include "engine/replay/alternatives.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

class DrawnGroup {
 public:
  DrawnGroup(const EntityTable& entity_table, TeamDraw& draw, std::size_t group)
      : group_(entity_table.model().groups()[group]),
        draw_(draw),
        first_(entity_table.first_of(group)),
        key_(random::key_of("team " + group_.name)),
        is_paired_(entity_table.model().sos().one_to_one),
        holders_(group_.drawn.value()) {
    for (const std::size_t member : draw.members()) {
      if (includes(static_cast<Word>(member))) {
        holders_[draw.place_of(member).value()] = member;
      }
    }
  }

  /// Returns whether the override is for this group, and possible.
  bool apply(const Override& change) {
    const std::int64_t rank = change.site.rank;
    if (rank < 0 || rank >= std::ssize(holders_) || change.site != site_of(rank) ||
        change.value.size() != 1 || !includes(change.value[0])) {
      return false;
    }
    const auto wanted = static_cast<std::size_t>(change.value[0]);
    std::size_t& holder = holders_[static_cast<std::size_t>(rank)];
    const std::optional<std::size_t> old_place = draw_.place_of(wanted);
    if (placed_.contains(wanted) || placed_.contains(holder) ||
        (old_place && wanted != holder && !is_paired_)) {
      return false;
    }
    draw_.exchange(holder, wanted);
    if (old_place) {
      holders_[*old_place] = holder;
    }
    holder = wanted;
    placed_.insert(wanted);
    return true;
  }

  void log(std::vector<ChanceEvent>& events) const {
    std::vector<Word> outsiders;
    for (std::size_t number = first_; number < first_ + group_.size; ++number) {
      if (!draw_.place_of(number)) {
        outsiders.push_back(static_cast<Word>(number));
      }
    }
    for (std::size_t place = 0; place < holders_.size(); ++place) {
      ChanceEvent event{
          .site = site_of(static_cast<std::int64_t>(place)),
          .value = {static_cast<Word>(holders_[place])},
          .probability = static_cast<double>(holders_.size()) / static_cast<double>(group_.size),
          .alternatives = alternatives_at(place, outsiders),
          .constituent = holders_[place],
          .is_uniform = true};
      if (!event.alternatives.empty()) {
        events.push_back(std::move(event));
      }
    }
  }

 private:
  [[nodiscard]] ChanceSite site_of(std::int64_t rank) const {
    return {0, ChanceKind::team, key_, rank};
  }

  [[nodiscard]] bool includes(Word number) const {
    return number >= static_cast<Word>(first_) && number < static_cast<Word>(first_ + group_.size);
  }

  /// Each place starts at another outsider, so that the first alternatives of all go together.
  [[nodiscard]] std::vector<ChanceValue> alternatives_at(std::size_t place,
                                                         const std::vector<Word>& outsiders) const {
    constexpr std::size_t most_changes_of_partner = 3;
    std::vector<ChanceValue> values;
    for (const Word at : spread_of(std::ssize(outsiders))) {
      values.push_back({outsiders[(static_cast<std::size_t>(at) + place) % outsiders.size()]});
    }
    for (std::size_t step = 1;
         is_paired_ && step <= most_changes_of_partner && step < holders_.size(); ++step) {
      values.push_back({static_cast<Word>(holders_[(place + step) % holders_.size()])});
    }
    return values;
  }

  const Group& group_;
  TeamDraw& draw_;
  std::size_t first_;
  std::uint64_t key_;
  bool is_paired_;
  std::vector<std::size_t> holders_;  ///< who has each place
  std::set<std::size_t> placed_;      ///< by overrides, which later ones must not undo
};

}  // namespace

void draw_team(const EntityTable& entity_table, TeamDraw& draw, std::uint64_t run_key,
               std::span<const Override> overrides, bool has_events, Replay& replay) {
  draw.draw(run_key);
  // They are applied in the order of their sites, so that the order of the list does not matter.
  std::vector<std::size_t> of_team;
  for (std::size_t index = 0; index < overrides.size(); ++index) {
    if (overrides[index].site.kind == ChanceKind::team) {
      of_team.push_back(index);
    }
  }
  std::ranges::sort(of_team, {},
                    [&](std::size_t index) { return std::pair(overrides[index].site, index); });

  const std::span<const Group> groups = entity_table.model().groups();
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (!groups[group].drawn) {
      continue;
    }
    DrawnGroup drawn(entity_table, draw, group);
    for (const std::size_t index : of_team) {
      if (drawn.apply(overrides[index])) {
        replay.is_used[index] = true;
      }
    }
    if (has_events) {
      drawn.log(replay.events);
    }
  }
  replay.team = draw.team();
}

}  // namespace sosie::engine
