#pragma once

#include "lts/mu/equations.hpp"

namespace sosie::lts::mu {

/// Why a formula holds, or why it does not.
struct Evidence {
  enum class Kind : std::uint8_t {
    /// It takes a tree, or all of the system.
    none,
    /// The path shows it, and no shorter one does.
    path,
    /// The path, and then the cycle for ever. No path to such a cycle is shorter.
    lasso,
    /// The path leads to a state in which the rest of the formula decides, by more than a path.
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

/// In the initial state.
FormulaResult check(System& system, const Labels& labels, const Equations& equations,
                    const Budget& budget);

}  // namespace sosie::lts::mu
