// The `Walker`'s rules for reading and writing variables. An access path resolves to the slots that
// it may denote. A write that surely replaces a slot's value is a strong update, which drops the
// earlier definition. Any other write is a weak update, whose node also needs the earlier
// definition.

#include <algorithm>
#include <ranges>

#include "analyses/slicing/ticks/walker.hpp"
#include "engine/interpret/tracer.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/overloaded.hpp"

namespace sosie::slicing {

Walker::AccessPath Walker::held(const Type& type, Value content) {
  return {std::make_shared<const Value>(std::move(content)), &type};
}

Walker::AccessPath Walker::place(const Expr& expression) {
  if (const auto* named = expression.as<expr::Read>()) {
    return variable(expression, named->variable);
  }
  const auto* selected = expression.as<expr::FieldOf>();
  if (selected == nullptr && expression.as<expr::ElementOf>() == nullptr) {
    return held(*expression.type, value(expression));
  }
  const DepthGuard guard(depth_, 2 * limits::expanded_depth, expression.span);
  AccessPath whole = place(expression.operands[0]);
  return selected != nullptr ? field(std::move(whole), expression, selected->field)
                             : element(std::move(whole), &expression.operands[1]);
}

Walker::AccessPath Walker::variable(const Expr& read_of, VariableId id) {
  const Variable& declared = model_.variables[id];
  const Type& type = *declared.type;
  if (declared.storage == Storage::reference || !declared.is_mutable) {
    return bound_.at(id);
  }
  if (!read_of.operands.empty()) {
    return {Foreign{constituent(read_of.operands[0]), id}, &type, {0}, false};
  }
  AccessPath own{memory_.slot_of(id, instance_class_), &type};
  if (declared.storage != Storage::attribute) {
    return own;
  }
  return held(type, {read(own).leaves, own_attribute(id)});
}

std::optional<Walker::Known> Walker::own_attribute(VariableId id) {
  const auto [number, first, end] = classes_.all_classes()[instance_class_];
  const Group& group = model_.sos().groups[number];
  const std::vector<VariableId>& all = model_.sos().systems[group.system].attributes;
  const auto position = static_cast<std::size_t>(std::ranges::find(all, id) - all.begin());
  const bool may_have_changed =
      definitions_.phase() == Phase::running && changed_attributes_.contains(id);
  if (!options_.assumes || first == end || may_have_changed ||
      options_.open_attributes.contains({number, position})) {
    return std::nullopt;
  }
  const auto [entry, is_new] = shared_attributes_.try_emplace({instance_class_, id});
  const auto value_of = [&](std::size_t member) {
    return group.attributes[member * all.size() + position];
  };
  const auto is_as_first = [&, shared = value_of(first)](std::size_t member) {
    return value_of(member) == shared;
  };
  if (is_new && std::ranges::all_of(std::views::iota(first, end), is_as_first)) {
    entry->second =
        Known{value_of(first),
              assumed_constants_.of_definition(group.name + "." + model_.variables[id].name)};
  }
  return entry->second;
}

Walker::AccessPath Walker::field(AccessPath record, const Expr& expression, std::size_t number) {
  const auto* content = std::get_if<std::shared_ptr<const Value>>(&record.root);
  const std::optional<InstanceRef> sender =
      content != nullptr ? (*content)->instance_ref : std::nullopt;
  const bool is_sender = sender && sender->kind == InstanceRef::Kind::sender_of_message &&
                         same_type(*record.type, *model_.sos().messages[sender->id].type) &&
                         number + 1 == record.type->fields.size();
  if (!record.is_inside_leaf) {
    for (std::size_t& start : record.starts) {
      start += shapes_.first_leaf_of(*record.type, number);
    }
  }
  record.type = expression.type.get();
  if (content == nullptr) {
    return record;
  }
  // A field does not inherit the record's known value or constituent, unless it is a message's
  // sender.
  Value part = read(record);
  return held(*record.type, {std::move(part.leaves), {}, is_sender ? sender : std::nullopt});
}

Walker::AccessPath Walker::element(AccessPath container, const Expr* index) {
  const Type& type = *container.type;
  const Value position = index != nullptr ? operand(*index) : Value{};
  if (type.is_collection()) {
    use(read(container));
    container.is_inside_leaf = true;
  }
  container.type = type.element.get();
  if (container.is_inside_leaf || !shapes_.is_split(type)) {
    container.is_certain = false;
    return container;
  }
  const std::size_t each = shapes_.leaves(*type.element);
  const auto length = static_cast<std::size_t>(type.length);
  const auto known = static_cast<std::size_t>(settle(position).value_or(-1));
  // If the length uses a constant, `--set` may add elements. They have no leaves here and keep the
  // value that the whole array was given, so the update must be weak.
  container.is_certain &= known < length && !graph_.outline().uses_constant(type.length_text);
  std::vector<std::size_t> starts;
  for (const std::size_t start : container.starts) {
    for (std::size_t at = 0; at < length; ++at) {
      if (at == known || known >= length) {
        starts.push_back(start + at * each);
      }
    }
  }
  container.starts = std::move(starts);
  return container;
}

Node Walker::read_leaf(const AccessPath& source, std::size_t leaf) {
  const auto in_slot = [&](Slot first) {
    return definitions_.read(first + static_cast<Slot>(leaf));
  };
  const auto of_another = [&](const Foreign& foreign) {
    const Node between_turns =
        memory_.hub_of_any(foreign.owner, foreign.variable, leaf, definitions_.phase());
    const bool may_be_own = instance_class_ != engine::Tracer::nobody &&
                            classes_.may_be(foreign.owner, instance_class_);
    return may_be_own ? graph_.join(between_turns,
                                    in_slot(memory_.slot_of(foreign.variable, instance_class_)))
                      : between_turns;
  };
  const auto in_value = [&](const std::shared_ptr<const Value>& content) {
    return content->leaves[leaf];
  };
  return std::visit(Overloaded{in_slot, of_another, in_value}, source.root);
}

Walker::Value Walker::read(const AccessPath& source) {
  Value result = computed(*source.type);
  for (std::size_t leaf = 0; leaf < result.leaves.size(); ++leaf) {
    for (const std::size_t start : source.starts) {
      const Node content = read_leaf(source, start + (source.is_inside_leaf ? 0 : leaf));
      result.leaves[leaf] = graph_.join(result.leaves[leaf], content);
    }
  }
  if (const auto* content = std::get_if<std::shared_ptr<const Value>>(&source.root)) {
    result.known = (*content)->known;
    result.instance_ref = (*content)->instance_ref;
  }
  return result;
}

Node Walker::stored(Slot slot, Node content) {
  const Node node = graph_.add();
  graph_.need(node, content, Reason::value);
  graph_.need(node, context_.statement, Reason::value, slot);
  if (!criterion_.locals.empty() && slot != 0 &&
      criterion_.locals.contains(memory_.variable_at(slot))) {
    graph_.need(Dependences::criterion, node, Reason::asked);
    graph_.need(Dependences::criterion, context_.statement, Reason::asked);
  }
  return node;
}

void Walker::write(const AccessPath& target, const Value& content, bool builds_on_old) {
  if (const auto* foreign = std::get_if<Foreign>(&target.root)) {
    // Only an event writes to another constituent, and only to an attribute, which is a scalar.
    for (const InstanceClassId instance_class : classes_.classes_in(foreign->owner)) {
      const Slot slot = memory_.slot_of(foreign->variable, instance_class);
      graph_.need(memory_.hub(slot, Phase::running), stored(slot, content.leaves[0]));
    }
    return;
  }
  for (const std::size_t start : target.starts) {
    for (std::size_t leaf = 0; leaf < content.leaves.size(); ++leaf) {
      const Slot slot = std::get<Slot>(target.root) +
                        static_cast<Slot>(start + (target.is_inside_leaf ? 0 : leaf));
      const Node node = stored(slot, content.leaves[leaf]);
      if (!target.is_certain || builds_on_old) {
        graph_.need(node, definitions_.read(slot), Reason::value);
      }
      definitions_.write(slot, node);
    }
  }
}

void Walker::bind(VariableId id, Value content) {
  Slot slot = memory_.slot_of(id, instance_class_);
  for (Node& leaf : content.leaves) {
    leaf = stored(slot++, leaf);
  }
  bound_.insert_or_assign(id, held(*model_.variables[id].type, std::move(content)));
}

}  // namespace sosie::slicing
