#pragma once

#include "subjects/system/systems.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// The answer to a question about systems.
struct AnswerReport {
  /// The answer in one line, such as `p1.mcl holds in alarm.aut`.
  std::string summary;
  bool holds = false;
  /// `none`, `path`, `lasso`, `beginning`, `trace` or `choice`.
  std::string evidence = "none";
  /// What the witness shows, or why there is none.
  std::string explanation = {};
  std::vector<std::string> witness = {};
  /// From here on, the witness repeats.
  std::optional<std::size_t> cycle_start = {};
  /// The tests that have the witness, if there are any to ask.
  std::optional<std::vector<std::string>> tests = {};
  std::string formula = {};
  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  Timing timing = {};
};

/// These throw `InputError`.
AnswerReport check_formula(const LtsOptions& options, const std::atomic<bool>& interrupt);
AnswerReport compare_systems(const LtsOptions& options, const std::atomic<bool>& interrupt);

}  // namespace sosie::subjects
