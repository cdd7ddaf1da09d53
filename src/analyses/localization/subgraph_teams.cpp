// Builds teams as random subgraphs, for a model that draws none itself. The sampling is stratified:
// every team has the same number of each kind that has several members. So one member replaces a
// peer, and its effect is not confounded with the team's size.
//
// Every team has the hubs, which are constituents without peers that have several links of one
// kind. The other members would be useless without them.

#include <algorithm>
#include <set>

#include "analyses/localization/teams.hpp"
#include "analyses/localization/thinning.hpp"

namespace sosie::localization {
namespace {

class SubgraphTeams final : public TeamBuilder {
 public:
  SubgraphTeams(const EntityTable& entity_table, const Graph& graph, double share)
      : entity_table_(entity_table),
        graph_(graph),
        share_(share),
        constituents_(entity_table.constituents().size()),
        members_of_kind_(graph.kinds.size()),
        is_hub_(constituents_) {
    for (const std::size_t member : whole_team(entity_table).constituents) {
      members_of_kind_[kind_of(member)].push_back(static_cast<EntityId>(member));
    }
    find_hubs();
    start_team();
  }

  [[nodiscard]] bool can_vary(EntityId entity) const override {
    const auto& ends = graph_.entities[entity].ends;
    if (!ends) {
      return may_take_part(entity) && !is_hub_[entity];
    }
    const auto [from, to] = *ends;
    return may_take_part(from) && may_take_part(to) &&
           (is_lone_link(entity) || !is_hub_[from] || !is_hub_[to]);
  }

  [[nodiscard]] double teams_to_cover() const override {
    double teams = graph_.entities.size() > constituents_ ? 1 / (share_ * share_) : 2;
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

  // A team without the entity says as much about its effect as a team with it.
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
    // Forcing two links of one kind on a constituent could give it more than its peers have.
    for (const EntityId end : *ends) {
      if (!is_hub_[end] && !focused_ends_.emplace(end, kind_of(entity)).second) {
        return false;
      }
    }
    choices_[entity] = is_lone_link(entity) ? choice : Choice::in;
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
    team.links = choose_links(team.constituents, stream);
    start_team();
    return team;
  }

 private:
  enum class Choice : std::uint8_t { open, in, out };

  [[nodiscard]] std::size_t kind_of(std::size_t entity) const {
    return graph_.entities[entity].kind;
  }

  [[nodiscard]] bool may_take_part(EntityId constituent) const {
    return !members_of_kind_[kind_of(constituent)].empty();
  }

  /// A link without peers can only be compared with its own absence.
  [[nodiscard]] bool is_lone_link(std::size_t entity) const {
    return entity >= constituents_ && graph_.kinds[kind_of(entity)].size == 1;
  }

  void find_hubs() {
    std::set<std::pair<EntityId, std::size_t>> linked_kinds;
    for (const Entity& link : graph_.entities) {
      for (std::size_t side = 0; link.ends && side < 2; ++side) {
        const EntityId end = (*link.ends)[side];
        const bool has_another = !linked_kinds.emplace(end, link.kind).second;
        is_hub_[end] = is_hub_[end] || (has_another && members_of_kind_[kind_of(end)].size() == 1);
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
    focused_ends_.clear();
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
      // A constituent without peers is likely to be needed, so it is left out less often.
      const bool is_out = !is_hub_[members[0]] && random::unit(stream) < (1 - share_) / 2;
      choose(members[0], is_out ? Choice::out : Choice::in);
      return;
    }
    random::shuffle(members, stream);
    for (const EntityId member : members) {
      choose(member, Choice::in);
    }
  }

  std::vector<std::size_t> choose_links(const std::vector<std::size_t>& members,
                                        random::Stream& stream) const {
    std::vector<EntityId> possible;
    std::vector<EntityId> wanted;
    for (const std::size_t link : links_among(entity_table_, members)) {
      const auto entity = static_cast<EntityId>(constituents_ + link);
      if (choices_[entity] != Choice::out) {
        possible.push_back(entity);
      }
      if (choices_[entity] == Choice::in) {
        wanted.push_back(entity);
      }
    }
    std::vector<std::size_t> links;
    for (const EntityId entity : thinned(graph_, possible, share_, wanted, stream)) {
      links.push_back(entity - constituents_);
    }
    return links;
  }

  /// How many more of a kind may be chosen to be in the team, and to be out of it.
  struct Room {
    std::size_t in = 0;
    std::size_t out = 0;
  };

  const EntityTable& entity_table_;
  const Graph& graph_;
  double share_;
  std::size_t constituents_;
  std::vector<std::vector<EntityId>> members_of_kind_;  ///< only those that may take part
  std::vector<bool> is_hub_;
  std::vector<Choice> choices_;
  std::vector<Room> room_;
  std::set<std::pair<EntityId, std::size_t>> focused_ends_;  ///< with the kind of their link
};

}  // namespace

std::unique_ptr<TeamBuilder> subgraph_teams(const EntityTable& entity_table, const Graph& graph,
                                            double share) {
  return std::make_unique<SubgraphTeams>(entity_table, graph, share);
}

}  // namespace sosie::localization
