#pragma once

#include <functional>
#include <set>

#include "formats/common/syntax.hpp"
#include "support/cursor.hpp"

namespace sosie {

/// What mutation needs to know of a model's text, in any language. It points into the reader.
/// Goals, labels, rewards and types are left out: they say what is asked, and not what happens.
struct MutationSites {
  struct Declared {
    enum class Kind : std::uint8_t { variable, constant, enumerator, group, function };

    Kind kind = Kind::variable;
    Name name;
    /// Its type or signature. Names of one kind and sort can stand for each other.
    std::string sort;
    Span reach;  ///< where it can be used
    bool is_mutable = false;
  };

  /// A statement that only has an effect, and what is written where it is deleted.
  struct Effect {
    Span span;
    std::string stand_in = {};
  };

  /// A draw, or a call that leads to one, whose random stream depends on its rank.
  struct Site {
    const syntax::Expr* call = nullptr;
    std::string owner;  ///< the declaration in which ranks are counted
    int rank = 1;
  };

  std::vector<const syntax::Expr*> values;
  /// The names in `values` that are assigned to, by their offsets.
  std::set<std::uint32_t> assigned;
  /// For commands with several outcomes, their probabilities or rates. Only rates are `values` too.
  std::vector<std::vector<const syntax::Expr*>> weights;
  std::vector<Declared> names;
  std::vector<Effect> effects;
  /// Operators such as `+=`.
  std::vector<Span> updates;
  /// Those of commands that synchronise.
  std::vector<Name> actions;
  std::vector<Site> sites;
  bool divides_ints = false;  ///< to an int
  /// How a word such as `==` or `and` is written at this place, if not just so.
  std::function<std::string(const std::string& word, const Span& place)> spell;
};

}  // namespace sosie
