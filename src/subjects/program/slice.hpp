#pragma once

#include "subjects/model/loaded_model.hpp"
#include "subjects/program/slicing/listing.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct ProgramSliceOptions {
  std::vector<std::string> variables = {};
  std::optional<std::string> output = {};
  /// The fixed runs on which each version is compared with the original.
  std::int64_t runs = 200;
  std::optional<double> until = {};
  std::int64_t fresh_runs = 1000;
  /// The most lines that are dropped in one step.
  std::int64_t window = 3;
};

struct ProgramSliceReport {
  std::string model;
  /// The folder, and the model in it.
  std::optional<std::string> output;
  std::optional<std::string> sliced_model = {};
  std::uint64_t seed = 0;
  Settings settings = {};
  std::string criterion = {};
  /// Empty if a run of the original has failed.
  std::vector<slicing::Listing> sources = {};
  /// Lines of code, in all sources.
  std::int64_t lines_before = 0;
  std::int64_t lines_after = 0;
  std::int64_t trials = 0;
  std::int64_t fixed_runs = 0;
  std::int64_t fresh_runs = 0;
  std::int64_t escapes = 0;
  double doubt = 0;  ///< as in `SliceRecord`
  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  std::optional<FailedRun> failure = {};
  Timing timing = {};
};

/// Slices the sources of a program model, and writes the folder of the slice. Throws `InputError`
/// on wrong input, and `Interrupted`.
ProgramSliceReport slice_program(const ModelOptions& model, const ProgramSliceOptions& options,
                                 const Execution& execution,
                                 const std::function<void(const Progress&)>& progress = {});

}  // namespace sosie::subjects
