// A recursive-descent parser for PRISM's model and property files. It also notes the span of each
// part that a slice can remove. A stored property is only split off as a list of tokens here, and
// is parsed when it is asked for.

#include "formats/prism/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace sosie::prism {
namespace {

class Parser {
 public:
  Parser(const Source& source, File& file)
      : cursor_(source), expressions_(cursor_, dialect()), file_(file) {}

  void model() {
    file_.start = cursor_.peek().span;
    while (!cursor_.at_end()) {
      if (!shared_declaration()) {
        model_declaration();
      }
    }
  }

  void properties() {
    while (!cursor_.at_end()) {
      if (!cursor_.accept(";") && !query_label() && !shared_declaration()) {
        stored_property();
      }
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view what) const {
    throw InputError(cursor_.peek().span, fmt::format("{} is not supported", what),
                     "Sosie reads dtmc and ctmc models");
  }

  /// Notes the text from `start` to the current position as one part.
  Part& note_part(Part::Kind kind, const Span& start, std::string_view name = "") {
    return file_.parts.emplace_back(Part{kind, cursor_.since(start), std::string(name)});
  }

  /// Parses a constant, formula or label, which both kinds of file may hold. Returns false if none
  /// is next.
  bool shared_declaration() {
    const Span start = cursor_.peek().span;
    const std::string_view name = cursor_.peek(1).text();
    if (cursor_.sees("const") || cursor_.sees("rate") || cursor_.sees("prob")) {
      constant();
      note_part(Part::Kind::constant, start, file_.constants.back().name.text);
    } else if (cursor_.accept("formula")) {
      file_.formulas.push_back(definition(cursor_.expect_name("the formula's name")));
      note_part(Part::Kind::formula, start, name);
    } else if (cursor_.accept("label")) {
      file_.labels.push_back(definition(cursor_.expect_quoted("the label's name")));
      note_part(Part::Kind::label, start, name);
    } else {
      return false;
    }
    return true;
  }

  void model_declaration() {
    static const std::set<std::string_view> types = {
        "dtmc", "probabilistic", "ctmc", "stochastic", "mdp", "nondeterministic"};
    static const std::set<std::string_view> other_types = {"pta", "pomdp", "popta", "ma",   "smg",
                                                           "csg", "tptg",  "lts",   "ctmdp"};
    const Span start = cursor_.peek().span;
    const std::string_view word = start.text();
    if (other_types.contains(word)) {
      refuse(fmt::format("the model type `{}`", word));
    }
    if (word == "observables" || word == "observable" || word == "player") {
      refuse(fmt::format("`{}`", word));
    }
    if (types.contains(word)) {
      if (file_.type) {
        throw InputError(cursor_.peek().span, "the model's type is given twice");
      }
      file_.type = cursor_.expect_name("the model's type");
    } else if (cursor_.accept("global")) {
      file_.globals.push_back(variable(start));
    } else if (cursor_.accept("module")) {
      module();
      note_part(Part::Kind::module, start, file_.modules.back().name.text);
    } else if (cursor_.sees("rewards")) {
      rewards();
      note_part(Part::Kind::rewards, start, file_.rewards.back().name.text);
    } else if (cursor_.sees("init")) {
      initial_states();
      note_part(Part::Kind::frame, start);
    } else if (cursor_.accept("system")) {
      composition();
      note_part(Part::Kind::frame, start);
    } else {
      cursor_.fail_expected("a declaration such as `dtmc`, `const`, `module` or `rewards`",
                            suggest(word, {"dtmc", "ctmc", "const", "formula", "label", "global",
                                           "module", "rewards"}));
    }
  }

  void constant() {
    const bool is_old_style = cursor_.take().text() != "const";
    TypeRef type = is_old_style ? real_type() : int_type();
    if (!is_old_style && cursor_.sees_name(1)) {
      if (cursor_.accept("double")) {
        type = real_type();
      } else if (cursor_.accept("bool")) {
        type = bool_type();
      } else if (!cursor_.accept("int") && !cursor_.peek(1).starts_line) {
        cursor_.fail_expected("`int`, `double` or `bool`");
      }
    }
    ConstantSyntax made{cursor_.expect_name("the constant's name"), type, {}};
    if (cursor_.accept("=")) {
      made.value = expressions_.expression();
    }
    cursor_.expect(";");
    file_.constants.push_back(std::move(made));
  }

  Definition definition(Name name) {
    cursor_.expect("=");
    Definition made{std::move(name), expressions_.expression()};
    cursor_.expect(";");
    return made;
  }

  VariableSyntax variable(const Span& start) {
    VariableSyntax made{cursor_.expect_name("a variable's name"), int_type(), {}, {}};
    cursor_.expect(":");
    if (cursor_.sees("clock")) {
      refuse("a `clock` variable");
    }
    if (cursor_.accept("bool")) {
      made.type = bool_type();
    } else if (cursor_.accept("[")) {
      made.bounds.push_back(expressions_.expression());
      cursor_.expect("..");
      made.bounds.push_back(expressions_.expression());
      cursor_.expect("]");
    } else if (!cursor_.accept("int")) {
      cursor_.fail_expected("a range such as `[0..9]`, `bool` or `int`");
    }
    if (cursor_.accept("init")) {
      made.initial = expressions_.expression();
    }
    cursor_.expect(";");
    note_part(Part::Kind::variable, start, made.name.text);
    return made;
  }

  void module() {
    ModuleSyntax made{cursor_.expect_name("the module's name"), {}, {}, {}, {}};
    if (cursor_.accept("=")) {
      renaming(made);
    }
    while (!cursor_.accept("endmodule")) {
      if (!made.original && cursor_.sees("[")) {
        made.commands.push_back(command());
      } else if (!made.original && cursor_.sees_name() && cursor_.sees(":", 1)) {
        made.variables.push_back(variable(cursor_.peek().span));
      } else if (cursor_.sees("invariant")) {
        refuse("an `invariant`");
      } else {
        cursor_.fail_expected(made.original ? "`endmodule`"
                                            : "a variable, a command or `endmodule`");
      }
    }
    file_.modules.push_back(std::move(made));
  }

  void renaming(ModuleSyntax& copy) {
    copy.original = cursor_.expect_name("the name of the module to copy");
    cursor_.expect("[");
    do {
      Name from = cursor_.expect_name("a name to replace");
      cursor_.expect("=");
      copy.renames.push_back({std::move(from), cursor_.expect_name("the new name")});
      note_part(Part::Kind::frame, copy.renames.back().from.span).list = 0;
    } while (cursor_.accept(","));
    cursor_.expect("]");
  }

  Name action() {
    Name name{"", cursor_.take().span};
    if (cursor_.sees_name()) {
      name = cursor_.expect_name("an action");
    }
    cursor_.expect("]");
    return name;
  }

  CommandSyntax command() {
    const Span start = cursor_.peek().span;
    CommandSyntax made{action().text, expressions_.expression(), {}, start};
    cursor_.expect("->");
    const Span branches = cursor_.peek().span;
    if (sees_update()) {
      made.branches.push_back({{}, update()});
    } else {
      do {
        if (cursor_.sees("[")) {
          refuse("an interval of probabilities");
        }
        syntax::Expr weight = expressions_.expression();
        if (!cursor_.accept(":")) {
          cursor_.fail_expected("`:` after a probability or rate",
                                "an update is written with a prime, as in `(x'=x+1)`");
        }
        made.branches.push_back({std::move(weight), update()});
      } while (cursor_.accept("+"));
      made.weights = cursor_.since(branches);
      note_part(Part::Kind::frame, branches).substitute = "true";
    }
    cursor_.expect(";");
    made.span = note_part(Part::Kind::statement, start).span;
    return made;
  }

  [[nodiscard]] bool sees_update() const {
    return (cursor_.sees("true") && !cursor_.sees("?", 1)) ||
           (cursor_.sees("(") && cursor_.sees("'", 2));
  }

  std::vector<AssignmentSyntax> update() {
    std::vector<AssignmentSyntax> assignments;
    if (cursor_.accept("true")) {
      return assignments;
    }
    do {
      const Span start = cursor_.peek().span;
      cursor_.expect("(");
      Name variable = cursor_.expect_name("a variable");
      cursor_.expect("'");
      cursor_.expect("=");
      syntax::Expr value = expressions_.expression();
      cursor_.expect(")");
      assignments.push_back({std::move(variable), std::move(value), cursor_.since(start)});
      note_part(Part::Kind::statement, start).list = 0;
    } while (cursor_.accept("&"));
    note_part(Part::Kind::frame, assignments.front().span).substitute = "true";
    return assignments;
  }

  void rewards() {
    RewardsSyntax made{{"", cursor_.take().span}, {}};
    if (cursor_.peek().kind == TokenKind::quoted) {
      made.name = cursor_.expect_quoted("the reward's name");
    }
    while (!cursor_.accept("endrewards")) {
      const Span start = cursor_.peek().span;
      std::optional<Name> on_action = cursor_.sees("[") ? std::optional(action()) : std::nullopt;
      syntax::Expr guard = expressions_.expression();
      cursor_.expect(":");
      made.items.push_back({std::move(on_action), std::move(guard), expressions_.expression()});
      cursor_.expect(";");
      made.items.back().span = note_part(Part::Kind::frame, start).span;
    }
    file_.rewards.push_back(std::move(made));
  }

  void initial_states() {
    const Span keyword = cursor_.take().span;
    if (file_.initial_states) {
      throw InputError(keyword, "there is already an `init ... endinit` block");
    }
    file_.initial_states = expressions_.expression();
    cursor_.expect("endinit");
    note_initial_terms(*file_.initial_states);
  }

  void note_initial_terms(const syntax::Expr& condition) {
    // The span of a term in parentheses is wider than those of its operands.
    if (condition.is(syntax::Kind::binary, "and") &&
        condition.span.end == condition.operands[1].span.end) {
      note_initial_terms(condition.operands[0]);
      note_initial_terms(condition.operands[1]);
      return;
    }
    file_.initial_terms.push_back(condition.span);
    file_.parts.push_back({.kind = Part::Kind::frame, .span = condition.span, .list = 0});
  }

  /// Parses `system ... endsystem`. Only the default composition, all modules joined by `||`, is
  /// supported.
  void composition() {
    while (!cursor_.accept("endsystem")) {
      if (cursor_.sees_name()) {
        file_.composed.push_back(cursor_.expect_name("a module"));
      } else if (!cursor_.accept("||") && !cursor_.accept("(") && !cursor_.accept(")")) {
        throw InputError(cursor_.peek().span,
                         "`system ... endsystem` with any operator but `||` is not supported",
                         "rename actions so that modules synchronise on the names they share");
      }
    }
  }

  bool query_label() {
    if (!cursor_.sees("label")) {
      return false;
    }
    // A label contains `[` only if it holds a query such as `P>0 [ ... ]`. A `[` on a later line is
    // taken to mean that the label lacks its semicolon.
    for (std::size_t ahead = 1; !cursor_.sees("[", ahead); ++ahead) {
      if (cursor_.sees(";", ahead) || cursor_.peek(ahead).starts_line) {
        return false;
      }
    }
    cursor_.take();
    file_.query_labels.insert(cursor_.expect_quoted("the label's name").text);
    while (!cursor_.at_end() && !cursor_.sees(";")) {
      cursor_.take();
    }
    return true;
  }

  void stored_property() {
    StoredProperty made;
    if (cursor_.peek().kind == TokenKind::quoted && cursor_.sees(":", 1)) {
      const Name name = cursor_.expect_quoted("the property's name");
      if (!property_names_.insert(name.text).second) {
        throw InputError(name.span, fmt::format("there is already a property \"{}\"", name.text));
      }
      made.name = name.text;
      cursor_.take();
    }
    if (cursor_.at_end()) {
      cursor_.fail_expected("a property");
    }
    int depth = 0;
    do {
      const std::string_view text = made.tokens.emplace_back(cursor_.take()).text();
      depth += text == "[" || text == "(" || text == "{" ? 1 : 0;
      depth -= text == "]" || text == ")" || text == "}" ? 1 : 0;
    } while (!cursor_.at_end() && !cursor_.sees(";") &&
             (depth > 0 || !starts_next_property(made.tokens.back())));
    file_.properties.push_back(std::move(made));
  }

  /// Semicolons are optional, so a property also ends where one operand directly follows another.
  [[nodiscard]] bool starts_next_property(const Token& last) const {
    const Token& next = cursor_.peek();
    const bool ends_operand =
        last.kind != TokenKind::symbol || last.text() == "]" || last.text() == ")";
    const bool starts_operand =
        next.kind != TokenKind::symbol || next.text() == "!" || next.text() == "(";
    return ends_operand && starts_operand && (next.starts_line || last.text() == "]");
  }

  Cursor cursor_;
  ExpressionParser expressions_;
  File& file_;
  std::set<std::string> property_names_;
};

}  // namespace

const Dialect& dialect() {
  using enum Precedence;
  static const Dialect prism{.operators = {{"=>", "=>", implication},
                                           {"<=>", "<=>", equivalence},
                                           {"|", "or", disjunction},
                                           {"&", "and", conjunction},
                                           {"=", "==", equality},
                                           {"!=", "!=", equality},
                                           {"<", "<", relation},
                                           {"<=", "<=", relation},
                                           {">", ">", relation},
                                           {">=", ">=", relation},
                                           {"+", "+", sum},
                                           {"-", "-", sum},
                                           {"*", "*", product},
                                           {"/", "/", product},
                                           {"^", "^", power}},
                             .negations = {"!"},
                             .foreign = {{"==", "write `=`"},
                                         {"&&", "write `&`"},
                                         {"||", "write `|`"},
                                         {"%", "write `mod(a, b)`"}},
                             .has_structures = false,
                             .sign_binds_tightest = true};
  return prism;
}

File parse_model(const Source& source) {
  File file;
  Parser(source, file).model();
  return file;
}

void parse_property_file(const Source& source, File& file) {
  Parser(source, file).properties();
}

}  // namespace sosie::prism
