// A recursive-descent parser for properties in PRISM's notation: an operator (`P`, `R` or `E`),
// then `=?` or a threshold, then a body in brackets. It also recognises PRISM's other operators, so
// that its error can say which one is not supported.

#include "formats/common/property_parser.hpp"

#include <fmt/core.h>

namespace sosie {
namespace {

using Form = syntax::Property::Form;

constexpr const char* supported_forms =
    "a property has a form such as `P=? [ F<=10 x>2 ]`, `P>=0.9 [ ... ]`, `R=? [ ... ]` or "
    "`E=? [ ... ]`";

class PropertyParser {
 public:
  PropertyParser(Cursor& cursor, const Dialect& dialect)
      : cursor_(cursor), expressions_(cursor, dialect) {}

  syntax::Property run() {
    const Span start = cursor_.peek().span;
    const char letter = read_operator();
    read_threshold();
    cursor_.expect("[");
    if (letter == 'R') {
      read_reward_body();
    } else if (letter == 'E') {
      read_expectation_body();
    } else {
      property_.body = expressions_.path_formula();
    }
    if (cursor_.sees("at")) {
      cursor_.fail_expected("`]`", "for a condition at one time, write `F=100 condition`");
    }
    if (cursor_.sees("{")) {
      refuse("a filter in braces", "every run starts in the initial state");
    }
    cursor_.expect("]");
    property_.span = cursor_.since(start);
    return std::move(property_);
  }

 private:
  [[noreturn]] void refuse(std::string_view what, const std::string& hint = "") const {
    throw InputError(cursor_.peek().span, fmt::format("{} is not supported", what), hint);
  }

  void refuse_other_operators() const {
    const std::string_view word = cursor_.peek().text();
    if (word == "S") {
      refuse("the steady-state operator `S`", "a run is finite; try the pattern `steady`");
    }
    if (word == "filter") {
      refuse("`filter`", "every run starts in the initial state");
    }
    if (word == "multi") {
      refuse("a multi-objective query (`multi`)");
    }
    if ((word == "A" || word == "E") && cursor_.sees("[", 1)) {
      refuse(fmt::format("the path quantifier `{}`", word),
             "sampled runs cannot prove it; ask for `P>0` or `P>=1`");
    }
  }

  char read_operator() {
    refuse_other_operators();
    const std::string_view word = cursor_.peek().text();
    const bool is_optimum = word == "Pmin" || word == "Pmax" || word == "Rmin" || word == "Rmax";
    if (word != "P" && word != "R" && word != "E" && !is_optimum) {
      refuse("a property that does not start with `P`, `R` or `E`", supported_forms);
    }
    cursor_.take();
    if (word.front() == 'R' && cursor_.accept("{")) {
      property_.reward = expressions_.expression();
      cursor_.expect("}");
      if (cursor_.sees("/")) {
        refuse("a ratio of rewards");
      }
    }
    property_.asks_for_optimum = is_optimum || cursor_.accept("min") || cursor_.accept("max");
    return word.front();
  }

  void read_threshold() {
    if (cursor_.accept("=")) {
      cursor_.expect("?");
      return;
    }
    if (!cursor_.sees("<") && !cursor_.sees("<=") && !cursor_.sees(">") && !cursor_.sees(">=")) {
      cursor_.fail_expected("`=?` or a threshold such as `>=0.9`");
    }
    const Token& relation = cursor_.take();
    property_.threshold = {syntax::Kind::bound, std::string(relation.text()), relation.span};
    property_.threshold->operands.push_back(expressions_.value_before_formula());
  }

  void read_reward_body() {
    if (cursor_.accept("C")) {
      property_.form = Form::reward_cumulative;
      if (cursor_.accept("<=")) {
        property_.time = expressions_.expression();
      }
    } else if (cursor_.accept("I")) {
      property_.form = Form::reward_instant;
      cursor_.expect("=");
      property_.time = expressions_.expression();
    } else if (cursor_.sees("S")) {
      refuse("the steady-state reward `S`", "a run is finite; try `I=T` or `C<=T` with a large T");
    } else {
      property_.form = Form::reward_reaching;
      property_.body = expressions_.path_formula();
    }
  }

  void read_expectation_body() {
    property_.form = Form::expectation;
    property_.body = expressions_.expression();
    if (cursor_.accept("at")) {
      property_.time = expressions_.expression();
    }
  }

  Cursor& cursor_;
  ExpressionParser expressions_;
  syntax::Property property_;
};

}  // namespace

syntax::Property parse_property(Cursor& cursor, const Dialect& dialect) {
  return PropertyParser(cursor, dialect).run();
}

syntax::Property parse_whole_property(Cursor cursor, const Dialect& dialect) {
  syntax::Property property = parse_property(cursor, dialect);
  cursor.accept(";");
  if (!cursor.at_end()) {
    throw InputError(cursor.peek().span,
                     "text after a property, such as arithmetic on its result, is not supported",
                     "ask for each property on its own");
  }
  return property;
}

}  // namespace sosie
