#pragma once

#include "subjects/system/systems.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct Size {
  std::size_t states = 0;
  std::size_t transitions = 0;

  static Size of(const lts::Graph& graph) { return {graph.size(), graph.transitions().size()}; }
};

/// The result of a command that makes one system from others.
struct SystemReport {
  struct Merging {
    std::vector<std::string> tests;
    /// The size of the tests once their common beginnings are shared.
    Size shared;
    /// The tests of which each trace is also that of another.
    std::vector<std::string> redundant;
    /// Those that begin with the steps that were asked for, and those that have them anywhere.
    std::optional<std::vector<std::string>> with_trace = {};
    std::optional<std::vector<std::string>> with_steps = {};
  };

  std::string subject;
  std::optional<std::string> output;
  /// What was done, such as `reduced by strong bisimulation`.
  std::string deed;
  Size before = {};
  lts::Graph result = {};
  std::shared_ptr<const lts::Labels> labels = {};
  std::optional<Merging> merging = {};
  std::vector<Diagnostic> warnings = {};
  Timing timing = {};
};

/// These write the output, if there is one, and throw `InputError`.
SystemReport merge_tests(const LtsOptions& options, const std::atomic<bool>& interrupt);
/// Without an equivalence, it only changes the labels and the format.
SystemReport reduce_system(const LtsOptions& options, const std::atomic<bool>& interrupt);

/// Its name in a report, such as `strong bisimulation`.
std::string describe(lts::Equivalence equivalence);

}  // namespace sosie::subjects
