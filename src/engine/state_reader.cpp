// A canonical form of a state. The cells themselves would not do: a set keeps old elements beyond
// its size, a queue may start at any slot, and a clock is stored with the time when it was last set
// or looked at, which may even be a time that has been drawn but not reached.

#include "engine/state_reader.hpp"

namespace sosie::engine {

std::span<const Word> StateReader::read(double time) {
  time_ = time;
  words_.clear();
  for (const auto& [first, type] : layout_.variables) {
    add(*type, first);
  }
  for (std::size_t group = 0; group < layout_.groups.size(); ++group) {
    add_members(group);
  }
  return words_;
}

void StateReader::add_members(std::size_t group) {
  const System& system = model_.sos().systems[model_.groups()[group].system];
  const Word* const team = memory_ + layout_.groups[group].team_list;
  for (const Cell member : std::span(team + 1, static_cast<std::size_t>(team[0]))) {
    words_.push_back(memory_[member + block::number]);
    words_.push_back(memory_[member + block::present]);
    Cell next = member + block::attributes;
    for (const std::vector<VariableId>* variables : {&system.attributes, &system.variables}) {
      for (const VariableId id : *variables) {
        add(*model_.variables[id].type, next);
        next += model_.variables[id].type->cells;
      }
    }
  }
}

void StateReader::add(const Type& type, Cell first) {
  if (type.device == Device::clock) {
    words_.push_back(to_word(runtime_.race.value().clock_at(first, time_)));
  } else if (type.is(TypeKind::constituent)) {
    words_.push_back(memory_[first] == 0 ? -1 : memory_[memory_[first] + block::number]);
  } else if (type.is_scalar()) {
    words_.push_back(memory_[first]);
  } else if (type.is_collection()) {
    add_collection(type, first);
  } else if (type.device == Device::none) {
    for (const Field& field : type.fields) {
      add(*field.type, first + field.offset);
    }
    for (Cell index = 0; index < type.length; ++index) {
      add(*type.element, first + index * type.element->cells);
    }
  }
}

void StateReader::add_collection(const Type& type, Cell first) {
  const Word size = memory_[first];
  const Word front = type.is(TypeKind::queue) ? memory_[first + 1] : 0;
  const std::size_t start = words_.size();
  words_.push_back(size);
  for (Word index = 0; index < size; ++index) {
    const Word slot = (front + index) % type.length;
    add(*type.element, first + type.header_cells() + slot * type.element->cells);
  }
  words_.resize(start + static_cast<std::size_t>(1 + type.length * type.element->cells));
}

}  // namespace sosie::engine
