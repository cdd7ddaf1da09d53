#pragma once

#include "lts/mu/equations.hpp"

namespace sosie::lts::mu {

/// Why a formula holds, or why it does not.
struct Evidence {
  enum class Kind : std::uint8_t {
    /// No single path shows it; that would take a tree, or the whole system.
    none,
    /// The path shows it, and no shorter one does.
    path,
    /// The path followed by the cycle, repeated for ever, shows it. No path to such a cycle is
    /// shorter.
    lasso,
    /// The path leads to a state from which no single path shows the rest.
    beginning
  };

  Kind kind = Kind::none;
  Trace path = {};
  Trace cycle = {};
};

struct FormulaResult {
  bool holds = false;
  Evidence evidence = {};
};

/// Checks whether the formula holds in the initial state of the system.
FormulaResult check(System& system, const Labels& labels, const Equations& equations,
                    const Budget& budget);

}  // namespace sosie::lts::mu
