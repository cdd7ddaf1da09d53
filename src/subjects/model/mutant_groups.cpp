// Guided self-scheduling of a round's jobs. With several threads, a group takes a small part of the
// jobs that remain, so the last groups are short and the threads end together. The schemata take
// turns, since threads that met one at the same time would wait for the one that compiles it.

#include "subjects/model/mutant_groups.hpp"

#include <algorithm>
#include <deque>
#include <list>
#include <map>

namespace sosie::subjects {
namespace {

using Queue = std::deque<std::size_t>;

/// Has a queue for each batch and schema.
std::list<Queue> queues_of(const std::vector<OpenJob>& jobs) {
  std::list<Queue> queues;
  std::map<std::pair<std::size_t, const SharedProgram*>, Queue*> known;
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    Queue*& queue = known[{jobs[at].batch, jobs[at].shared->program.get()}];
    if (queue == nullptr) {
      queue = &queues.emplace_back();
    }
    queue->push_back(at);
  }
  return queues;
}

/// Takes at least one job.
std::vector<std::size_t> take_group(Queue& queue, const std::vector<OpenJob>& jobs,
                                    std::size_t most_members) {
  // All members are in memory at once, and should fit the processor's caches.
  constexpr engine::Cell most_cells = engine::Cell{1} << 18;
  std::vector<std::size_t> group;
  engine::Cell cells = 0;
  while (!queue.empty()) {
    // Without a patch, a mutant has too little of the others' code to gain from them.
    const std::optional<engine::Patch>& patch = jobs[queue.front()].shared->patch;
    cells += patch ? patch->cells : most_cells + 1;
    if (!group.empty() && (group.size() >= most_members || cells > most_cells)) {
      break;
    }
    group.push_back(queue.front());
    queue.pop_front();
  }
  return group;
}

}  // namespace

std::size_t largest_group_for(std::int64_t runs, double seconds) {
  // A survivor's verdict comes only at the end of its group, and an interrupt must not lose many.
  constexpr double longest_group = 1;
  // Each member keeps the mailboxes that its runs have filled, and a short run can fill only few.
  constexpr double longest_turn = 4e-3;
  constexpr double most_members = 64;
  const double allowed = std::min(longest_group, longest_turn * static_cast<double>(runs));
  return static_cast<std::size_t>(std::clamp(allowed / seconds, 1.0, most_members));
}

std::vector<std::vector<std::size_t>> groups_of(const std::vector<OpenJob>& jobs, int threads) {
  // A survivor may cost many times as much as the average mutant.
  constexpr std::size_t parts_for_each_thread = 8;
  const std::size_t parts =
      threads == 1 ? 1 : parts_for_each_thread * static_cast<std::size_t>(threads);
  std::vector<std::vector<std::size_t>> groups;
  std::size_t remaining = jobs.size();
  for (std::list<Queue> queues = queues_of(jobs); !queues.empty();
       queues.remove_if([](const Queue& queue) { return queue.empty(); })) {
    for (Queue& queue : queues) {
      const std::size_t most = std::min(jobs[queue.front()].largest_group, remaining / parts);
      groups.push_back(take_group(queue, jobs, most));
      remaining -= groups.back().size();
    }
  }
  return groups;
}

}  // namespace sosie::subjects
