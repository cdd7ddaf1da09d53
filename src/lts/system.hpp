#pragma once

#include <atomic>
#include <limits>
#include <span>

#include "lts/labels.hpp"
#include "support/error.hpp"
#include "support/interrupted.hpp"

/// Labelled transition systems.
namespace sosie::lts {

using State = std::uint32_t;
constexpr State no_state = std::numeric_limits<State>::max();

struct Transition {
  Label label = internal;
  State target = 0;

  auto operator<=>(const Transition&) const = default;
};

using Transitions = std::span<const Transition>;

/// The interface through which algorithms see a transition system, which may create its states on
/// demand. States are numbered from 0, with few gaps.
class System {
 public:
  virtual ~System() = default;

  virtual State initial() = 0;
  /// Returns the transitions in ascending order, so the internal ones come first. The result is
  /// valid until the next call.
  virtual Transitions successors(State state) = 0;

 protected:
  System() = default;
  System(const System&) = default;
  System(System&&) = default;
  System& operator=(const System&) = default;
  System& operator=(System&&) = default;
};

/// Returns the transitions with this label. `transitions` must be sorted by label.
Transitions with_label(Transitions transitions, Label label);

/// A search has exceeded its `Budget`. Searches are bounded because they can be exponential in
/// their input.
class LimitReached : public InputError {
 public:
  using InputError::InputError;
};

struct Budget {
  /// The most states that a system may have when it is built on the fly. Other limits are multiples
  /// of it: ten times as many transitions, and as many members of the sets of a determinisation.
  std::int64_t max_states = 5'000'000;
  const std::atomic<bool>* interrupt = nullptr;

  /// Throws `Interrupted` if the user has interrupted the command.
  void poll() const {
    if (interrupt != nullptr && interrupt->load(std::memory_order_relaxed)) {
      throw Interrupted();
    }
  }
  /// Throws `LimitReached` if `count` exceeds `for_each_state` times `max_states`. `things` says in
  /// the message what was counted.
  void allow(std::size_t count, std::int64_t for_each_state, std::string_view things) const;
};

}  // namespace sosie::lts
