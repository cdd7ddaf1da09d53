// The tasks that tell which edges are enabled, and those that run their updates. A guard, channel
// or weight that is constant goes into the tables and needs no task.

#include <algorithm>

#include "engine/lower/timed/network_writer.hpp"

namespace sosie::engine {
namespace {

using Purpose = ClockCodeGenerator::Purpose;

Word count_of(const Range& range) {
  return static_cast<Word>(range.high - range.low) + 1;
}

}  // namespace

Word selections_of(const Model& model, const Edge& edge) {
  Word count = 1;
  for (const VariableId id : edge.selected) {
    count *= count_of(model.variables[id].type->range);
  }
  return count;
}

bool NetworkWriter::is_sure(const Edge& edge) const {
  const auto* guard = edge.guard.as<expr::Literal>();
  return guard != nullptr && guard->value != 0 && edge.selected.empty() && !is_traced_;
}

std::optional<Cell> NetworkWriter::fixed_cell_of(const Expr& channel) const {
  bool is_fixed = true;
  for_each_node(channel, [&](const Expr& node) {
    if (node.as<expr::ElementOf>() != nullptr) {
      const auto* index = node.operands[1].as<expr::Literal>();
      const Type& array = *node.operands[0].type;
      is_fixed &= index != nullptr && index->value >= array.first_index &&
                  index->value < array.first_index + array.length;
    }
  });
  return is_fixed ? std::optional(state_.reach_of(channel).first) : std::nullopt;
}

void NetworkWriter::bind_selection(CodeGenerator& codegen, const Edge& edge,
                                   const Value& selection) const {
  Builder& code = codegen.code();
  Value rest = selection;
  for (const VariableId id : edge.selected) {
    const Range& range = model_.variables[id].type->range;
    Value digit = rest;
    if (id != edge.selected.back()) {
      digit = code.compute(Op::modulo, rest, code.integer(count_of(range)));
      rest = code.compute(Op::quotient, rest, code.integer(count_of(range)));
    }
    Value value = code.compute(Op::add, digit, code.integer(static_cast<Word>(range.low)));
    value.range = range;
    codegen.bind(id, value);
  }
}

WrittenTask NetworkWriter::write_for_edge(std::uint32_t process, const Edge& edge,
                                          const TaskWriter::Body& body) {
  return tasks_.write(Purpose::acts, [&](CodeGenerator& codegen) {
    codegen.only_stream = Address{tables_.processes[process].stream};
    if (!edge.selected.empty()) {
      const auto last = static_cast<double>(selections_of(model_, edge) - 1);
      bind_selection(codegen, edge,
                     codegen.code().load(tasks_.task_frame(TaskFrame::selection), {0, last}));
    }
    body(codegen);
  });
}

void NetworkWriter::list_if_enabled(CodeGenerator& codegen, const Edge& edge, std::size_t number,
                                    const Local& count) const {
  Builder& code = codegen.code();
  const auto is_addressed = [&] {
    const Value channel = code.number_of(codegen.address_of(edge.synchronisation->channel));
    return code.compute(Op::equal, channel, code.load(tasks_.task_frame(TaskFrame::channel)));
  };
  const EmitValue guard = [&] { return codegen.scalar(edge.guard); };
  const EmitValue never = [&] { return code.truth(false); };
  const auto is_enabled = [&] {
    if (!edge.receives()) {
      return guard();
    }
    // An index may be right only where the guard holds.
    return fixed_cell_of(edge.synchronisation->channel)
               ? code.conditional(is_addressed(), guard, never)
               : code.conditional(guard(), is_addressed, never);
  };
  const auto try_selection = [&](const Value& selection, const LoopLabels& /*labels*/) {
    bind_selection(codegen, edge, selection);
    const Value holds = is_enabled();
    if (is_traced_) {
      code.when(holds, [&] { const Builder::Attribution arrival(code, Origin{edge.span}); });
    }
    const Value length = code.get(count, {0, static_cast<double>(tables_.longest_list)});
    const TaskFrameList list = edge.receives() ? TaskFrameList::receptions : TaskFrameList::offers;
    code.store(code.element(tasks_.task_frame(tables_.offset_of(list)), length, 1),
               code.compute(Op::add, code.integer(offer_of(number)), selection));
    code.set(count, code.compute(Op::add, length, holds));
  };
  if (edge.selected.empty()) {
    try_selection(code.integer(0), {});
  } else {
    code.for_each_below(code.integer(selections_of(model_, edge)), try_selection);
  }
}

WrittenTask NetworkWriter::write_list(const NumberedLocation& numbered,
                                      const std::vector<std::size_t>& edges) {
  const Location& location = *numbered.location;
  // A process that stops time is never asked when it could move later. The later receivers of a
  // broadcast matter only for its priority.
  const bool looks_ahead = std::ranges::any_of(edges, [&](std::size_t at) {
    const Edge& edge = location.edges[at];
    return edge.receives()
               ? !edge.synchronisation->is_broadcast() || model_.network().has_priorities()
               : location.kind == Location::Kind::ordinary;
  });
  return tasks_.write(
      looks_ahead ? Purpose::scans : Purpose::evaluates, [&](CodeGenerator& codegen) {
        Builder& code = codegen.code();
        const Local count = code.local(code.integer(0));
        for (const std::size_t at : edges) {
          list_if_enabled(codegen, location.edges[at],
                          tables_.locations[numbered.number].first_edge + at, count);
        }
        code.store(tasks_.task_frame(TaskFrame::answer), code.get(count));
      });
}

void NetworkWriter::write_offers(const NumberedLocation& numbered) {
  const std::vector<Edge>& edges = numbered.location->edges;
  LocationRow& row = tables_.locations[numbered.number];
  std::vector<std::size_t> own;
  for (std::size_t at = 0; at < edges.size(); ++at) {
    if (!edges[at].receives()) {
      own.push_back(at);
    }
  }
  if (std::ranges::all_of(own, [&](std::size_t at) { return is_sure(edges[at]); })) {
    std::ranges::transform(own, std::back_inserter(row.fixed_offers),
                           [&](std::size_t at) { return offer_of(row.first_edge + at); });
  } else {
    const WrittenTask list = write_list(numbered, own);
    wait_on(list.reads, {numbered.process, numbered.number});
    row.offers = list.scan;
  }
  for (const std::size_t at : own) {
    const std::optional<Synchronisation>& synchronisation = edges[at].synchronisation;
    EdgeRow& edge = tables_.edges[row.first_edge + at];
    edge.channel = write_channel(numbered, edges[at], synchronisation);
    edge.is_binary = synchronisation && !synchronisation->is_broadcast();
    edge.is_urgent = (synchronisation && synchronisation->is_urgent()) ||
                     std::ranges::all_of(edges[at].endings, [](const EdgeBranch& ending) {
                       return ending.synchronisation && ending.synchronisation->is_urgent();
                     });
    row.has_urgent_edge |= edge.is_urgent;
    row.has_binary_edge |= edge.is_binary;
    if (edge.is_binary) {
      wait_on_receivers(numbered, edges[at]);
    }
  }
}

void NetworkWriter::write_receptions(const NumberedLocation& numbered) {
  const std::vector<Edge>& edges = numbered.location->edges;
  LocationRow& row = tables_.locations[numbered.number];
  std::map<Cell, std::vector<std::size_t>> by_channel;
  for (std::size_t at = 0; at < edges.size(); ++at) {
    const CellRange reach =
        edges[at].receives() ? state_.reach_of(edges[at].synchronisation->channel) : CellRange{};
    for (Cell cell = reach.first; cell < reach.end; ++cell) {
      by_channel[cell].push_back(at);
    }
  }
  row.has_receiving_edge = !by_channel.empty();
  const auto needs_task = [&](const std::vector<std::size_t>& receiving) {
    const Edge& edge = edges[receiving.front()];
    return receiving.size() > 1 || !is_sure(edge) || !fixed_cell_of(edge.synchronisation->channel);
  };
  std::set<std::size_t> listed;
  for (const auto& [cell, receiving] : by_channel) {
    if (needs_task(receiving)) {
      listed.insert(receiving.begin(), receiving.end());
    }
  }
  if (!listed.empty()) {
    receptions_[numbered.number] = write_list(numbered, {listed.begin(), listed.end()});
    tables_.has_curved_broadcast |= receptions_[numbered.number].scan.is_curved &&
                                    std::ranges::any_of(listed, [&](std::size_t at) {
                                      return edges[at].synchronisation->is_broadcast();
                                    });
  }
  for (const auto& [cell, receiving] : by_channel) {
    tables_.listeners[static_cast<std::size_t>(cell - tables_.first_variable)].push_back(
        {numbered.process, numbered.number,
         needs_task(receiving) ? receptions_[numbered.number].scan.task : no_task,
         offer_of(row.first_edge + receiving.front())});
  }
}

SentChannel NetworkWriter::write_channel(const NumberedLocation& numbered, const Edge& edge,
                                         const std::optional<Synchronisation>& synchronisation) {
  if (!synchronisation) {
    return {};
  }
  if (const std::optional<Cell> cell = fixed_cell_of(synchronisation->channel)) {
    return {*cell};
  }
  const WrittenTask written = write_for_edge(numbered.process, edge, [&](CodeGenerator& codegen) {
    const Address channel = codegen.address_of(synchronisation->channel);
    codegen.code().store(tasks_.task_frame(TaskFrame::answer), codegen.code().number_of(channel));
  });
  if (!synchronisation->is_broadcast()) {
    wait_on(written.reads, {numbered.process, numbered.number});
  }
  return {0, written.scan.task};
}

TaskId NetworkWriter::write_weights(const NumberedLocation& numbered, const Edge& edge) {
  const auto is_plain = [](const EdgeBranch& ending) {
    const auto* literal = ending.weight.as<expr::Literal>();
    return literal != nullptr && as_real(literal->value) >= 0;
  };
  if (std::ranges::all_of(edge.endings, is_plain)) {
    return no_task;
  }
  const auto body = [&](CodeGenerator& codegen) {
    Builder& code = codegen.code();
    Cell entry = tables_.offset_of(TaskFrameList::weights);
    for (const EdgeBranch& ending : edge.endings) {
      const Value weight = codegen.scalar(ending.weight);
      code.require(
          code.compute(Op::greater_equal, weight, code.real(0)),
          {ending.weight.span, "a weight cannot be negative, but is {0}", FaultSite::Shown::real},
          weight);
      code.store(tasks_.task_frame(entry++), weight);
    }
  };
  return write_for_edge(numbered.process, edge, body).scan.task;
}

TaskId NetworkWriter::write_block(std::uint32_t process, const Edge& edge, const Block& block) {
  if (block.empty()) {
    return no_task;
  }
  const auto body = [&](CodeGenerator& codegen) {
    // The process itself plans again anyway.
    codegen.is_awaited = [&](const CellRange& cells) {
      return tables_.waiters.has_other_than(process, cells);
    };
    codegen.behaviour(block);
  };
  return write_for_edge(process, edge, body).scan.task;
}

// A hook belongs to no process, and so wakes every party that waits.
TaskId NetworkWriter::write_hook(const Block& block) {
  if (block.empty()) {
    return no_task;
  }
  const auto body = [&](CodeGenerator& codegen) {
    codegen.only_stream = Address{tables_.tie_stream};
    codegen.is_awaited = [&](const CellRange& cells) {
      return tables_.waiters.has_other_than(Waiter::nobody, cells);
    };
    codegen.behaviour(block);
  };
  return tasks_.write(Purpose::acts, body).scan.task;
}

}  // namespace sosie::engine
