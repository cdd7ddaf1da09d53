// The control flow of a chain's run. Apart from the jumps that end a step, every jump leads
// forward, so one pass in the order of the code finds what is reachable and which blocks dominate
// which.

#include "engine/lanes/flow_graph.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace sosie::engine {
namespace {

bool ends_block(const Instruction& instruction) {
  return is_jump(instruction.opcode) || instruction.opcode == Opcode::pick ||
         instruction.opcode == Opcode::finish;
}

/// The positions at which a run may go on after the instruction at `position`.
std::vector<std::size_t> positions_after(const Routine& routine, std::size_t position) {
  const Instruction& last = routine.code[position];
  const auto number = static_cast<std::size_t>(last.number);
  if (always_jumps(last)) {
    return {number};
  }
  if (is_jump(last.opcode)) {
    return {number, position + 1};
  }
  if (last.opcode == Opcode::pick) {
    return routine.choices[number].targets;
  }
  return last.opcode == Opcode::finish ? std::vector<std::size_t>{} : std::vector{position + 1};
}

std::set<std::size_t> jump_targets_in(const Routine& routine) {
  std::set<std::size_t> targets;
  for (std::size_t position = 0; position < routine.code.size(); ++position) {
    if (ends_block(routine.code[position])) {
      std::ranges::copy(positions_after(routine, position), std::inserter(targets, targets.end()));
    }
  }
  return targets;
}

/// Lists the reachable blocks with their predecessors, and gives the targets of backward jumps.
std::set<std::size_t> find_blocks(const Routine& routine, std::vector<BasicBlock>& blocks) {
  const std::set<std::size_t> targets = jump_targets_in(routine);
  std::set<std::size_t> loop_heads;
  std::map<std::size_t, std::vector<std::size_t>> reached{{0, {}}};
  while (!reached.empty()) {
    auto next = reached.extract(reached.begin());
    std::size_t last = next.key();
    while (!ends_block(routine.code[last]) && !targets.contains(last + 1)) {
      ++last;
    }
    for (const std::size_t position : positions_after(routine, last)) {
      if (position > last) {
        reached[position].push_back(blocks.size());
      } else {
        loop_heads.insert(position);
      }
    }
    blocks.push_back({next.key(), last + 1, std::move(next.mapped())});
  }
  return loop_heads;
}

std::size_t common_dominator(const std::vector<BasicBlock>& blocks, std::size_t one,
                             std::size_t other) {
  while (one != other) {
    std::size_t& later = one > other ? one : other;
    later = blocks[later].dominator.value();
  }
  return one;
}

void find_dominators(std::vector<BasicBlock>& blocks) {
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    std::optional<std::size_t>& dominator = blocks[at].dominator;
    for (const std::size_t before : blocks[at].predecessors) {
      blocks[before].successors.push_back(at);
      dominator = common_dominator(blocks, before, dominator.value_or(before));
    }
  }
  std::vector<std::size_t> dominated(blocks.size(), 1);
  std::vector<std::size_t> last_dominated(blocks.size());
  for (std::size_t at = blocks.size(); at-- > 0;) {
    last_dominated[at] = std::max(last_dominated[at], at);
    if (last_dominated[at] + 1 == at + dominated[at]) {
      blocks[at].dominated_end = at + dominated[at];
    }
    if (const std::optional<std::size_t> dominator = blocks[at].dominator) {
      dominated[*dominator] += dominated[at];
      last_dominated[*dominator] = std::max(last_dominated[*dominator], last_dominated[at]);
    }
  }
}

/// Whether every way through the blocks from `first` on leads to the block `end`.
bool all_lead_to(const Routine& routine, const std::vector<BasicBlock>& blocks, std::size_t first,
                 std::size_t end) {
  for (std::size_t at = first; at < end; ++at) {
    const std::size_t last = blocks[at].end - 1;
    const std::vector<std::size_t> next = positions_after(routine, last);
    const auto stays = [&](std::size_t to) { return to > last && to <= blocks[end].first; };
    if (next.empty() || !std::ranges::all_of(next, stays)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::size_t FlowGraph::block_at(std::size_t position) const {
  return static_cast<std::size_t>(
      std::ranges::lower_bound(blocks, position, {}, &BasicBlock::first) - blocks.begin());
}

bool always_jumps(const Instruction& instruction) {
  return instruction.opcode == Opcode::jump ||
         instruction.opcode == Opcode::jump_unless_handing_over ||
         (instruction.opcode == Opcode::jump_unless && instruction.a == argument_register);
}

std::optional<FlowGraph> flow_graph_of(const Routine& routine) {
  FlowGraph graph;
  std::vector<BasicBlock>& blocks = graph.blocks;
  const std::set<std::size_t> loop_heads = find_blocks(routine, blocks);
  if (loop_heads.size() != 1) {
    return std::nullopt;
  }
  graph.head = graph.block_at(*loop_heads.begin());
  if (graph.head == blocks.size() || blocks[graph.head].first != *loop_heads.begin() ||
      !all_lead_to(routine, blocks, 0, graph.head)) {
    return std::nullopt;
  }
  blocks[graph.head].predecessors.clear();
  find_dominators(blocks);
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    if (const std::optional<std::size_t> dominator = blocks[at].dominator) {
      blocks[at].follows_dominator = all_lead_to(routine, blocks, *dominator, at);
    }
  }
  return graph;
}

}  // namespace sosie::engine
