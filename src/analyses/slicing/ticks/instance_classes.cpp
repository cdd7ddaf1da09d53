// Partitions each group into instance classes, which the analysis walks once each. Members of a
// small group get a class each if an index or an attribute tells them apart. In a large group, only
// members that are named by a literal index do. A class has the dependences of all its members, so
// a coarser partition can only make the slice larger.

#include "analyses/slicing/ticks/instance_classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace sosie::slicing {
namespace {

/// Each instance class has its own copy of its system's dependences, so there cannot be many.
constexpr std::size_t most_singled_out = 32;

/// Finds what tells the members of each group apart.
class Distinctions {
 public:
  Distinctions(const Model& model, const SlicingCriterion& criterion)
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

  /// The members that are instance classes on their own.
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

InstanceClasses::InstanceClasses(const Model& model, const SlicingCriterion& criterion,
                                 bool splits_groups)
    : model_(model), of_group_(model.sos().groups.size()), of_system_(model.sos().systems.size()) {
  const std::optional<Distinctions> distinctions =
      splits_groups ? std::make_optional<Distinctions>(model, criterion) : std::nullopt;
  for (std::size_t group = 0; group < model.sos().groups.size(); ++group) {
    std::set<std::size_t> ends = {model.sos().groups[group].size};
    for (const std::size_t index :
         distinctions ? distinctions->singled_out(group) : std::set<std::size_t>{}) {
      // This ends the range before the member, if there is one, and the member's own class.
      ends.insert({std::max<std::size_t>(index, 1), index + 1});
    }
    std::size_t first = 0;
    for (const std::size_t end : ends) {
      const auto id = static_cast<InstanceClassId>(all_classes_.size());
      of_group_[group].push_back(id);
      of_system_[model.sos().groups[group].system].push_back(id);
      all_classes_.push_back({group, first, end});
      first = end;
    }
  }
}

std::vector<InstanceClassId> InstanceClasses::classes_in(const InstanceRef& instance_ref) const {
  switch (instance_ref.kind) {
    case InstanceRef::Kind::instance_class:
      return {static_cast<InstanceClassId>(instance_ref.id)};
    case InstanceRef::Kind::of_group:
      return of_group_[instance_ref.id];
    case InstanceRef::Kind::of_system:
      return of_system_[instance_ref.id];
    default:
      std::vector<InstanceClassId> all(all_classes_.size());
      std::iota(all.begin(), all.end(), 0);
      return all;
  }
}

bool InstanceClasses::may_be(const InstanceRef& instance_ref,
                             InstanceClassId instance_class) const {
  switch (instance_ref.kind) {
    case InstanceRef::Kind::instance_class:
      return instance_ref.id == instance_class;
    case InstanceRef::Kind::of_group:
      return instance_ref.id == all_classes_[instance_class].group;
    case InstanceRef::Kind::of_system:
      return instance_ref.id == system_of(instance_class);
    default:
      return true;
  }
}

InstanceRef InstanceClasses::member(std::size_t group, std::optional<std::size_t> index) const {
  for (const InstanceClassId instance_class : of_group_[group]) {
    if (!is_split(group) || (index && *index < all_classes_[instance_class].end)) {
      return {InstanceRef::Kind::instance_class, instance_class};
    }
  }
  return {InstanceRef::Kind::of_group, group};
}

std::size_t InstanceClasses::system_of(InstanceClassId instance_class) const {
  return model_.sos().groups[all_classes_[instance_class].group].system;
}

std::string InstanceClasses::name_of(const InstanceClass& members) const {
  const Group& group = model_.sos().groups[members.group];
  if (members.end - members.first == group.size) {
    return group.indexed ? group.name + "[*]" : group.name;
  }
  return members.first + 1 == members.end
             ? fmt::format("{}[{}]", group.name, members.first)
             : fmt::format("{}[{}..{}]", group.name, members.first, members.end);
}

std::vector<std::string> InstanceClasses::names_of(
    const std::vector<InstanceClassId>& instance_classes) const {
  std::vector<InstanceClass> stretches;
  for (const InstanceClassId id : instance_classes) {
    const InstanceClass& instance_class = all_classes_[id];
    if (!stretches.empty() && stretches.back().group == instance_class.group &&
        stretches.back().end == instance_class.first) {
      stretches.back().end = instance_class.end;
    } else {
      stretches.push_back(instance_class);
    }
  }
  std::vector<std::string> names(stretches.size());
  std::ranges::transform(stretches, names.begin(),
                         [&](const InstanceClass& members) { return name_of(members); });
  return names;
}

}  // namespace sosie::slicing
