// A drawn group has as many seats as the team block takes of it. `links one_to_one` pairs those in
// seats of the same number, just as a run's own draw does.

#include <algorithm>
#include <map>

#include "localize/teams.hpp"

namespace sosie::localize {
namespace {

class BlockTeams final : public TeamBuilder {
 public:
  explicit BlockTeams(const Roster& roster)
      : roster_(roster),
        groups_(roster.model().sos().groups),
        seat_of_(roster.constituents().size(), nobody) {
    for (const Group& group : groups_) {
      seats_.emplace_back(group.drawn.value_or(0), nobody);
      capacity_ = std::max(capacity_, seats_.back().size());
    }
  }

  [[nodiscard]] bool can_vary(EntityId entity) const override {
    const double chance = chance_of(entity);
    return chance > 0 && chance < 1;
  }

  [[nodiscard]] double teams_to_cover() const override {
    double teams = 1;
    for (EntityId entity = 0; entity < seat_of_.size() + roster_.links().size(); ++entity) {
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
    const bool fits = entity < seat_of_.size() ? seat_anywhere({entity}, stream)
                                               : seat_link(entity - seat_of_.size(), stream);
    if (fits) {
      focused_.push_back(entity);
    }
    return fits;
  }

  Team finish(random::Stream& stream) override {
    Team team;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const std::vector<std::size_t> members =
          groups_[group].drawn ? fill_seats(group, stream) : roster_.selected({group, {}});
      team.constituents.insert(team.constituents.end(), members.begin(), members.end());
    }
    team.links = links_among(roster_, team.constituents);
    std::erase_if(team.links, [&](std::size_t link) {
      const Roster::Link& ends = roster_.links()[link];
      return roster_.is_paired(link) && seat_of_[ends.from] != seat_of_[ends.to];
    });
    for (const std::size_t member : team.constituents) {
      seat_of_[member] = nobody;
    }
    for (std::vector<std::size_t>& seats : seats_) {
      std::ranges::fill(seats, nobody);
    }
    focused_.clear();
    return team;
  }

 private:
  static constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] std::size_t group_of(std::size_t constituent) const {
    return roster_.constituents()[constituent].group;
  }

  /// That a constituent is drawn, given that so many others of its group are.
  [[nodiscard]] double chance_of_seat(std::size_t constituent, double taken) const {
    const Group& group = groups_[group_of(constituent)];
    return (static_cast<double>(group.drawn.value_or(group.size)) - taken) /
           (static_cast<double>(group.size) - taken);
  }

  /// That the model's own draw takes the entity.
  [[nodiscard]] double chance_of(EntityId entity) const {
    if (entity < seat_of_.size()) {
      return chance_of_seat(entity, 0);
    }
    const std::size_t link = entity - seat_of_.size();
    const auto [from, to, rule] = roster_.links()[link];
    const double both =
        chance_of_seat(from, 0) * chance_of_seat(to, group_of(from) == group_of(to) ? 1 : 0);
    const std::size_t partners =
        std::max(seats_[group_of(from)].size(), seats_[group_of(to)].size());
    return both > 0 && roster_.is_paired(link) ? both / static_cast<double>(partners) : both;
  }

  void seat(std::size_t constituent, std::size_t number) {
    seat_of_[constituent] = number;
    seats_[group_of(constituent)][number] = constituent;
  }

  /// Seats all of them or none.
  bool seat_anywhere(const std::vector<std::size_t>& constituents, random::Stream& stream) {
    const auto needs_seat = [&](std::size_t constituent) {
      return groups_[group_of(constituent)].drawn && seat_of_[constituent] == nobody;
    };
    std::map<std::size_t, std::ptrdiff_t> wanted;
    for (const std::size_t constituent : constituents) {
      const std::size_t group = group_of(constituent);
      if (needs_seat(constituent) && ++wanted[group] > std::ranges::count(seats_[group], nobody)) {
        return false;
      }
    }
    for (const std::size_t constituent : constituents) {
      const std::vector<std::size_t>& seats = seats_[group_of(constituent)];
      while (needs_seat(constituent)) {
        const std::size_t number = random::position(stream, seats.size());
        if (seats[number] == nobody) {
          seat(constituent, number);
        }
      }
    }
    return true;
  }

  [[nodiscard]] bool may_sit(std::size_t constituent, std::size_t number) const {
    return seat_of_[constituent] == nobody ? seats_[group_of(constituent)][number] == nobody
                                           : seat_of_[constituent] == number;
  }

  bool seat_link(std::size_t link, random::Stream& stream) {
    const auto [from, to, rule] = roster_.links()[link];
    if (!roster_.is_paired(link)) {
      return seat_anywhere({from, to}, stream);
    }
    const std::size_t pairs = std::min(seats_[group_of(from)].size(), seats_[group_of(to)].size());
    const std::size_t first = random::position(stream, pairs);
    for (std::size_t step = 0; step < pairs; ++step) {
      const std::size_t number = (first + step) % pairs;
      if (may_sit(from, number) && may_sit(to, number)) {
        seat(from, number);
        seat(to, number);
        return true;
      }
    }
    return false;
  }

  std::vector<std::size_t> fill_seats(std::size_t group, random::Stream& stream) {
    for (std::size_t number = 0; number < seats_[group].size(); ++number) {
      while (seats_[group][number] == nobody) {
        const std::size_t drawn =
            roster_.first_of(group) + random::position(stream, groups_[group].size);
        if (seat_of_[drawn] == nobody) {
          seat(drawn, number);
        }
      }
    }
    std::vector<std::size_t> members = seats_[group];
    std::ranges::sort(members);
    return members;
  }

  const Roster& roster_;
  const std::vector<Group>& groups_;
  std::vector<std::vector<std::size_t>> seats_;  ///< of each group
  std::vector<std::size_t> seat_of_;
  std::vector<EntityId> focused_;
  std::size_t capacity_ = 1;
};

}  // namespace

bool draws_teams(const Roster& roster) {
  const BlockTeams teams(roster);
  return teams.teams_to_cover() > 1;
}

std::unique_ptr<TeamBuilder> block_teams(const Roster& roster) {
  return std::make_unique<BlockTeams>(roster);
}

}  // namespace sosie::localize
