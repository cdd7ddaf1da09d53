#include "model/model.hpp"

namespace sosie {
namespace {

void for_each_label(const Command& command, const std::function<void(const Expr&)>& visit) {
  visit(command.guard);
  for (const Branch& branch : command.branches) {
    visit(branch.weight);
    for (const Assignment& update : branch.assignments) {
      visit(update.value);
    }
  }
}

}  // namespace

Scheduling Model::scheduling() const {
  if (const auto* markov = std::get_if<MarkovChain>(&dynamics)) {
    return markov->is_continuous ? Scheduling::continuous_chain : Scheduling::discrete_chain;
  }
  return std::holds_alternative<Network>(dynamics) ? Scheduling::race : Scheduling::ticks;
}

bool Model::is_resolved_uniformly() const {
  return std::holds_alternative<MarkovChain>(dynamics) && chain().resolved_uniformly;
}

std::span<const Group> Model::groups() const {
  return scheduling() == Scheduling::ticks ? std::span(sos().groups) : std::span<const Group>();
}

std::span<const Event> Model::events() const {
  return scheduling() == Scheduling::ticks ? std::span(sos().events) : std::span<const Event>();
}

std::optional<std::int64_t> Model::last_tick() const {
  return scheduling() == Scheduling::ticks ? sos().last_tick : std::nullopt;
}

void for_each_label(const Model& model, const std::function<void(const Expr&)>& visit) {
  if (const auto* network = std::get_if<Network>(&model.dynamics)) {
    for_each_label(*network, visit);
  } else if (const auto* chain = std::get_if<MarkovChain>(&model.dynamics)) {
    for (const Module& module : chain->modules) {
      for (const Command& command : module.commands) {
        for_each_label(command, visit);
      }
    }
  }
}

}  // namespace sosie
