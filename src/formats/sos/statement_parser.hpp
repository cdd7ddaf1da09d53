#pragma once

#include "formats/sos/syntax.hpp"

namespace sosie::sos {

const Dialect& dialect();
/// Goals also take PRISM's spelling of the logical operators.
const Dialect& goal_dialect();

/// Throws `InputError` if the name is a keyword. `what` completes the message "it cannot be ...".
void require_no_keyword(const Name& name, std::string_view what);

/// Reads what stands inside declarations: types, statements and expressions.
class StatementParser {
 public:
  explicit StatementParser(Cursor& cursor) : cursor_(cursor), expressions_(cursor, dialect()) {}

  syntax::Expr expression() { return expressions_.expression(); }
  /// Parses the name that a declaration introduces, which must not be a keyword.
  Name new_name(std::string_view what);
  TypeSyntax type();
  /// Parses `name: type = value`. Either the type or the value may be left out, but not both.
  Declaration declaration(std::string_view what);
  Statement statement();
  Statements block();
  /// Consumes a `}` and returns true if one is next. At the end of the file, it throws `InputError`
  /// about the brace at `opening`.
  bool closes(const Span& opening);

 private:
  void simple_statement(Statement& made);
  void assignment_or_call(Statement& made);
  void presence_change(Statement& made);
  void if_chain(Statement& made);
  void decision(Statement& made);
  bool accept_arrow();

  Cursor& cursor_;
  ExpressionParser expressions_;
};

}  // namespace sosie::sos
