#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "formats/common/syntax.hpp"
#include "model/network.hpp"
#include "support/cursor.hpp"

/// An UPPAAL file as written. Beside the usual expressions it has these:
/// - `binary` for assignments, `unary` for `++`, `post++`, `--`, `post--` and `'`;
/// - `bound` for the types `int[a, b]` and `scalar[n]`, where an index or a domain is meant;
/// - `binder` with one domain for a `select`; a quantifier is a `call` of one with its body too;
/// - `list` for an initialiser in braces;
/// - `temporal` for `<>`, `[]`, `U`, `R` and `X`, whose last operand may be a `bound`.
namespace sosie::uppaal {

using Expressions = std::vector<syntax::Expr>;

struct Declaration;
struct Statement;

struct TypeSyntax {
  Name name;  ///< a keyword, or the name of a typedef
  bool is_const = false;
  bool is_urgent = false;
  bool is_broadcast = false;
  std::optional<syntax::Expr> range = {};
  std::vector<Declaration> fields;
};

struct Declarator {
  Name name;
  Span span;
  bool is_reference = false;
  Expressions dimensions = {};
  /// The initial value, or for an instance the call of its template.
  std::optional<syntax::Expr> initial = {};
};

struct Declaration {
  enum class Kind : std::uint8_t { variables, types, function, instance, priorities, hook };

  Kind kind = Kind::variables;
  Span span;
  // These members have no default initialisers, because those would need `Statement` to be a
  // complete type.
  TypeSyntax type;
  std::vector<Declarator> names;
  std::vector<Declaration> parameters;
  std::vector<Statement> body;
  /// For `chan priority`, the channels and `default` at each level, from the lowest priority up.
  std::vector<Expressions> levels = {};
  /// The updates of a hook, whose name is `before_update` or `after_update`.
  Expressions updates = {};
};

struct Statement {
  enum class Kind : std::uint8_t {
    expression,
    declaration,
    block,
    branch,
    while_loop,
    do_loop,
    for_loop,
    range_loop,  ///< its value is a binder
    leave,
    break_loop,
    continue_loop,
    assertion,
  };

  Kind kind = Kind::block;
  Span span;
  /// The statement's expressions, such as its condition or the value that it returns.
  Expressions values = {};
  Expressions before = {};  ///< the initialisation of a `for` loop
  /// The step of a `for` loop.
  Expressions between = {};
  std::vector<Statement> body = {};
  std::vector<Declaration> declared = {};
};

/// The expressions of a label, and its element.
struct Label {
  Expressions items = {};
  Span element = {};
};

struct LocationSyntax {
  std::string id;
  std::optional<Name> name;
  Span span;  ///< its name, or its XML tag if it has no name
  bool is_branchpoint = false;
  Location::Kind kind = Location::Kind::ordinary;
  Label invariant = {};  ///< its conjuncts
  Label rate = {};       ///< the exponential rate: one expression, or the two of `r : q`
  /// Its index in the model, where branchpoints are not counted.
  std::size_t position = 0;
  /// The indices of the edges that leave it.
  std::vector<std::size_t> outgoing = {};

  [[nodiscard]] const std::string& title() const { return name ? name->text : id; }
};

struct EdgeSyntax {
  Span element;
  Span span;  ///< the name in its XML tag
  std::size_t source = 0;
  std::size_t target = 0;
  Label selects = {};
  Label guard = {};
  Label channel = {};
  Span synchronisation = {};  ///< the channel together with its `!` or `?`
  Label update = {};
  Label weight = {};
};

struct TemplateSyntax {
  Name name;
  Span element;
  std::vector<Declaration> parameters = {};
  std::vector<Declaration> declarations = {};
  std::vector<LocationSyntax> locations = {};
  std::vector<EdgeSyntax> edges = {};
  std::size_t initial = 0;

  /// Describes an edge for a message, as "the edge from `A` to `B`".
  [[nodiscard]] std::string title_of(const EdgeSyntax& edge) const {
    return "the edge from `" + locations[edge.source].title() + "` to `" +
           locations[edge.target].title() + "`";
  }
};

struct Listed {
  Name name;
  int priority = 0;
};

struct SystemSyntax {
  std::vector<Declaration> declarations;
  std::vector<Listed> listed;
  /// The text that does not affect a run: live sequence charts, their instances, progress measures
  /// and Gantt charts.
  std::vector<Span> ignored;
  Span list = {};  ///< from `system` to `;`
};

struct StoredQuery {
  Span element;
  Span formula;  ///< has no source if the formula is empty
};

/// A place to add text. The span is replaced by `opening`, the text and `closing`.
struct Slot {
  Span span;
  std::string opening = {};
  std::string closing = {};
};

/// Something that is valid, but may not mean what its author thinks.
struct Warning {
  Span span;
  std::string text;
};

struct Document {
  std::vector<Declaration> declarations;
  std::vector<TemplateSyntax> templates;
  SystemSyntax system;
  std::vector<StoredQuery> queries;
  Slot first_declaration;
  Slot last_query;
  std::vector<Warning> warnings;
};

/// Whether this expression or one within it passes the test.
template <typename Test>
bool has_part(const syntax::Expr& written, const Test& test) {
  return test(written) || std::ranges::any_of(written.operands, [&](const syntax::Expr& operand) {
           return has_part(operand, test);
         });
}

inline bool has_rate(const syntax::Expr& written) {
  return has_part(written,
                  [](const syntax::Expr& part) { return part.is(syntax::Kind::unary, "'"); });
}

/// Runs `work`. If it throws `InputError`, adds a note from `describe` that says where in the model
/// the error is.
template <typename Describe, typename Work>
auto within(const Describe& describe, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw error.with_note("this is in " + describe());
  }
}

}  // namespace sosie::uppaal
