// A recursive-descent parser for version 3 of MCL, CADP's language for the regular alternation-free
// mu-calculus. Macros and libraries are expanded beforehand (mcl_tokens.cpp). Action formulas and
// state formulas have the same Boolean connectives, so one function parses them for both.

#include "formats/lts/mcl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "formats/lts/mcl_tokens.hpp"
#include "support/cursor.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::formats {
namespace {

using lts::mu::Formula;
using Kind = Formula::Kind;

struct Connective {
  std::string_view word;
  Kind kind;
};

/// The binary connectives, from the lowest precedence to the highest.
constexpr std::array<Connective, 4> connectives = {{{"equ", Kind::equivalence},
                                                    {"implies", Kind::implication},
                                                    {"or", Kind::disjunction},
                                                    {"and", Kind::conjunction}}};

constexpr std::string_view special_in_patterns = ".*[^$\\";

std::string as_pattern(const std::string& label) {
  std::string pattern;
  for (const char letter : label) {
    if (special_in_patterns.find(letter) != std::string_view::npos) {
      pattern += '\\';
    }
    pattern += letter;
  }
  return pattern;
}

/// Removes the quotation marks. The only escape is a backslash before the quotation mark itself.
std::string unquoted(std::string_view text) {
  const char mark = text.front();
  return replace_all(text.substr(1, text.size() - 2), std::string{'\\', mark}, std::string{mark});
}

class MclParser {
 public:
  MclParser(const Source& source, std::vector<Diagnostic>& warnings)
      : in_(mcl_tokens(source, libraries_)), warnings_(warnings) {}

  Formula run() {
    Formula formula = on_states();
    if (!in_.at_end()) {
      in_.fail_expected("the end of the formula");
    }
    return formula;
  }

 private:
  using Operand = Formula (MclParser::*)();

  template <typename... Operands>
  [[nodiscard]] Formula made(Kind kind, const Span& first, Operands... operands) const {
    Formula formula{kind, in_.since(first)};
    (formula.operands.push_back(std::move(operands)), ...);
    return formula;
  }

  template <typename Next>
  Formula chain(std::string_view word, Kind kind, const Next& next) {
    const Span first = in_.peek().span;
    Formula formula = next();
    if (!in_.sees(word)) {
      return formula;
    }
    formula = made(kind, first, std::move(formula));
    while (in_.sees(word)) {
      if (formula.operands.size() == 2 &&
          (kind == Kind::implication || kind == Kind::equivalence)) {
        // These take two operands, and group from the left.
        count_regrouping();
        formula.span = in_.since(first);
        formula = made(kind, first, std::move(formula));
      }
      in_.take();
      formula.operands.push_back(next());
    }
    formula.span = in_.since(first);
    return formula;
  }

  /// Limits chains of `implies` and `equ`, since each further operand deepens the formula, on which
  /// later stages recurse.
  void count_regrouping() {
    if (++regroupings_ > limits::expanded_depth) {
      throw InputError(
          in_.peek().span,
          fmt::format("a formula may have at most {} `implies` and `equ` that continue a chain",
                      with_commas(limits::expanded_depth)));
    }
  }

  Formula connected(Operand operand, std::size_t level = 0) {
    if (level == connectives.size()) {
      return (this->*operand)();
    }
    const auto [word, kind] = connectives.at(level);
    Formula formula = chain(word, kind, [&] { return connected(operand, level + 1); });
    for (const Formula* part = &formula; part->kind == kind; part = part->operands.data()) {
      require_actions_in(*part);
    }
    return formula;
  }

  static void require_actions_in(const Formula& formula) {
    const auto found = std::ranges::find_if(formula.operands, &Formula::is_on_sequences);
    if (found != formula.operands.end()) {
      throw InputError(
          found->span,
          "`not`, `and`, `or`, `implies` and `equ` work on single actions, and this is a sequence",
          "`|` chooses between sequences");
    }
  }

  std::optional<Formula> constant() {
    const std::string word = lower_case(in_.peek().text());
    // Keywords are in lower case, so `TRUE` may be a variable.
    if ((word != "true" && word != "false") || std::ranges::count(bound_, in_.peek().text()) > 0) {
      return std::nullopt;
    }
    return Formula{word == "true" ? Kind::truth : Kind::falsity, in_.take().span};
  }

  /// Reads strings and patterns that are joined by `#`. If any of them is a pattern, so is the
  /// result.
  Formula quotations() {
    const Span first = in_.peek().span;
    std::string label;
    std::string pattern;
    bool has_pattern = false;
    do {
      if (in_.peek().kind != TokenKind::quoted) {
        in_.fail_expected("a label or a pattern after `#`");
      }
      const std::string_view written = in_.take().text();
      const bool is_pattern = written.starts_with('\'');
      has_pattern |= is_pattern;
      label += unquoted(written);
      pattern += is_pattern ? unquoted(written) : as_pattern(unquoted(written));
    } while (in_.accept("#"));
    const Span span = in_.since(first);
    if (!has_pattern) {
      return {Kind::label, span, {}, label};
    }
    if (pattern != label) {
      warnings_.push_back(located(
          span, fmt::format("a label that is joined to a pattern matches only itself, so this is "
                            "read as '{}'",
                            pattern)));
    }
    return {Kind::pattern, span, {}, pattern, lts::Pattern(pattern, span)};
  }

  void refuse_unknown_constructs() const {
    if (in_.sees("{")) {
      throw InputError(in_.peek().span,
                       "an action pattern in braces belongs to MCL 4, and Sosie reads MCL 3",
                       "write the label in \"...\", or a pattern in '...'");
    }
    if (in_.sees_name() && in_.sees("(", 1)) {
      throw InputError(in_.peek().span, fmt::format("no macro `{}` has been defined before this",
                                                    in_.peek().text()));
    }
  }

  Formula simple_action() {
    const Span first = in_.peek().span;
    const DepthGuard guard = in_.nest();
    if (in_.accept("not")) {
      Formula negated = made(Kind::negation, first, simple_action());
      require_actions_in(negated);
      return negated;
    }
    if (in_.accept("(")) {
      Formula inner = on_sequences();
      in_.expect(")");
      return inner;
    }
    if (in_.accept("nil")) {
      return made(Kind::nil, first);
    }
    if (in_.peek().kind == TokenKind::quoted) {
      return quotations();
    }
    if (std::optional<Formula> truth = constant()) {
      return std::move(*truth);
    }
    refuse_unknown_constructs();
    in_.fail_expected("an action",
                      in_.sees_name() ? "a label stands in \"...\", and a pattern in '...'" : "");
  }

  /// Several repetition operators in a row are combined into one: `a+?` is `a*`.
  Formula repetition() {
    static const std::map<std::string_view, Kind> signs = {
        {"?", Kind::option}, {"*", Kind::star}, {"+", Kind::plus}};
    const Span first = in_.peek().span;
    Formula repeated = connected(&MclParser::simple_action);
    std::optional<Kind> kind;
    while (signs.contains(in_.peek().text())) {
      const Kind next = signs.at(in_.take().text());
      kind = kind.value_or(next) == next ? next : Kind::star;
    }
    return kind ? made(*kind, first, std::move(repeated)) : repeated;
  }

  Formula on_sequences() {
    return chain("|", Kind::choice,
                 [&] { return chain(".", Kind::sequence, [&] { return repetition(); }); });
  }

  Formula modality(bool is_box) {
    const Span first = in_.take().span;
    Formula sequences = on_sequences();
    in_.expect(is_box ? "]" : ">");
    if (in_.accept(is_box ? "-|" : "@")) {
      Formula loop = made(Kind::loop, first, std::move(sequences));
      return is_box ? made(Kind::negation, first, std::move(loop)) : loop;
    }
    Formula rest = simple_state();
    return made(is_box ? Kind::box : Kind::diamond, first, std::move(sequences), std::move(rest));
  }

  Formula fixed_point() {
    const Token word = in_.take();
    const Name variable = variable_name("a variable");
    const Span head = in_.since(word.span);
    in_.expect(".");
    Formula formula{word.text() == "mu" ? Kind::least : Kind::greatest, head, {}, variable.text};
    // A fixed point binds as tightly as `not`, whereas in textbooks it extends as far as it can.
    const bool is_bracketed = in_.sees("(");
    bound_.push_back(variable.text);
    formula.operands.push_back(simple_state());
    bound_.pop_back();
    if (!is_bracketed &&
        std::ranges::count(connectives, in_.peek().text(), &Connective::word) > 0) {
      warnings_.push_back(located(
          in_.peek().span,
          fmt::format(
              "`{0} {1} .` ends before this `{2}`; to include it, write `{0} {1} . (F {2} G)`",
              word.text(), variable.text, in_.peek().text())));
    }
    return formula;
  }

  Name variable_name(std::string_view expected) {
    static const std::set<std::string_view> keywords = {"and", "or", "implies", "equ",  "not",
                                                        "nil", "mu", "nu",      "true", "false"};
    if (keywords.contains(in_.peek().text()) || !in_.sees_name()) {
      in_.fail_expected(expected, in_.peek().kind == TokenKind::quoted
                                      ? "an action stands in <...> or [...]"
                                      : "");
    }
    return in_.expect_name(expected);
  }

  Formula simple_state() {
    const Span first = in_.peek().span;
    const DepthGuard guard = in_.nest();
    if (in_.accept("not")) {
      return made(Kind::negation, first, simple_state());
    }
    if (in_.sees("<") || in_.sees("[")) {
      return modality(in_.sees("["));
    }
    if (in_.sees("mu") || in_.sees("nu")) {
      return fixed_point();
    }
    if (in_.sees("@") && in_.sees("(", 1)) {
      in_.take();
      return made(Kind::loop, first, simple_action());
    }
    if (in_.accept("(")) {
      Formula inner = on_states();
      in_.expect(")");
      return inner;
    }
    if (std::optional<Formula> truth = constant()) {
      return std::move(*truth);
    }
    refuse_unknown_constructs();
    const Name variable = variable_name("a formula");
    return {Kind::variable, variable.span, {}, variable.text};
  }

  Formula on_states() { return connected(&MclParser::simple_state); }

  Sources libraries_;
  Cursor in_;
  /// The variables of the enclosing fixed points.
  std::vector<std::string> bound_;
  int regroupings_ = 0;
  std::vector<Diagnostic>& warnings_;
};

}  // namespace

Formula read_mcl(const Source& source, std::vector<Diagnostic>& warnings) {
  return MclParser(source, warnings).run();
}

}  // namespace sosie::formats
