// Parses UPPAAL's statistical queries (`Pr`, `E` and `simulate`) by recursive descent, and
// translates them to properties.
//
// Temporal operators are rewritten to until and negation: `<> a` is `true U a`, `[] a` is `!<> !a`,
// and `a R b` is `!(!a U !b)`. A bound on time becomes the window of the formula, and a bound on
// steps or on a cost becomes the property's `Limit`.

#include "formats/uppaal/queries.hpp"

#include <fmt/core.h>

#include "formats/common/path_formulas.hpp"
#include "formats/uppaal/operators.hpp"
#include "formats/uppaal/precedence.hpp"
#include "formats/uppaal/term_parser.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {
namespace {

using syntax::Kind;
using PathKind = PathFormula::Kind;

/// `under` and `control` are also valid names of variables, so the token after them decides.
bool is_about_strategy(const std::vector<Token>& tokens) {
  static const std::set<std::string_view> openings = {
      "strategy", "control_t", "saveStrategy", "loadStrategy", "minE", "maxE", "minPr", "maxPr"};
  static const std::set<std::string_view> infix_words = {"and", "or", "imply", "xor", "U", "R"};
  const Cursor cursor(tokens);
  const bool is_statistical = cursor.sees("Pr") || cursor.sees("simulate") ||
                              (cursor.sees("E") && cursor.sees("[", 1) && !cursor.sees("]", 2));
  const auto names_strategy = [&](const Token& word, const Token& next) {
    if (word.text() == "under") {
      return next.kind == TokenKind::name && !infix_words.contains(next.text());
    }
    return !is_statistical && word.text() == "control" && next.text() == ":";
  };
  return openings.contains(tokens.front().text()) ||
         std::ranges::adjacent_find(tokens, names_strategy) != tokens.end();
}

void refuse_unanswerable(const std::vector<Token>& tokens) {
  const Cursor cursor(tokens);
  const Token& first = tokens.front();
  if (is_about_strategy(tokens)) {
    throw Unanswerable(first.span, "a query about a strategy is not supported");
  }
  const std::set<std::string_view> exhaustive = {"A", "sup", "inf", "bounds", "sat", "Pmax"};
  if (exhaustive.contains(first.text()) || std::ranges::count(tokens, "-->", &Token::text) > 0 ||
      (cursor.sees("E") && (cursor.sees("<", 1) || cursor.sees("]", 2)))) {
    throw Unanswerable(first.span, "an exhaustive query cannot be answered by sampling runs",
                       "`Pr[<=100](<> p)` and `Pr[<=100]([] p)` can");
  }
  if (first.kind == TokenKind::symbol) {
    throw Unanswerable(first.span, "this is no query");
  }
}

bool is_temporal(const syntax::Expr& written) {
  return has_part(written, [](const syntax::Expr& part) { return part.is(Kind::temporal); });
}

PathFormula negated(PathFormula formula) {
  if (formula.condition) {
    return {PathKind::atom, negation_of(std::move(*formula.condition))};
  }
  return formula.kind == PathKind::negation ? std::move(formula.operands[0])
                                            : formula_of(PathKind::negation, std::move(formula));
}

PathFormula until(PathFormula holds, PathFormula target, const Range& window) {
  PathFormula made = formula_of(PathKind::until, std::move(holds), std::move(target));
  made.window = window;
  return made;
}

PathFormula eventually(PathFormula target, const Range& window) {
  return until({PathKind::atom, bool_literal(true, {})}, std::move(target), window);
}

class QueryReader {
 public:
  QueryReader(const std::vector<Token>& tokens, Checker& checker)
      : tokens_(tokens), cursor_(tokens), terms_(cursor_), checker_(checker) {}

  Property run() {
    const Span start = cursor_.peek().span;
    Property query;
    if (cursor_.accept("Pr")) {
      query = probability();
      add_claim(query);
    } else if (cursor_.accept("E")) {
      query = expectation();
    } else if (cursor_.accept("simulate")) {
      query = simulation();
    } else {
      cursor_.fail_expected("a query",
                            "it starts with `Pr`, `E` or `simulate`, as in "
                            "`Pr[<=10](<> P.Done)`");
    }
    query.span = cursor_.since(start);
    query.text = text_of(query.span);
    if (!cursor_.accept("?")) {
      cursor_.accept(";");
    }
    if (!cursor_.at_end()) {
      cursor_.fail_expected("the end of the query");
    }
    return query;
  }

 private:
  [[nodiscard]] std::string text_of(const Span& span) const {
    const auto from = [&](std::uint32_t offset) {
      return std::ranges::lower_bound(tokens_, offset, {},
                                      [](const Token& token) { return token.span.begin; });
    };
    return on_one_line(std::span(from(span.begin), from(span.end)));
  }

  Expr state_value(const syntax::Expr& written) { return checker_.pure(written, "a query"); }

  std::int64_t count(const syntax::Expr& written, std::int64_t least) {
    const Word number = checker_.constant_int(written);
    if (number < least || number > limits::count) {
      throw InputError(written.span, fmt::format("this is {}, but must be from {} to {}", number,
                                                 least, with_commas(limits::count)));
    }
    return number;
  }

  double time(const syntax::Expr& written) {
    const double number = checker_.constant_number(written);
    if (!std::isfinite(number) || number < 0) {
      throw InputError(written.span, fmt::format("a time must be from 0, but this is {}", number));
    }
    return number;
  }

  /// Reads bounds such as `[<=T; N]` into the query, and returns the time window.
  Range bounds(Property& query) {
    Range window{0, infinity};
    cursor_.expect("[");
    if (cursor_.accept("<=")) {
      window.high = time(terms_.expression());
    } else if (cursor_.accept("#")) {
      cursor_.expect("<=");
      query.limit.transitions = count(terms_.expression(), 0);
    } else {
      const syntax::Expr cost = terms_.sum();
      cursor_.expect("<=");
      const syntax::Expr most = terms_.expression();
      query.limit.within = binary_operation("<=", cost.span.through(most.span), state_value(cost),
                                            state_value(most));
    }
    if (cursor_.accept(";")) {
      query.runs = count(terms_.expression(), 1);
    }
    cursor_.expect("]");
    return window;
  }

  PathFormula temporal_formula(const syntax::Expr& written, Range window) {
    const std::vector<syntax::Expr>& operands = written.operands;
    if (const syntax::Expr& bound = operands.back(); bound.is(Kind::bound)) {
      window = {time(bound.operands[0]), time(bound.operands[1])};
      if (window.low > window.high) {
        throw InputError(bound.span, "this window ends before it begins");
      }
    }
    PathFormula first = formula(operands[0]);
    if (written.text == "X") {
      return formula_of(PathKind::next_jump, std::move(first));
    }
    if (written.text == "<>") {
      return eventually(std::move(first), window);
    }
    if (written.text == "[]") {
      return negated(eventually(negated(std::move(first)), window));
    }
    return written.text == "U"
               ? until(std::move(first), formula(operands[1]), window)
               : negated(until(negated(std::move(first)), negated(formula(operands[1])), window));
  }

  PathFormula quantified_formula(const syntax::Expr& written) {
    const syntax::Expr& binder = written.operands[0];
    const PathKind connective =
        written.text == "forall" ? PathKind::conjunction : PathKind::disjunction;
    std::optional<PathFormula> all;
    checker_.for_each_value(binder, [&] {
      PathFormula next = formula(binder.operands[1]);
      all = all ? formula_of(connective, std::move(*all), std::move(next)) : std::move(next);
      require_few_atoms(*all, written.span);
    });
    return std::move(all).value();
  }

  PathFormula formula(const syntax::Expr& written) {
    const std::vector<syntax::Expr>& operands = written.operands;
    if (!is_temporal(written)) {
      return {PathKind::atom, as_truth(state_value(written))};
    }
    if (written.is(Kind::temporal)) {
      return temporal_formula(written, {0, infinity});
    }
    if (written.is(Kind::unary, "not")) {
      return negated(formula(operands[0]));
    }
    if (written.is(Kind::call, "forall") || written.is(Kind::call, "exists")) {
      return quantified_formula(written);
    }
    const bool is_and = written.is(Kind::binary, "and");
    if (!is_and && !written.is(Kind::binary, "or") && !written.is(Kind::binary, "=>")) {
      throw InputError(written.span,
                       "temporal formulas are joined only by `&&`, `||`, `imply` and `!`");
    }
    PathFormula left = formula(operands[0]);
    return formula_of(is_and ? PathKind::conjunction : PathKind::disjunction,
                      written.text == "=>" ? negated(std::move(left)) : std::move(left),
                      formula(operands[1]));
  }

  static void require_few_atoms(const PathFormula& formula, const Span& span) {
    if (atoms_of(formula).size() > limits::conditions_in_nested_goal) {
      throw InputError(span, fmt::format("a nested formula may have at most {} conditions",
                                         limits::conditions_in_nested_goal));
    }
  }

  Property nested_probability() {
    Property query;
    const syntax::Expr whole = terms_.formula(TermParser::Logic::mitl);
    const bool has_threshold = (whole.is(Kind::binary, ">=") || whole.is(Kind::binary, "<=")) &&
                               is_temporal(whole.operands[0]);
    if (has_threshold) {
      query.threshold = threshold(whole.text, whole.operands[1]);
    }
    PathFormula path = formula(has_threshold ? whole.operands[0] : whole);
    require_few_atoms(path, whole.span);
    query.subject = std::move(path);
    return query;
  }

  Property probability() {
    if (!cursor_.sees("[") || cursor_.sees("]", 1)) {
      return nested_probability();
    }
    Property query;
    const Range window = bounds(query);
    cursor_.expect("(");
    const syntax::Expr path = terms_.formula(TermParser::Logic::bounded);
    cursor_.expect(")");
    if (!path.is(Kind::temporal) || path.operands.back().is(Kind::bound) ||
        std::ranges::any_of(path.operands, is_temporal)) {
      throw InputError(path.span, "after a bound comes `<> p`, `[] p` or `p U q`",
                       "windows and nested operators go without one, as in "
                       "`Pr(<>[0,10] ([][0,2] p))`");
    }
    query.subject = temporal_formula(path, window);
    return query;
  }

  Threshold threshold(std::string_view relation, const syntax::Expr& written) {
    static const std::map<std::string_view, Op> relations = {
        {">=", Op::greater_equal}, {">", Op::greater}, {"<=", Op::less_equal}, {"<", Op::less}};
    const double bound = checker_.constant_number(written);
    if (!Range{0, 1}.contains(bound)) {
      throw InputError(written.span,
                       fmt::format("a probability lies between 0 and 1, but this is {}", bound));
    }
    return {relations.at(relation), bound};
  }

  void add_claim(Property& query) {
    const Token& relation = cursor_.peek();
    if (!cursor_.accept(">=") && !cursor_.accept("<=") && !cursor_.accept(">") &&
        !cursor_.accept("<")) {
      return;
    }
    if (!cursor_.accept("Pr")) {
      query.threshold = threshold(relation.text(), terms_.expression());
      return;
    }
    if (!cursor_.sees("[") || cursor_.sees("]", 1)) {
      cursor_.fail_expected("a bound", "only queries such as `Pr[<=10](<> p)` can be compared");
    }
    const Property& rival = query.compared_with.emplace_back(probability());
    query.runs = query.runs ? query.runs : rival.runs;
    query.threshold = {relation.text().starts_with('>') ? Op::greater_equal : Op::less_equal, 0};
  }

  Property expectation() {
    Property query;
    const Range window = bounds(query);
    cursor_.expect("(");
    const bool is_lowest = cursor_.sees("min");
    if (!cursor_.accept("min") && !cursor_.accept("max")) {
      cursor_.fail_expected("`min:` or `max:`");
    }
    cursor_.expect(":");
    Expr value = as_double(state_value(terms_.expression()));
    cursor_.expect(")");
    query.subject = Measure{is_lowest ? Measure::Kind::lowest : Measure::Kind::highest,
                            {{false, "", bool_literal(true, {}), std::move(value)}},
                            window};
    return query;
  }

  Property simulation() {
    Property query;
    query.runs = cursor_.sees("[") ? 1 : count_in_word();
    const Range window = bounds(query);
    Display& display = query.display.emplace();
    cursor_.expect("{");
    do {
      const syntax::Expr item = terms_.expression();
      Expr value = state_value(item);
      display.watches.push_back({text_of(item.span), value.type->is_scalar()
                                                         ? std::move(value)
                                                         : as_number(std::move(value))});
    } while (cursor_.accept(",") && !cursor_.sees("}"));
    cursor_.expect("}");
    PathFormula target{PathKind::atom, bool_literal(false, {})};
    if (cursor_.accept(":")) {
      syntax::Expr filter = terms_.expression();
      display.kept = limits::count;
      if (cursor_.accept(":")) {
        display.kept = count(std::exchange(filter, terms_.expression()), 1);
      }
      target.condition = as_truth(state_value(filter));
    }
    query.subject = eventually(std::move(target), window);
    return query;
  }

  /// Reads the `N` of `simulate N [...]` as a single token, because the expression parser would
  /// take the bracket for an index.
  std::int64_t count_in_word() {
    const Token& word = cursor_.peek();
    if (word.kind != TokenKind::integer && word.kind != TokenKind::name) {
      cursor_.fail_expected("`[`");
    }
    cursor_.take();
    return count(syntax::node(word.kind == TokenKind::name ? Kind::name : Kind::integer,
                              word.text(), word.span),
                 1);
  }

  const std::vector<Token>& tokens_;
  Cursor cursor_;
  TermParser terms_;
  Checker& checker_;
};

}  // namespace

Property read_query(const Span& text, Checker& checker) {
  const std::vector<Token> tokens = tokenize(text, SymbolSet::like_c);
  refuse_unanswerable(tokens);
  checker.begin_query();
  for (const Warning& warning : find_version_dependent_grouping(tokens)) {
    checker.warn(warning);
  }
  return QueryReader(tokens, checker).run();
}

Expr read_watch(const Span& text, Checker& checker) {
  Cursor cursor(tokenize(text, SymbolSet::like_c));
  const syntax::Expr written = TermParser(cursor).expression();
  if (!cursor.at_end()) {
    cursor.fail_expected("the end of the expression");
  }
  checker.begin_query();
  return checker.pure(written, "a watched value");
}

}  // namespace sosie::uppaal
