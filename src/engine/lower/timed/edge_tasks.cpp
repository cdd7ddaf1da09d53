// The tasks that tell which edges are enabled, and those that run their updates. A guard, channel
// or weight that is constant goes into the tables and needs no task.

#include <algorithm>

#include "engine/lower/timed/edge_shapes.hpp"
#include "engine/lower/timed/network_writer.hpp"
#include "support/limits.hpp"

namespace sosie::engine {
namespace {

using Purpose = ClockCodeGenerator::Purpose;

}  // namespace

bool NetworkWriter::is_unguarded(const Edge& edge) const {
  const auto* guard = edge.guard.as<expr::Literal>();
  return guard != nullptr && guard->value != 0 && !is_traced_;
}

bool NetworkWriter::is_sure(const Edge& edge) const {
  return is_unguarded(edge) && edge.selected.empty();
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

std::optional<CellRange> NetworkWriter::selected_channels_of(const Edge& edge) const {
  if (!edge.receives() || edge.selected.size() != 1) {
    return std::nullopt;
  }
  const Expr& channel = edge.synchronisation.value().channel;
  if (channel.as<expr::ElementOf>() == nullptr || channel.type->cells != 1) {
    return std::nullopt;
  }
  const auto* index = channel.operands[1].as<expr::Read>();
  const std::optional<Cell> start = fixed_cell_of(channel.operands[0]);
  const Type& array = *channel.operands[0].type;
  const Range& range = model_.variables[edge.selected.front()].type->range;
  const Cell offset = static_cast<Cell>(range.low) - array.first_index;
  const Cell count = selections_of(model_, edge);
  if (index == nullptr || index->variable != edge.selected.front() || !start || offset < 0 ||
      offset + count > array.length) {
    return std::nullopt;
  }
  // The other selections and channels can be left out unless the guard could end the run there.
  if (!is_unguarded(edge) && may_fail(edge)) {
    return std::nullopt;
  }
  return CellRange{*start + offset, *start + offset + count};
}

WrittenTask NetworkWriter::write_for_edge(std::uint32_t process, const Edge& edge, Purpose purpose,
                                          const TaskWriter::Body& body) {
  return tasks_.write(purpose, [&](CodeGenerator& codegen) {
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
  const auto list_if = [&](const Value& holds, const Value& selection) {
    if (is_traced_) {
      code.when(holds, [&] { const Builder::Attribution arrival(code, Origin{edge.span}); });
    }
    const Value length = code.get(count, {0, static_cast<double>(tables_.longest_list)});
    const TaskFrameList list = edge.receives() ? TaskFrameList::receptions : TaskFrameList::offers;
    code.store(code.element(tasks_.task_frame(tables_.offset_of(list)), length, 1),
               code.compute(Op::add, code.integer(offer_of(number)), selection));
    code.set(count, code.compute(Op::add, length, holds));
  };
  const EmitValue guard = [&] { return codegen.scalar(edge.guard); };
  const EmitValue sent = [&] {
    return code.load(tasks_.task_frame(TaskFrame::channel), {0, 2 * limits::state_cells});
  };
  const auto is_addressed = [&] {
    const Value channel = code.number_of(codegen.address_of(edge.synchronisation->channel));
    return code.compute(Op::equal, channel, sent());
  };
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
  const std::optional<CellRange> channels = selected_channels_of(edge);
  if (!channels) {
    for_each_selection(codegen, edge,
                       [&](const Value& selection) { list_if(is_enabled(), selection); });
    return;
  }
  const Range selections{0, static_cast<double>(channels->end - channels->first - 1)};
  Value selection = code.compute(Op::subtract, sent(), code.integer(channels->first));
  code.when(code.is_within(selection, selections), [&] {
    selection.range = selections;
    bind_selection(codegen, edge, selection);
    list_if(guard(), selection);
  });
}

bool NetworkWriter::may_fail(const Edge& edge) const {
  return tasks_.may_fail([&](CodeGenerator& codegen) {
    for_each_selection(codegen, edge, [&](const Value&) { codegen.scalar(edge.guard); });
  });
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
               : is_scanned(numbered);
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
    EdgeRow& edge = tables_.edges[row.first_edge + at];
    edge.channel = write_channel(numbered, edges[at], edges[at].synchronisation);
    edge.is_binary = is_binary(edges[at]);
    edge.is_urgent = is_urgent(edges[at]);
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
    const CellRange reach = edges[at].receives()
                                ? selected_channels_of(edges[at]).value_or(
                                      state_.reach_of(edges[at].synchronisation->channel))
                                : CellRange{};
    for (Cell cell = reach.first; cell < reach.end; ++cell) {
      by_channel[cell].push_back(at);
    }
  }
  row.has_receiving_edge = !by_channel.empty();
  const auto sure_offer_on = [&](Cell cell, const std::vector<std::size_t>& receiving) {
    const Edge& edge = edges[receiving.front()];
    const Offer offer = offer_of(row.first_edge + receiving.front());
    if (receiving.size() > 1 || !is_unguarded(edge)) {
      return no_offer;
    }
    if (const std::optional<CellRange> channels = selected_channels_of(edge)) {
      return offer + cell - channels->first;
    }
    return is_sure(edge) && fixed_cell_of(edge.synchronisation->channel) ? offer : no_offer;
  };
  std::set<std::size_t> listed;
  for (const auto& [cell, receiving] : by_channel) {
    if (sure_offer_on(cell, receiving) == no_offer) {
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
    const Offer offer = sure_offer_on(cell, receiving);
    tables_.listeners[static_cast<std::size_t>(cell - tables_.first_variable)].push_back(
        {numbered.process,
         numbered.number,
         {offer == no_offer ? receptions_[numbered.number].scan.task : no_task},
         offer});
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
  // Whether a binary channel has a receiver changes when a clock changes its index.
  const bool looks_ahead = is_binary(edge) && state_.reads_clock(synchronisation->channel);
  const auto body = [&](CodeGenerator& codegen) {
    const Address channel = codegen.address_of(synchronisation->channel);
    codegen.code().store(tasks_.task_frame(TaskFrame::answer), codegen.code().number_of(channel));
  };
  const WrittenTask written =
      write_for_edge(numbered.process, edge, looks_ahead ? Purpose::scans : Purpose::acts, body);
  if (looks_ahead) {
    add_to_offers(numbered, written.scan);
  }
  if (!synchronisation->is_broadcast()) {
    wait_on(written.reads, {numbered.process, numbered.number});
  }
  return {0, {written.scan.task}};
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
  return write_for_edge(numbered.process, edge, Purpose::acts, body).scan.task;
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
  return write_for_edge(process, edge, Purpose::acts, body).scan.task;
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
