#pragma once

#include <functional>
#include <set>

#include "formats/common/syntax.hpp"
#include "support/cursor.hpp"

namespace sosie {

/// The places in a model's text that mutation can change, in a form common to all languages. The
/// pointers refer to the reader's syntax tree, so the reader must outlive this. Goals, labels,
/// rewards and types are left out, because they do not affect how a model behaves.
struct MutationSites {
  struct Declared {
    enum class Kind : std::uint8_t { variable, constant, enumerator, group, function };

    Kind kind = Kind::variable;
    Name name;
    /// Its type or signature. A mutant may replace a name by another with the same `kind` and
    /// `sort`.
    std::string sort;
    Span reach;  ///< the scope in which it can be used
    bool is_mutable = false;
  };

  /// A statement that can be deleted, and the text to write in its place.
  struct Effect {
    Span span;
    std::string substitute = {};
  };

  /// A draw, or a call that leads to one. Its random stream depends on its rank: its position among
  /// the calls of the same function within one declaration.
  struct Site {
    const syntax::Expr* call = nullptr;
    std::string owner;  ///< the declaration in which ranks are counted
    int rank = 1;
  };

  /// The expressions that may be mutated.
  std::vector<const syntax::Expr*> values;
  /// The source offsets of the names in `values` that are targets of assignments.
  std::set<std::uint32_t> assigned;
  /// The probabilities or rates of each command that has several outcomes. Rates are also in
  /// `values`, but probabilities are not.
  std::vector<std::vector<const syntax::Expr*>> weights;
  std::vector<Declared> names;
  std::vector<Effect> effects;
  /// The compound assignment operators, such as `+=`.
  std::vector<Span> updates;
  /// The action labels of the commands that synchronise.
  std::vector<Name> actions;
  std::vector<Site> sites;
  bool divides_ints = false;  ///< whether `/` on two ints gives an int
  /// How the language writes an operator such as `==` or `and` at a given place. It is unset if
  /// operators are written as they are.
  std::function<std::string(const std::string& word, const Span& place)> spell;
};

}  // namespace sosie
