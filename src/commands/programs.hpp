#pragma once

#include "commands/loaded_model.hpp"
#include "support/diagnostic.hpp"

/// What commands do for a program model and for no other.
namespace sosie::commands {

/// The same observation, but that it watches each single value that its goals and watches may read.
engine::Observation with_all_slots_watched(LoadedModel& subject, engine::Observation observation);

/// What the first runs of a program show about its use of seeds.
struct SeedTrial {
  bool repeats_runs = true;
  /// If not, they may yet differ in rare runs, or in variables that the job does not read.
  bool runs_differ = true;
};

/// Builds the program, and warns unless it repeats a run for a seed. It does nothing for another
/// model. Throws `InputError` and `Interrupted`.
SeedTrial prepare_program(LoadedModel& subject, const engine::Observation& observation,
                          Request request, const std::atomic<bool>* interrupt,
                          std::vector<Diagnostic>& warnings);

/// Whether the first runs of a program differ in any variable that its file declares.
bool does_any_variable_vary(LoadedModel& subject, const std::vector<Property>& goals,
                            Request request, const std::atomic<bool>* interrupt);

/// For a program that has given one run for every seed.
Diagnostic warning_on_unused_seed(const LoadedModel& subject);

}  // namespace sosie::commands
