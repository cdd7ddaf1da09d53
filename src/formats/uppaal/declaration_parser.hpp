#pragma once

#include "formats/uppaal/term_parser.hpp"

namespace sosie::uppaal {

/// Parses UPPAAL's declarations, including the statements of functions.
class DeclarationParser {
 public:
  explicit DeclarationParser(Cursor& cursor) : cursor_(cursor), terms_(cursor) {}

  /// Parses declarations up to the end of the text or the keyword `system`.
  std::vector<Declaration> declarations();
  SystemSyntax system();
  std::vector<Declaration> parameters();

 private:
  [[nodiscard]] bool sees_type() const;
  TypeSyntax type();
  Declarator declarator();
  void declarators(Declaration& declaration);
  std::vector<Declaration> bracketed_parameters();
  Declaration declaration();
  Declaration instance();
  Declaration priorities();
  Declaration hook();
  Span skip_braces();

  Statement statement();
  void fill(Statement& made);
  Expressions condition();
  void for_loop(Statement& made);
  std::vector<Statement> block();

  Cursor& cursor_;
  TermParser terms_;
};

}  // namespace sosie::uppaal
