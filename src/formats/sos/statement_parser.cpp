// A recursive-descent parser for the types and statements of the `.sos` language, and the table of
// its operators for the shared expression parser.

#include "formats/sos/statement_parser.hpp"

#include <fmt/core.h>

#include <set>

namespace sosie::sos {

const Dialect& dialect() {
  using enum Precedence;
  static const Dialect sos{.operators = {{"=>", "=>", implication},
                                         {"<=>", "<=>", equivalence},
                                         {"or", "or", disjunction},
                                         {"and", "and", conjunction},
                                         {"==", "==", equality},
                                         {"!=", "!=", equality},
                                         {"<", "<", relation},
                                         {"<=", "<=", relation},
                                         {">", ">", relation},
                                         {">=", ">=", relation},
                                         {"in", "in", relation},
                                         {"..", "..", interval},
                                         {"+", "+", sum},
                                         {"-", "-", sum},
                                         {"*", "*", product},
                                         {"/", "/", product},
                                         {"%", "%", product},
                                         {"^", "^", power}},
                           .negations = {"not"},
                           .foreign = {{"&&", "write `and`"},
                                       {"&", "write `and`"},
                                       {"===", "write `==`"},
                                       {"!==", "write `!=`"},
                                       {"||", "write `or`"},
                                       {"|", "write `or`"}},
                           .has_structures = true};
  return sos;
}

const Dialect& goal_dialect() {
  static const Dialect goals = [] {
    Dialect wider = dialect();
    wider.operators.push_back({"|", "or", Precedence::disjunction});
    wider.operators.push_back({"&", "and", Precedence::conjunction});
    wider.operators.push_back({"=", "==", Precedence::equality});
    wider.negations.emplace_back("!");
    return wider;
  }();
  return goals;
}

void require_no_keyword(const Name& name, std::string_view what) {
  static const std::set<std::string_view> keywords = {
      "and",    "bool", "break", "const", "continue", "decide", "else",  "false", "fn",
      "for",    "if",   "in",    "int",   "let",      "none",   "not",   "or",    "real",
      "return", "self", "send",  "true",  "var",      "where",  "while", "reply"};
  if (keywords.contains(name.text)) {
    throw InputError(name.span,
                     fmt::format("`{}` is a keyword, so it cannot be {}", name.text, what));
  }
}

Name StatementParser::new_name(std::string_view what) {
  require_no_keyword({std::string(cursor_.peek().text()), cursor_.peek().span}, what);
  return cursor_.expect_name(what);
}

TypeSyntax StatementParser::type() {
  const DepthGuard guard = cursor_.nest();
  TypeSyntax made{cursor_.expect_name("a type")};
  if (made.name.text == "set" || made.name.text == "queue") {
    cursor_.expect("<");
    made.element.push_back(type());
    if (!cursor_.accept(",")) {
      cursor_.fail_expected("`,` and a capacity", "sets and queues are bounded: `set<int, 10>`");
    }
    made.capacity = expressions_.sum();
    cursor_.expect_closing_angle();
  }
  while (cursor_.accept("[")) {
    made.lengths.push_back(expression());
    cursor_.expect("]");
  }
  made.span = cursor_.since(made.name.span);
  return made;
}

Declaration StatementParser::declaration(std::string_view what) {
  Declaration made{new_name(what)};
  if (cursor_.accept(":")) {
    made.type = type();
  }
  if (cursor_.accept("=")) {
    made.value = expression();
  }
  if (!made.type && !made.value) {
    cursor_.fail_expected("`:` and a type, or `=` and a value");
  }
  made.span = cursor_.since(made.name.span);
  return made;
}

bool StatementParser::closes(const Span& opening) {
  if (cursor_.at_end()) {
    throw InputError(opening, "this `{` is never closed");
  }
  return cursor_.accept("}");
}

Statements StatementParser::block() {
  const DepthGuard guard = cursor_.nest();
  const Span opening = cursor_.peek().span;
  if (!cursor_.accept("{")) {
    cursor_.fail_expected("`{`", cursor_.sees("=") ? "compare with `==`" : "");
  }
  Statements statements;
  while (!closes(opening)) {
    statements.push_back(statement());
  }
  return statements;
}

Statement StatementParser::statement() {
  Statement made{Statement::Kind::evaluate, cursor_.peek().span};
  if (cursor_.accept("if")) {
    if_chain(made);
  } else if (cursor_.accept("while")) {
    made.kind = Statement::Kind::while_loop;
    made.operands.push_back(expression());
    made.blocks.push_back(block());
  } else if (cursor_.accept("for")) {
    made.kind = Statement::Kind::for_loop;
    made.declared = std::make_shared<Declaration>(Declaration{new_name("the loop's variable")});
    cursor_.expect("in");
    made.operands.push_back(expression());
    made.blocks.push_back(block());
  } else if (cursor_.accept("decide")) {
    decision(made);
  } else {
    simple_statement(made);
    cursor_.expect(";");
  }
  made.span = cursor_.since(made.span);
  return made;
}

void StatementParser::simple_statement(Statement& made) {
  if (cursor_.sees("let") || cursor_.sees("var")) {
    made.kind = cursor_.take().text() == "let" ? Statement::Kind::let : Statement::Kind::var;
    made.declared = std::make_shared<Declaration>(declaration("a variable's name"));
  } else if (cursor_.accept("return")) {
    made.kind = Statement::Kind::return_value;
    if (!cursor_.sees(";") && !cursor_.sees("}")) {
      made.operands.push_back(expression());
    }
  } else if (cursor_.sees("break") || cursor_.sees("continue")) {
    made.kind = cursor_.take().text() == "break" ? Statement::Kind::break_loop
                                                 : Statement::Kind::continue_loop;
  } else if (cursor_.sees("send") || cursor_.sees("reply")) {
    made.kind = cursor_.take().text() == "send" ? Statement::Kind::send : Statement::Kind::reply;
    made.operands.push_back(expression());
    if (made.kind == Statement::Kind::send && cursor_.accept("to")) {
      made.operands.push_back(expression());
    }
  } else if ((cursor_.sees("enable") || cursor_.sees("disable")) && cursor_.sees_name(1)) {
    presence_change(made);
  } else {
    assignment_or_call(made);
  }
}

void StatementParser::presence_change(Statement& made) {
  made.kind =
      cursor_.take().text() == "enable" ? Statement::Kind::enable : Statement::Kind::disable;
  made.operands.push_back(expression());
  if (accept_arrow()) {
    made.operands.push_back(expression());
  }
}

bool StatementParser::accept_arrow() {
  return cursor_.accept("->") || cursor_.accept("<->");
}

void StatementParser::assignment_or_call(Statement& made) {
  made.operands.push_back(expression());
  if (accept_arrow()) {
    made.kind = Statement::Kind::assign_link;
    made.operands.push_back(expression());
    cursor_.expect("=");
    made.operands.push_back(expression());
    return;
  }
  for (const std::string_view op : {"=", "+=", "-=", "*=", "/="}) {
    if (cursor_.accept(op)) {
      made.kind = Statement::Kind::assign;
      made.op = op;
      made.operands.push_back(expression());
      return;
    }
  }
}

void StatementParser::if_chain(Statement& made) {
  made.kind = Statement::Kind::if_else;
  do {
    made.operands.push_back(expression());
    made.blocks.push_back(block());
    const std::uint32_t end = cursor_.since(made.span).end;
    if (!cursor_.accept("else")) {
      return;
    }
    made.later_arms.push_back({made.span.source, end, end});
  } while (cursor_.accept("if"));
  made.blocks.push_back(block());
}

void StatementParser::decision(Statement& made) {
  made.kind = Statement::Kind::decide;
  const Span opening = cursor_.peek().span;
  cursor_.expect("{");
  while (!closes(opening)) {
    cursor_.expect("action");
    const Name name = cursor_.expect_name("the action's name");
    const syntax::Expr always{syntax::Kind::name, "true", name.span};
    const syntax::Expr zero{syntax::Kind::integer, "0", name.span};
    made.operands.push_back(cursor_.accept("when") ? expression() : always);
    made.operands.push_back(cursor_.accept("benefit") ? expression() : zero);
    made.operands.push_back(cursor_.accept("cost") ? expression() : zero);
    made.blocks.push_back(block());
  }
}

}  // namespace sosie::sos
