#include "engine/runtime/services.hpp"

#include <array>
#include <utility>

#include "engine/replay/decisions.hpp"
#include "engine/runtime/collections.hpp"
#include "engine/runtime/feed.hpp"
#include "engine/runtime/normal_draws.hpp"
#include "engine/runtime/runtime.hpp"
#include "support/distributions.hpp"

namespace sosie::engine::services {
namespace {

template <typename Argument>
Argument decoded(RegisterMachine& machine, Word word) {
  if constexpr (std::is_pointer_v<Argument>) {
    return machine.memory + word;
  } else if constexpr (std::is_same_v<Argument, double>) {
    return as_real(word);
  } else {
    return static_cast<Argument>(word);
  }
}

template <typename Result, typename... Arguments, std::size_t... Positions>
Word invoke(Result (*function)(RegisterMachine&, Arguments...), RegisterMachine& machine,
            [[maybe_unused]] const std::array<Word, 4>& words,
            std::index_sequence<Positions...> /*positions*/) {
  if constexpr (std::is_void_v<Result>) {
    function(machine, decoded<Arguments>(machine, words[Positions])...);
    return 0;
  } else {
    return static_cast<Word>(function(machine, decoded<Arguments>(machine, words[Positions])...));
  }
}

template <typename Result, typename... Arguments>
constexpr auto positions_of(Result (* /*function*/)(RegisterMachine&, Arguments...)) {
  return std::index_sequence_for<Arguments...>{};
}

/// Gives a function with typed arguments the one signature that programs call.
template <typename Lambda>
constexpr Service adapt(Lambda /*function*/) noexcept {
  return [](RegisterMachine& machine, Word a, Word b, Word c, Word d) {
    return invoke(+Lambda{}, machine, {a, b, c, d}, positions_of(+Lambda{}));
  };
}

TeamRuntime& team_runtime(const RegisterMachine& machine) {
  return *machine.runtime->team_runtime;
}

Decisions& decisions(const RegisterMachine& machine) {
  return *machine.runtime->decisions;
}

double rare_draw(expr::Distribution distribution, random::Stream& stream, const Word* parameters) {
  const double first = as_real(parameters[0]);
  const double second = as_real(parameters[1]);
  switch (distribution) {
    case expr::Distribution::arcsine:
      return random::arcsine(stream, first, second);
    case expr::Distribution::beta:
      return random::beta(stream, first, second);
    case expr::Distribution::gamma:
      return random::gamma(stream, first, second);
    case expr::Distribution::poisson:
      return random::poisson(stream, first);
    case expr::Distribution::triangular:
      return random::triangular(stream, first, second, as_real(parameters[2]));
    default:
      return random::weibull(stream, first, second);
  }
}

}  // namespace

const Service should_stop = adapt([](RegisterMachine& machine) {
  return machine.runtime->stop->load(std::memory_order_relaxed);
});

const Service emit_row =
    adapt([](RegisterMachine& machine, double time, const Word* values, std::size_t count) {
      if (const RowSink& rows = *machine.runtime->rows) {
        rows(time, {values, count});
      }
    });

const Service set_contains = adapt([](RegisterMachine&, const Word* set, const Word* element,
                                      Cell width) { return sets::contains(set, element, width); });

const Service set_insert =
    adapt([](RegisterMachine&, Word* set, const Word* element, Cell width, Word capacity) {
      return sets::insert(set, element, width, capacity);
    });

const Service set_remove = adapt([](RegisterMachine&, Word* set, const Word* element, Cell width) {
  sets::remove(set, element, width);
});

const Service take_state =
    adapt([](RegisterMachine& machine) { return machine.runtime->feed->next(machine.memory); });

const Service list_turns =
    adapt([](RegisterMachine& machine) { team_runtime(machine).list_turns(); });

const Service shuffle_turns =
    adapt([](RegisterMachine& machine) { team_runtime(machine).shuffle_turns(); });

const Service send = adapt(
    [](RegisterMachine& machine, Cell sender, const Word* content, std::size_t kind,
       Cell receiver) { return team_runtime(machine).send(sender, content, kind, receiver); });

const Service broadcast =
    adapt([](RegisterMachine& machine, Cell sender, const Word* content, std::size_t kind) {
      return team_runtime(machine).broadcast(sender, content, kind);
    });

const Service receive =
    adapt([](RegisterMachine& machine, Cell receiver, Word* content, std::size_t kind) {
      return team_runtime(machine).receive(receiver, content, kind);
    });

const Service list_peers =
    adapt([](RegisterMachine& machine, Word* list) { team_runtime(machine).list_peers(list); });

const Service is_linked = adapt([](RegisterMachine& machine, Cell receiver) {
  return team_runtime(machine).is_linked(receiver);
});

const Service set_presence = adapt([](RegisterMachine& machine, Cell constituent, bool present) {
  team_runtime(machine).set_presence(constituent, present);
});

const Service set_link =
    adapt([](RegisterMachine& machine, Cell from, Cell to, LinkProperty property, Word value) {
      return team_runtime(machine).set_link(from, to, property, value);
    });

const Service open_draw = adapt([](RegisterMachine& machine, std::size_t point, Word* stream) {
  return decisions(machine).open_draw(point, as_stream(*stream));
});

const Service settle_scalar =
    adapt([](RegisterMachine& machine, std::size_t point, Word* value, Word first, Word second) {
      decisions(machine).settle_scalar(point, value, first, second);
    });

const Service offer_element =
    adapt([](RegisterMachine& machine, std::size_t point, const Word* element, Word position,
             double weight) { decisions(machine).offer(point, element, position, weight); });

const Service settle_element =
    adapt([](RegisterMachine& machine, std::size_t point, Word* element, Word position,
             double total) { decisions(machine).settle_element(point, element, position, total); });

const Service settle_order =
    adapt([](RegisterMachine& machine, Word* turns) { decisions(machine).settle_order(turns); });

const Service send_in_replay = adapt([](RegisterMachine& machine, std::size_t point,
                                        const Word* content, std::size_t kind, Cell receiver) {
  return decisions(machine).send(team_runtime(machine), point, content, kind, receiver);
});

const Service note_read = adapt(
    [](RegisterMachine& machine, std::size_t message) { decisions(machine).note_read(message); });

const Service note_absence = adapt([](RegisterMachine& machine, Cell constituent) {
  decisions(machine).note_absence(constituent);
});

const Service begin_path = adapt([](RegisterMachine& machine, std::size_t goal) {
  machine.runtime->path_evaluators[goal]->begin();
});

const Service note_atoms =
    adapt([](RegisterMachine& machine, std::size_t goal, double time, Word atoms, bool is_jump) {
      machine.runtime->path_evaluators[goal]->note(time, atoms, is_jump);
    });

const Service evaluate_path =
    adapt([](RegisterMachine& machine, std::size_t goal, double known_until) {
      const std::optional<bool> verdict =
          machine.runtime->path_evaluators[goal]->verdict(known_until);
      return verdict ? static_cast<Word>(*verdict) : no_verdict;
    });

const Service mark_paths = adapt([](RegisterMachine& machine) {
  machine.runtime->for_each_path([](PathEvaluator& evaluator) { evaluator.mark(); });
});

const Service rewind_paths = adapt([](RegisterMachine& machine) {
  machine.runtime->for_each_path([](PathEvaluator& evaluator) { evaluator.rewind(); });
});

const Service draw_rare =
    adapt([](RegisterMachine&, expr::Distribution distribution, Word* stream, Word* parameters) {
      const double drawn = rare_draw(distribution, as_stream(*stream), parameters);
      parameters[0] = to_word(drawn);
      return !std::isnan(drawn);
    });

const Service draw_normals =
    adapt([](RegisterMachine&, Word* batch) { normal_batch::draw(batch); });

const Service multiply_add =
    adapt([](RegisterMachine&, double first, double second, double addend, Word* result) {
      *result = to_word(std::fma(first, second, addend));
    });

const Service start_race = adapt([](RegisterMachine& machine) {
  return until_halted([&] { machine.runtime->sojourns->start(); });
});

const Service next_sojourn = adapt([](RegisterMachine& machine) {
  return until_halted([&] { machine.runtime->sojourns->next(); });
});

const Service run_task = adapt([](RegisterMachine& machine, TaskId task) {
  const Race& race = *machine.runtime->race;
  return until_halted([&] { race.scanner().run(task, race.now()); });
});

const Service touch = adapt([](RegisterMachine& machine, Cell first, Cell count) {
  machine.runtime->race->touch(first, count);
});

const Service review_chain = adapt([](RegisterMachine& machine) -> Word {
  if (machine.runtime->stop->load(std::memory_order_relaxed)) {
    return 0;
  }
  const Word steps = machine.memory[cells::steps];
  const auto key = static_cast<std::uint64_t>(machine.memory[cells::run_key]);
  const Word interval = TrapSearch::interval_after(steps);
  return machine.runtime->trap_search->has_revisited(steps, key) ? -interval : interval;
});

const Service is_trapped = adapt([](RegisterMachine& machine, std::size_t goal) {
  return machine.runtime->trap_search->is_trapped(goal, machine.memory[cells::steps]);
});

const Service choose_option =
    adapt([](RegisterMachine& machine, const Word* weights, std::size_t count) {
      return machine.generator->choose({weights, count});
    });

const Service visit_successor =
    adapt([](RegisterMachine& machine, std::size_t alternative, double weight, double total) {
      return machine.generator->visit(alternative, weight, total);
    });

}  // namespace sosie::engine::services
