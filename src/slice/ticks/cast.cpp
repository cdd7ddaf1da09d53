#include "slice/ticks/cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace sosie::slice {
namespace {

/// Each actor has its own copy of its system's dependences, so there cannot be many.
constexpr std::size_t most_singled_out = 32;

/// Finds what tells the members of each group apart.
class Distinctions {
 public:
  Distinctions(const Model& model, const Criterion& criterion)
      : model_(model), named_(model.sos().groups.size()) {
    for (const Expr* expression : criterion.expressions()) {
      look_at(*expression);
    }
    asked_ = named_;
    for_each_body(model, [&](const Block& body) {
      for_each_statement(body, [&](const Stmt& statement) {
        std::ranges::for_each(statement.operands, [&](const Expr& operand) { look_at(operand); });
      });
    });
    for (const LinkRule& rule : model.sos().links) {
      for (const Selection& end : {rule.from, rule.to}) {
        if (end.index) {
          indexed_groups_.insert(end.group);
          named_[end.group].insert(*end.index);
        }
      }
    }
  }

  /// The members that are actors on their own.
  [[nodiscard]] std::set<std::size_t> singled_out(std::size_t number) const {
    const Group& group = model_.sos().groups[number];
    if (group.size > most_singled_out) {
      for (const std::set<std::size_t>* members : {&named_[number], &asked_[number]}) {
        if (members->size() <= most_singled_out) {
          return *members;
        }
      }
      return {};
    }
    std::set<std::size_t> members;
    if (indexed_groups_.contains(number) || indexed_systems_.contains(group.system) ||
        has_unequal_attributes(group)) {
      for (std::size_t index = 0; index < group.size; ++index) {
        members.insert(index);
      }
    }
    return members;
  }

 private:
  void look_at(const Expr& root) {
    for_each_node(root, [&](const Expr& node) {
      const auto* query = node.as<expr::Query>();
      if (query != nullptr && query->fact == expr::Fact::index_of) {
        indexed_systems_.insert(node.operands[0].type->system);
      }
      if (const auto* instance = node.as<expr::Instance>()) {
        indexed_groups_.insert(instance->group);
        const auto* index = node.operands[0].as<expr::Literal>();
        if (index != nullptr &&
            static_cast<std::size_t>(index->value) < model_.sos().groups[instance->group].size) {
          named_[instance->group].insert(static_cast<std::size_t>(index->value));
        }
      }
    });
  }

  [[nodiscard]] bool has_unequal_attributes(const Group& group) const {
    const std::vector<Word>& values = group.attributes;
    const auto each = std::ssize(model_.sos().systems[group.system].attributes);
    return !values.empty() && !std::equal(values.begin() + each, values.end(), values.begin());
  }

  const Model& model_;
  std::vector<std::set<std::size_t>> named_;
  std::vector<std::set<std::size_t>> asked_;  ///< named by the criterion
  std::set<std::size_t> indexed_groups_;
  std::set<std::optional<std::size_t>> indexed_systems_;
};

}  // namespace

Cast::Cast(const Model& model, const Criterion& criterion, bool splits_groups)
    : model_(model), of_group_(model.sos().groups.size()), of_system_(model.sos().systems.size()) {
  const std::optional<Distinctions> distinctions =
      splits_groups ? std::make_optional<Distinctions>(model, criterion) : std::nullopt;
  for (std::size_t group = 0; group < model.sos().groups.size(); ++group) {
    std::set<std::size_t> ends = {model.sos().groups[group].size};
    for (const std::size_t index :
         distinctions ? distinctions->singled_out(group) : std::set<std::size_t>{}) {
      // The stretch before it ends here, if there is one.
      ends.insert({std::max<std::size_t>(index, 1), index + 1});
    }
    std::size_t first = 0;
    for (const std::size_t end : ends) {
      const auto id = static_cast<ActorId>(actors_.size());
      of_group_[group].push_back(id);
      of_system_[model.sos().groups[group].system].push_back(id);
      actors_.push_back({group, first, end});
      first = end;
    }
  }
}

std::vector<ActorId> Cast::actors_in(const Who& who) const {
  switch (who.kind) {
    case Who::Kind::actor:
      return {static_cast<ActorId>(who.id)};
    case Who::Kind::of_group:
      return of_group_[who.id];
    case Who::Kind::of_system:
      return of_system_[who.id];
    default:
      std::vector<ActorId> all(actors_.size());
      std::iota(all.begin(), all.end(), 0);
      return all;
  }
}

bool Cast::may_be(const Who& who, ActorId actor) const {
  switch (who.kind) {
    case Who::Kind::actor:
      return who.id == actor;
    case Who::Kind::of_group:
      return who.id == actors_[actor].group;
    case Who::Kind::of_system:
      return who.id == system_of(actor);
    default:
      return true;
  }
}

Who Cast::member(std::size_t group, std::optional<std::size_t> index) const {
  for (const ActorId actor : of_group_[group]) {
    if (!is_split(group) || (index && *index < actors_[actor].end)) {
      return {Who::Kind::actor, actor};
    }
  }
  return {Who::Kind::of_group, group};
}

std::size_t Cast::system_of(ActorId actor) const {
  return model_.sos().groups[actors_[actor].group].system;
}

std::string Cast::name_of(const Actor& members) const {
  const Group& group = model_.sos().groups[members.group];
  if (members.end - members.first == group.size) {
    return group.indexed ? group.name + "[*]" : group.name;
  }
  return members.first + 1 == members.end
             ? fmt::format("{}[{}]", group.name, members.first)
             : fmt::format("{}[{}..{}]", group.name, members.first, members.end);
}

std::vector<std::string> Cast::names_of(const std::vector<ActorId>& actors) const {
  std::vector<Actor> stretches;
  for (const ActorId id : actors) {
    const Actor& actor = actors_[id];
    if (!stretches.empty() && stretches.back().group == actor.group &&
        stretches.back().end == actor.first) {
      stretches.back().end = actor.end;
    } else {
      stretches.push_back(actor);
    }
  }
  std::vector<std::string> names(stretches.size());
  std::ranges::transform(stretches, names.begin(),
                         [&](const Actor& members) { return name_of(members); });
  return names;
}

}  // namespace sosie::slice
