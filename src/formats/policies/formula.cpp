// A recursive-descent parser for the arithmetic formulas of policies, and their normal form, which
// sorts the two operands of each `+` and `*`. The parser does not use the shared lexer, since an
// edge's id, such as `-32038056#3`, is no token of any kind.

#include "formats/policies/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

using Kind = Term::Kind;

constexpr std::string_view binary_operators = "+-*/";
constexpr std::string_view spaces = " \t\r\n";

class FormulaParser {
 public:
  explicit FormulaParser(const xml::Text& text) : text_(text.raw), whole_(text.span) {}

  Term run() {
    Term formula = chain("+-");
    if (next() != '\0') {
      throw InputError(span(at_, at_ + 1), "expected +, -, * or /, or the end of the formula");
    }
    return formula;
  }

 private:
  [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
    const auto offset_of = [&](std::size_t at) {
      return whole_.begin + static_cast<std::uint32_t>(std::min(at, text_.size()));
    };
    return {whole_.source, offset_of(begin), offset_of(end)};
  }

  char next() {
    at_ = std::min(text_.find_first_not_of(spaces, at_), text_.size());
    return text_[at_];
  }

  Span take() {
    ++at_;
    return span(at_ - 1, at_);
  }

  Term chain(std::string_view operators) {
    const auto link = [&] { return operators == "+-" ? chain("*/") : operand(); };
    Term left = link();
    while (operators.find(next()) != std::string_view::npos) {
      const std::size_t position =
          static_cast<std::size_t>(Kind::add) + binary_operators.find(next());
      Term joined{.kind = static_cast<Kind>(position), .mark = take()};
      if (++operators_ > limits::formula_operators) {
        throw InputError(joined.mark, fmt::format("a formula may have at most {} operators",
                                                  limits::formula_operators));
      }
      joined.operands.push_back(std::move(left));
      joined.operands.push_back(link());
      joined.span = joined.operands[0].span.through(joined.operands[1].span);
      left = std::move(joined);
    }
    return left;
  }

  Term operand() {
    const char first = next();
    const DepthGuard guard(depth_, limits::nesting, span(at_, at_ + 1));
    if (first == '-') {
      Term negation{.kind = Kind::negate, .mark = take()};
      negation.operands.push_back(operand());
      negation.span = negation.mark.through(negation.operands[0].span);
      return negation;
    }
    if (first == '(') {
      const Span opening = take();
      Term inner = chain("+-");
      if (next() != ')') {
        throw InputError(opening, "this bracket is never closed");
      }
      inner.span = opening.through(take());
      return inner;
    }
    return std::isalpha(static_cast<unsigned char>(first)) != 0 ? gauge() : number();
  }

  Term number() {
    Term term;
    const auto [end, error] =
        std::from_chars(&text_[at_], text_.data() + text_.size(), term.number);
    if (error != std::errc{}) {
      throw InputError(span(at_, at_ + 1), "expected a number, NV(edge) or AW(edge)");
    }
    const std::size_t begin = std::exchange(at_, static_cast<std::size_t>(end - text_.data()));
    term.span = term.mark = span(begin, at_);
    return term;
  }

  Term gauge() {
    const std::size_t begin = at_;
    while (std::isalnum(static_cast<unsigned char>(text_[at_])) != 0) {
      ++at_;
    }
    Term term{.mark = span(begin, at_)};
    const std::string name = lower_case(term.mark.text());
    if ((name != "nv" && name != "aw") || next() != '(') {
      throw InputError(term.mark, fmt::format("expected a number, NV(edge) or AW(edge), not `{}`",
                                              term.mark.text()));
    }
    term.kind = name == "nv" ? Kind::count : Kind::waiting;
    const Span opening = take();
    next();
    const std::size_t first = at_;
    for (int open = 1; text_[at_] != ')' || --open > 0; ++at_) {
      if (at_ == text_.size()) {
        throw InputError(opening, "this bracket is never closed");
      }
      open += text_[at_] == '(' ? 1 : 0;
    }
    term.edge = trim(std::string_view(text_).substr(first, at_ - first));
    term.edge_span = span(first, first + term.edge.size());
    term.span = term.mark.through(take());
    if (term.edge.empty()) {
      throw InputError(term.span, "name an edge between the brackets, or ALL");
    }
    return term;
  }

  const std::string& text_;
  Span whole_;
  std::size_t at_ = 0;
  int depth_ = 0;
  int operators_ = 0;
};

}  // namespace

Term parse_formula(const xml::Text& text) {
  return FormulaParser(text).run();
}

std::string canonical_text(const Term& term) {
  if (term.kind == Kind::number) {
    return fmt::format("{}", term.number);
  }
  if (term.measures_traffic()) {
    return fmt::format("{}({})", term.kind == Kind::count ? "NV" : "AW", term.edge);
  }
  std::string left = canonical_text(term.operands[0]);
  if (term.kind == Kind::negate) {
    return "-" + left;
  }
  std::string right = canonical_text(term.operands[1]);
  if ((term.kind == Kind::add || term.kind == Kind::multiply) && right < left) {
    std::swap(left, right);
  }
  const std::size_t position =
      static_cast<std::size_t>(term.kind) - static_cast<std::size_t>(Kind::add);
  return fmt::format("({}{}{})", left, binary_operators[position], right);
}

void for_each_term(const Term& root, const std::function<void(const Term&)>& visit) {
  visit(root);
  for (const Term& operand : root.operands) {
    for_each_term(operand, visit);
  }
}

}  // namespace sosie::traffic
