// Symbolic steps by way of the concrete semantics. A timer stores the index of its deadline, plus a
// huge offset, in place of its time. Such a timer never fires by itself, and the timers that a step
// starts stand out by their small times. To fire a timer, its time is set to one millisecond.

#include "subjects/machine/testing/zone_dynamics.hpp"

#include <algorithm>

namespace sosie::machines {
namespace {

/// The time that encodes deadline 0 of a zone. No real delay is as long, so the timers that a step
/// starts can be told from the others.
constexpr Milliseconds first_deadline = Milliseconds{1} << 52U;

bool is_from_before(const Timer& timer) {
  return timer.left >= first_deadline;
}

std::size_t deadline_of(const Timer& timer) {
  return static_cast<std::size_t>(timer.left - first_deadline);
}

/// Does the work of `std::stable_partition`, which allocates, and which makes Clang warn with this
/// standard library.
template <typename Condition>
void move_to_front(std::vector<Timer>& timers, const Condition& is_chosen) {
  auto front = timers.begin();
  for (auto next = timers.begin(); next != timers.end(); ++next) {
    if (is_chosen(*next)) {
      std::rotate(front++, next, next + 1);
    }
  }
}

}  // namespace

ZoneDynamics::ZoneDynamics(const Machine& machine, Alphabet& alphabet)
    : dynamics_(Dynamics::of(machine, alphabet)), machine_state_(machine, alphabet) {}

std::vector<ZoneDynamics::Reaction> ZoneDynamics::reactions() const {
  std::vector<Reaction> all;
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    const StateVector target = moves_.target(move);
    const StateVector outputs = target.subspan(1, target[0]);
    Position position(target.begin() + target[0], target.end());
    position[0] = 0;
    all.push_back({{outputs.begin(), outputs.end()}, std::move(position)});
  }
  return all;
}

ZoneDynamics::Position ZoneDynamics::saved() const {
  Position position;
  machine_state_.append_to(position);
  return position;
}

std::vector<ZoneDynamics::Reaction> ZoneDynamics::start() {
  dynamics_->own_moves(unstarted, moves_);
  return reactions();
}

std::vector<ZoneDynamics::Reaction> ZoneDynamics::take(StateVector position, Label input) {
  dynamics_->take(position, input, moves_);
  if (moves_.size() == 0) {
    return {{{}, {position.begin(), position.end()}}};
  }
  return reactions();
}

bool ZoneDynamics::has_due_timer(StateVector position, const std::vector<bool>& is_due) {
  machine_state_.load(position);
  return std::ranges::any_of(machine_state_.timers,
                             [&](const Timer& timer) { return is_due[deadline_of(timer)]; });
}

std::vector<ZoneDynamics::Reaction> ZoneDynamics::time_out(StateVector position,
                                                           const std::vector<bool>& is_due) {
  if (!has_due_timer(position, is_due)) {
    return {};
  }
  const auto fires = [&](const Timer& timer) { return is_due[deadline_of(timer)]; };
  // The step lets one millisecond pass.
  move_to_front(machine_state_.timers, fires);
  for (Timer& timer : machine_state_.timers) {
    timer.left = fires(timer) ? 1 : timer.left + 1;
  }
  dynamics_->own_moves(saved(), moves_);
  return reactions();
}

ZoneDynamics::Position ZoneDynamics::renumbered(StateVector position,
                                                std::vector<Zone::Origin>& origins) {
  machine_state_.load(position);
  move_to_front(machine_state_.timers, is_from_before);
  for (Timer& timer : machine_state_.timers) {
    const Zone::Origin origin = is_from_before(timer) ? Zone::Origin{.kept = deadline_of(timer)}
                                                      : Zone::Origin{.delay = timer.left};
    const std::ptrdiff_t place = std::ranges::find(origins, origin) - origins.begin();
    if (place == std::ssize(origins)) {
      origins.push_back(origin);
    }
    timer.left = first_deadline + place;
  }
  return saved();
}

bool ZoneDynamics::has_deferred_enough(StateVector position, Label input) {
  machine_state_.load(position);
  std::vector<Label>& deferred = machine_state_.deferred;
  std::ranges::sort(deferred);
  return std::ranges::binary_search(deferred, input) &&
         std::ranges::adjacent_find(deferred) != deferred.end();
}

}  // namespace sosie::machines
