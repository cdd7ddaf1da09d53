// A recursive-descent parser for UPPAAL's C-like declarations and statements. It needs no table of
// typedefs: two names in a row start a declaration, unless one of them is a keyword of a statement
// or an operator.

#include "formats/uppaal/declaration_parser.hpp"

#include <fmt/core.h>

#include <set>

namespace sosie::uppaal {
namespace {

using Words = std::set<std::string_view>;

bool is_operator_word(std::string_view word) {
  return Words{"and", "or", "xor", "imply", "not"}.contains(word);
}

bool is_type_word(std::string_view word) {
  static const Words words = {"const", "meta",   "urgent", "broadcast", "hybrid",
                              "int",   "bool",   "chan",   "double",    "clock",
                              "void",  "struct", "scalar", "typedef"};
  return words.contains(word);
}

bool is_statement_word(std::string_view word) {
  static const Words words = {"if", "else", "while", "do", "for", "return", "assert"};
  return words.contains(word);
}

bool is_hook_word(std::string_view word) {
  return word == "before_update" || word == "after_update";
}

Declaration begun(Declaration::Kind kind, const Span& span, TypeSyntax type = {}) {
  return {kind, span, std::move(type), {}, {}, {}};
}

}  // namespace

bool DeclarationParser::sees_type() const {
  const std::string_view first = cursor_.peek().text();
  return is_type_word(first) ||
         (cursor_.sees_name() && cursor_.sees_name(1) && !is_operator_word(first) &&
          !is_statement_word(first) && !is_operator_word(cursor_.peek(1).text()));
}

TypeSyntax DeclarationParser::type() {
  TypeSyntax made;
  while (cursor_.sees("const") || cursor_.sees("urgent") || cursor_.sees("broadcast") ||
         cursor_.sees("meta") || cursor_.sees("hybrid")) {
    const std::string_view prefix = cursor_.take().text();
    made.is_const |= prefix == "const";
    made.is_urgent |= prefix == "urgent";
    made.is_broadcast |= prefix == "broadcast";
  }
  if ((cursor_.sees("int") || cursor_.sees("scalar")) && cursor_.sees("[", 1)) {
    made.range = terms_.domain();
    made.name = {"int", made.range->span};
    return made;
  }
  made.name = cursor_.expect_name("a type");
  if (made.name.text == "struct") {
    const DepthGuard guard = cursor_.nest();
    cursor_.expect("{");
    do {
      const Span start = cursor_.peek().span;
      declarators(made.fields.emplace_back(begun(Declaration::Kind::variables, start, type())));
    } while (!cursor_.accept("}"));
  }
  return made;
}

Declarator DeclarationParser::declarator() {
  const bool is_reference = cursor_.accept("&");
  const std::string_view word = cursor_.peek().text();
  if (is_type_word(word) || is_operator_word(word) || is_hook_word(word) || word == "true" ||
      word == "false") {
    cursor_.fail_expected("a name", fmt::format("`{}` is a keyword", word));
  }
  const Name name = cursor_.expect_name("a name");
  Declarator made{name, name.span, is_reference};
  while (cursor_.accept("[")) {
    made.dimensions.push_back(terms_.domain());
    cursor_.expect("]");
  }
  made.span = cursor_.since(name.span);
  return made;
}

void DeclarationParser::declarators(Declaration& declaration) {
  do {
    if (cursor_.sees("&")) {
      cursor_.fail_expected("a name", "only a parameter can be a reference");
    }
    Declarator& made = declaration.names.emplace_back(declarator());
    if (declaration.kind == Declaration::Kind::variables &&
        (cursor_.accept("=") || cursor_.accept(":="))) {
      made.initial = terms_.initialiser();
      made.span = cursor_.since(made.span);
    }
  } while (cursor_.accept(","));
  cursor_.expect(";");
  declaration.span = cursor_.since(declaration.span);
}

std::vector<Declaration> DeclarationParser::parameters() {
  std::vector<Declaration> list;
  do {
    const Span start = cursor_.peek().span;
    Declaration& made = list.emplace_back(begun(Declaration::Kind::variables, start, type()));
    made.names.push_back(declarator());
    made.span = cursor_.since(start);
  } while (cursor_.accept(","));
  return list;
}

std::vector<Declaration> DeclarationParser::bracketed_parameters() {
  cursor_.expect("(");
  std::vector<Declaration> list = cursor_.sees(")") ? std::vector<Declaration>{} : parameters();
  cursor_.expect(")");
  return list;
}

Declaration DeclarationParser::instance() {
  const Name name = cursor_.expect_name("a name");
  Declaration made = begun(Declaration::Kind::instance, name.span);
  if (cursor_.sees("(")) {
    made.parameters = bracketed_parameters();
  }
  if (!cursor_.accept(":=")) {
    cursor_.expect("=");
  }
  syntax::Expr call = terms_.expression();
  if (!call.is(syntax::Kind::call)) {
    throw InputError(call.span, "expected a template with its arguments, as in `P = T(1);`",
                     "outside a function, a variable gets its value where it is declared");
  }
  cursor_.expect(";");
  made.names.push_back({name, name.span, false, {}, std::move(call)});
  made.span = cursor_.since(name.span);
  return made;
}

Declaration DeclarationParser::priorities() {
  Declaration made = begun(Declaration::Kind::priorities, cursor_.take().span);
  cursor_.take();
  do {
    Expressions& level = made.levels.emplace_back();
    do {
      level.push_back(terms_.sum());
    } while (cursor_.accept(","));
  } while (cursor_.accept("<"));
  cursor_.expect(";");
  made.span = cursor_.since(made.span);
  return made;
}

Declaration DeclarationParser::hook() {
  const Name name = cursor_.expect_name("a hook");
  Declaration made = begun(Declaration::Kind::hook, name.span);
  made.names.push_back({name, name.span});
  cursor_.expect("{");
  made.updates = terms_.expressions();
  cursor_.expect("}");
  made.span = cursor_.since(name.span);
  return made;
}

Declaration DeclarationParser::declaration() {
  const Token& first = cursor_.peek();
  if (cursor_.sees("chan") && cursor_.sees("priority", 1) && cursor_.sees_name(2)) {
    return priorities();
  }
  if (is_hook_word(first.text())) {
    return hook();
  }
  if (cursor_.sees("process") && cursor_.sees_name(1) && cursor_.sees("(", 2)) {
    throw InputError(first.span, "`process`: a template in the `.xta` form is not supported",
                     "make it a <template> of the file");
  }
  if (!sees_type() && cursor_.sees_name() &&
      (cursor_.sees("=", 1) || cursor_.sees(":=", 1) || cursor_.sees("(", 1))) {
    return instance();
  }
  if (!cursor_.sees_name()) {
    cursor_.fail_expected("a declaration");
  }
  const bool names_types = cursor_.accept("typedef");
  Declaration made = begun(names_types ? Declaration::Kind::types : Declaration::Kind::variables,
                           first.span, type());
  if (names_types || !cursor_.sees("(", 1)) {
    declarators(made);
    return made;
  }
  made.kind = Declaration::Kind::function;
  made.names.push_back(declarator());
  made.parameters = bracketed_parameters();
  made.body = block();
  cursor_.accept(";");
  made.span = cursor_.since(first.span);
  return made;
}

std::vector<Declaration> DeclarationParser::declarations() {
  std::vector<Declaration> list;
  while (!cursor_.at_end() && !cursor_.sees("system")) {
    if (!cursor_.accept(";")) {
      list.push_back(declaration());
    }
  }
  return list;
}

Span DeclarationParser::skip_braces() {
  const Span start = cursor_.take().span;
  cursor_.expect("{");
  while (!cursor_.sees("}") && !cursor_.at_end()) {
    cursor_.take();
  }
  cursor_.expect("}");
  return cursor_.since(start);
}

SystemSyntax DeclarationParser::system() {
  SystemSyntax made{declarations(), {}, {}};
  made.list = cursor_.peek().span;
  if (!cursor_.accept("system")) {
    cursor_.fail_expected("`system` and the list of processes");
  }
  int priority = 0;
  do {
    made.listed.push_back({cursor_.expect_name("the name of a process or a template"), priority});
    priority += cursor_.sees("<") ? 1 : 0;
  } while (cursor_.accept(",") || cursor_.accept("<"));
  cursor_.expect(";");
  made.list = cursor_.since(made.list);
  while (cursor_.sees("progress") || cursor_.sees("gantt")) {
    made.ignored.push_back(skip_braces());
  }
  return made;
}

std::vector<Statement> DeclarationParser::block() {
  std::vector<Statement> statements;
  cursor_.expect("{");
  while (!cursor_.sees("}") && !cursor_.at_end()) {
    statements.push_back(statement());
  }
  cursor_.expect("}");
  return statements;
}

Expressions DeclarationParser::condition() {
  cursor_.expect("(");
  Expressions values = terms_.expressions();
  cursor_.expect(")");
  return values;
}

void DeclarationParser::for_loop(Statement& made) {
  cursor_.expect("(");
  const auto up_to = [&](std::string_view end) {
    Expressions items = cursor_.sees(end) ? Expressions{} : terms_.expressions();
    cursor_.expect(end);
    return items;
  };
  if (cursor_.sees(":", 1)) {
    made.kind = Statement::Kind::range_loop;
    made.values.push_back(terms_.bound_variable());
    cursor_.expect(")");
    return;
  }
  if (sees_type()) {
    throw InputError(cursor_.peek().span, "UPPAAL declares no variable in the head of a loop",
                     "declare it before, or write `for (i : int[0, N-1])`");
  }
  made.kind = Statement::Kind::for_loop;
  made.before = up_to(";");
  made.values = up_to(";");
  made.between = up_to(")");
}

void DeclarationParser::fill(Statement& made) {
  if (cursor_.sees("{")) {
    made.body = block();
  } else if (cursor_.sees("if") || cursor_.sees("while")) {
    made.kind =
        cursor_.take().text() == "if" ? Statement::Kind::branch : Statement::Kind::while_loop;
    made.values = condition();
    made.body.push_back(statement());
    if (made.kind == Statement::Kind::branch && cursor_.accept("else")) {
      made.body.push_back(statement());
    }
  } else if (cursor_.accept("for")) {
    for_loop(made);
    made.body.push_back(statement());
  } else if (cursor_.accept("do")) {
    made.kind = Statement::Kind::do_loop;
    made.body.push_back(statement());
    cursor_.expect("while");
    made.values = condition();
    cursor_.expect(";");
  } else if (cursor_.sees("break") || cursor_.sees("continue")) {
    made.kind = cursor_.take().text() == "break" ? Statement::Kind::break_loop
                                                 : Statement::Kind::continue_loop;
    cursor_.expect(";");
  } else if (cursor_.sees("switch") && cursor_.sees("(", 1)) {
    throw InputError(cursor_.peek().span, "UPPAAL has no `switch`", "use `if` and `else`");
  } else if (sees_type()) {
    made.kind = Statement::Kind::declaration;
    made.declared.push_back(declaration());
  } else if (!cursor_.accept(";")) {
    made.kind = cursor_.accept("return") ? Statement::Kind::leave : Statement::Kind::expression;
    made.kind = cursor_.accept("assert") ? Statement::Kind::assertion : made.kind;
    if (made.kind != Statement::Kind::leave || !cursor_.sees(";")) {
      made.values = terms_.expressions();
    }
    cursor_.expect(";");
  }
}

Statement DeclarationParser::statement() {
  const DepthGuard guard = cursor_.nest();
  Statement made{.span = cursor_.peek().span};
  fill(made);
  made.span = cursor_.since(made.span);
  return made;
}

}  // namespace sosie::uppaal
