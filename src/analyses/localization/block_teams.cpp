// Builds teams that the model's `team` block could draw. A group has one slot for each member that
// the block takes from it. The entities to be tried get their slots first, and the remaining slots
// are filled uniformly at random. `links one_to_one` pairs the members whose slots have the same
// number, as a run's own draw does, so no team is built that the model could not draw.

#include <algorithm>
#include <map>

#include "analyses/localization/teams.hpp"

namespace sosie::localization {
namespace {

class BlockTeams final : public TeamBuilder {
 public:
  explicit BlockTeams(const EntityTable& entity_table)
      : entity_table_(entity_table),
        groups_(entity_table.model().sos().groups),
        slot_of_(entity_table.constituents().size(), nobody) {
    for (const Group& group : groups_) {
      slots_.emplace_back(group.drawn.value_or(0), nobody);
      capacity_ = std::max(capacity_, slots_.back().size());
    }
  }

  [[nodiscard]] bool can_vary(EntityId entity) const override {
    const double chance = chance_of(entity);
    return chance > 0 && chance < 1;
  }

  [[nodiscard]] double teams_to_cover() const override {
    double teams = 1;
    for (EntityId entity = 0; entity < slot_of_.size() + entity_table_.links().size(); ++entity) {
      const double chance = chance_of(entity);
      if (can_vary(entity)) {
        teams = std::max(teams, 1 / std::min(chance, 1 - chance));
      }
    }
    return teams;
  }

  [[nodiscard]] std::size_t capacity() const override { return capacity_; }

  bool focus_on(EntityId entity, random::Stream& stream) override {
    if (std::ranges::find(focused_, entity) != focused_.end()) {
      return false;
    }
    const bool fits = entity < slot_of_.size() ? assign_anywhere({entity}, stream)
                                               : assign_link(entity - slot_of_.size(), stream);
    if (fits) {
      focused_.push_back(entity);
    }
    return fits;
  }

  Team finish(random::Stream& stream) override {
    Team team;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const std::vector<std::size_t> members =
          groups_[group].drawn ? fill_slots(group, stream) : entity_table_.selected({group, {}});
      team.constituents.insert(team.constituents.end(), members.begin(), members.end());
    }
    team.links = links_among(entity_table_, team.constituents);
    std::erase_if(team.links, [&](std::size_t link) {
      const EntityTable::Link& ends = entity_table_.links()[link];
      return entity_table_.is_paired(link) && slot_of_[ends.from] != slot_of_[ends.to];
    });
    for (const std::size_t member : team.constituents) {
      slot_of_[member] = nobody;
    }
    for (std::vector<std::size_t>& slots : slots_) {
      std::ranges::fill(slots, nobody);
    }
    focused_.clear();
    return team;
  }

 private:
  static constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] std::size_t group_of(std::size_t constituent) const {
    return entity_table_.constituents()[constituent].group;
  }

  /// The probability that a constituent is drawn, given that `taken` others of its group are.
  [[nodiscard]] double chance_of_slot(std::size_t constituent, double taken) const {
    const Group& group = groups_[group_of(constituent)];
    return (static_cast<double>(group.drawn.value_or(group.size)) - taken) /
           (static_cast<double>(group.size) - taken);
  }

  /// The probability that the model's own draw includes the entity.
  [[nodiscard]] double chance_of(EntityId entity) const {
    if (entity < slot_of_.size()) {
      return chance_of_slot(entity, 0);
    }
    const std::size_t link = entity - slot_of_.size();
    const auto [from, to, rule] = entity_table_.links()[link];
    const double both =
        chance_of_slot(from, 0) * chance_of_slot(to, group_of(from) == group_of(to) ? 1 : 0);
    const std::size_t partners =
        std::max(slots_[group_of(from)].size(), slots_[group_of(to)].size());
    return both > 0 && entity_table_.is_paired(link) ? both / static_cast<double>(partners) : both;
  }

  void assign_slot(std::size_t constituent, std::size_t number) {
    slot_of_[constituent] = number;
    slots_[group_of(constituent)][number] = constituent;
  }

  /// Gives a random free slot to each constituent that needs one, or to none if they do not all
  /// fit.
  bool assign_anywhere(const std::vector<std::size_t>& constituents, random::Stream& stream) {
    const auto needs_slot = [&](std::size_t constituent) {
      return groups_[group_of(constituent)].drawn && slot_of_[constituent] == nobody;
    };
    std::map<std::size_t, std::ptrdiff_t> wanted;
    for (const std::size_t constituent : constituents) {
      const std::size_t group = group_of(constituent);
      if (needs_slot(constituent) && ++wanted[group] > std::ranges::count(slots_[group], nobody)) {
        return false;
      }
    }
    for (const std::size_t constituent : constituents) {
      const std::vector<std::size_t>& slots = slots_[group_of(constituent)];
      while (needs_slot(constituent)) {
        const std::size_t number = random::position(stream, slots.size());
        if (slots[number] == nobody) {
          assign_slot(constituent, number);
        }
      }
    }
    return true;
  }

  [[nodiscard]] bool may_take_slot(std::size_t constituent, std::size_t number) const {
    return slot_of_[constituent] == nobody ? slots_[group_of(constituent)][number] == nobody
                                           : slot_of_[constituent] == number;
  }

  bool assign_link(std::size_t link, random::Stream& stream) {
    const auto [from, to, rule] = entity_table_.links()[link];
    if (!entity_table_.is_paired(link)) {
      return assign_anywhere({from, to}, stream);
    }
    const std::size_t pairs = std::min(slots_[group_of(from)].size(), slots_[group_of(to)].size());
    const std::size_t first = random::position(stream, pairs);
    for (std::size_t step = 0; step < pairs; ++step) {
      const std::size_t number = (first + step) % pairs;
      if (may_take_slot(from, number) && may_take_slot(to, number)) {
        assign_slot(from, number);
        assign_slot(to, number);
        return true;
      }
    }
    return false;
  }

  std::vector<std::size_t> fill_slots(std::size_t group, random::Stream& stream) {
    for (std::size_t number = 0; number < slots_[group].size(); ++number) {
      while (slots_[group][number] == nobody) {
        const std::size_t drawn =
            entity_table_.first_of(group) + random::position(stream, groups_[group].size);
        if (slot_of_[drawn] == nobody) {
          assign_slot(drawn, number);
        }
      }
    }
    std::vector<std::size_t> members = slots_[group];
    std::ranges::sort(members);
    return members;
  }

  const EntityTable& entity_table_;
  const std::vector<Group>& groups_;
  std::vector<std::vector<std::size_t>> slots_;  ///< for each group, the constituent in each slot
  std::vector<std::size_t> slot_of_;
  std::vector<EntityId> focused_;
  std::size_t capacity_ = 1;
};

}  // namespace

bool draws_teams(const EntityTable& entity_table) {
  const BlockTeams teams(entity_table);
  return teams.teams_to_cover() > 1;
}

std::unique_ptr<TeamBuilder> block_teams(const EntityTable& entity_table) {
  return std::make_unique<BlockTeams>(entity_table);
}

}  // namespace sosie::localization
