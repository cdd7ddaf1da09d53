// Teams for a model that draws none. Each has the same number of every kind, so that one member
// takes the place of a peer, and size does not pass for merit. Two things are never taken away,
// because the rest would be useless without them and the blame would go to the wrong entity: a hub,
// which is a constituent without peers that links several of one kind, and a constituent's last
// link of a kind.

#include <algorithm>
#include <map>

#include "localize/teams.hpp"

namespace sosie::localize {
namespace {

class SubgraphTeams final : public TeamBuilder {
 public:
  SubgraphTeams(const Roster& roster, const Graph& graph, double share)
      : roster_(roster),
        graph_(graph),
        share_(share),
        constituents_(roster.constituents().size()),
        members_of_kind_(graph.kinds.size()),
        is_hub_(constituents_) {
    for (EntityId entity = 0; entity < constituents_; ++entity) {
      members_of_kind_[kind_of(entity)].push_back(entity);
    }
    find_hubs();
    start_team();
  }

  [[nodiscard]] bool can_vary(EntityId entity) const override {
    const auto& ends = graph_.entities[entity].ends;
    return ends ? !is_hub_[(*ends)[0]] || !is_hub_[(*ends)[1]] : !is_hub_[entity];
  }

  [[nodiscard]] double teams_to_cover() const override {
    double teams = graph_.entities.size() > constituents_ ? 1 / (share_ * share_ * share_) : 2;
    for (std::size_t kind = 0; kind < graph_.kinds.size(); ++kind) {
      const std::size_t size = members_of_kind_[kind].size();
      if (size > 1) {
        teams =
            std::max(teams, static_cast<double>(size) / static_cast<double>(size - quota(kind)));
      }
    }
    return teams;
  }

  [[nodiscard]] std::size_t capacity() const override {
    constexpr std::size_t entities_for_each = 16;
    return 1 + graph_.entities.size() / entities_for_each;
  }

  // An entity is tried as much by a team without it as by one with it.
  bool focus_on(EntityId entity, random::Stream& stream) override {
    const Choice choice = random::unit(stream) < 0.5 ? Choice::in : Choice::out;
    const auto& ends = graph_.entities[entity].ends;
    if (choices_[entity] != Choice::open) {
      return false;
    }
    if (!ends) {
      return choose(entity, choice);
    }
    if (!choose((*ends)[0], Choice::in) || !choose((*ends)[1], Choice::in)) {
      return false;
    }
    choices_[entity] = choice;
    return true;
  }

  Team finish(random::Stream& stream) override {
    Team team;
    for (std::size_t kind = 0; kind < graph_.kinds.size(); ++kind) {
      fill_quota(kind, stream);
    }
    for (std::size_t constituent = 0; constituent < constituents_; ++constituent) {
      if (choices_[constituent] == Choice::in) {
        team.constituents.push_back(constituent);
      }
    }
    team.links = thinned(links_among(roster_, team.constituents), stream);
    start_team();
    return team;
  }

 private:
  enum class Choice : std::uint8_t { open, in, out };

  /// A constituent, a kind of link, and whether links of that kind only arrive at it.
  using Port = std::tuple<std::size_t, std::size_t, bool>;

  [[nodiscard]] std::size_t kind_of(std::size_t entity) const {
    return graph_.entities[entity].kind;
  }

  [[nodiscard]] std::array<Port, 2> ports_of(std::size_t link) const {
    const auto [from, to, rule] = roster_.links()[link];
    const std::size_t kind = kind_of(constituents_ + link);
    return {Port{from, kind, false}, Port{to, kind, !roster_.model().links[rule].two_way}};
  }

  [[nodiscard]] std::map<Port, int> count_links(const std::vector<std::size_t>& links) const {
    std::map<Port, int> counts;
    for (const std::size_t link : links) {
      for (const Port& port : ports_of(link)) {
        ++counts[port];
      }
    }
    return counts;
  }

  void find_hubs() {
    for (const auto& [port, count] : count_links(whole_team(roster_).links)) {
      const std::size_t constituent = std::get<0>(port);
      if (count > 1 && members_of_kind_[kind_of(constituent)].size() == 1) {
        is_hub_[constituent] = true;
      }
    }
  }

  /// How many members a team has of a kind that has several.
  [[nodiscard]] std::size_t quota(std::size_t kind) const {
    const std::size_t size = members_of_kind_[kind].size();
    const auto nearest = static_cast<std::size_t>(std::lround(share_ * static_cast<double>(size)));
    return std::clamp<std::size_t>(nearest, 1, size - 1);
  }

  void start_team() {
    choices_.assign(graph_.entities.size(), Choice::open);
    room_.clear();
    for (std::size_t kind = 0; kind < graph_.kinds.size(); ++kind) {
      const std::size_t size = members_of_kind_[kind].size();
      room_.push_back(size > 1 ? Room{quota(kind), size - quota(kind)} : Room{1, 1});
    }
  }

  bool choose(std::size_t constituent, Choice choice) {
    if (choices_[constituent] != Choice::open) {
      return choices_[constituent] == choice;
    }
    Room& room = room_[kind_of(constituent)];
    std::size_t& left = choice == Choice::in ? room.in : room.out;
    if (left == 0) {
      return false;
    }
    --left;
    choices_[constituent] = choice;
    return true;
  }

  void fill_quota(std::size_t kind, random::Stream& stream) {
    std::vector<EntityId>& members = members_of_kind_[kind];
    if (members.size() == 1) {
      // One without peers is likely to be needed, so it is left out less often.
      const bool is_out = !is_hub_[members[0]] && random::unit(stream) < (1 - share_) / 2;
      choose(members[0], is_out ? Choice::out : Choice::in);
      return;
    }
    random::shuffle(members, stream);
    for (const EntityId member : members) {
      choose(member, Choice::in);
    }
  }

  std::vector<std::size_t> thinned(std::vector<std::size_t> links, random::Stream& stream) {
    std::map<Port, int> counts = count_links(links);
    random::shuffle(links, stream);
    std::vector<std::size_t> kept;
    for (const std::size_t link : links) {
      const Choice choice = choices_[constituents_ + link];
      const bool is_unwanted =
          choice == Choice::open ? random::unit(stream) >= share_ : choice == Choice::out;
      const auto [first, second] = ports_of(link);
      if (is_unwanted && counts[first] > 1 && counts[second] > 1) {
        --counts[first];
        --counts[second];
      } else {
        kept.push_back(link);
      }
    }
    std::ranges::sort(kept);
    return kept;
  }

  /// How many more of a kind may be chosen to be in the team, and to be out of it.
  struct Room {
    std::size_t in = 0;
    std::size_t out = 0;
  };

  const Roster& roster_;
  const Graph& graph_;
  double share_;
  std::size_t constituents_;
  std::vector<std::vector<EntityId>> members_of_kind_;  ///< empty for a kind of link
  std::vector<bool> is_hub_;
  std::vector<Choice> choices_;
  std::vector<Room> room_;
};

}  // namespace

std::unique_ptr<TeamBuilder> subgraph_teams(const Roster& roster, const Graph& graph,
                                            double share) {
  return std::make_unique<SubgraphTeams>(roster, graph, share);
}

}  // namespace sosie::localize
