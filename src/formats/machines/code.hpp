#pragma once

#include "formats/common/reader.hpp"
#include "formats/machines/machine.hpp"
#include "formats/sos/syntax.hpp"
#include "support/lexer.hpp"

namespace sosie::machines {

/// Reads the declarations, expressions and statements of a machine, which all notations write as
/// `.sos` does, and records their mutation sites. Its functions throw `InputError`.
class CodeReader {
 public:
  CodeReader(Machine& machine, Alphabet& alphabet, GivenConstants& given);

  /// Sets the scopes, such as the names of states, of the mutation sites that are recorded next.
  void enter(std::vector<std::string> scopes) { scopes_ = std::move(scopes); }
  [[nodiscard]] MachineSites::TextSite place(const char* op, const Span& span, std::string before,
                                             std::string context = "") const;

  TypeRef declare_enum(const Name& name, const std::vector<Name>& values);
  /// In these two functions, a null `type` means the type of the value.
  void declare_constant(const Name& name, TypeRef type, std::optional<Expr> value);
  void declare_variable(const Name& name, const TypeRef& type, std::optional<Expr> value);
  /// Declares a name whose use is an error with this cause.
  void declare_unusable(const std::string& name, std::string cause);
  /// Declares the parameters of an action in place of the previous ones. Mutants may use them
  /// within `reach`.
  std::vector<Variable> declare_parameters(const std::vector<std::pair<Name, TypeRef>>& parameters,
                                           const Span& reach);

  [[nodiscard]] Expr parameter(std::size_t position, const Span& span) const {
    return named(parameters_[position], span);
  }

  /// Reads a type, such as `bool`, `int`, an enum or a range.
  TypeRef type(const syntax::Expr& written);
  Expr value(syntax::Expr written);
  Expr condition(syntax::Expr written);
  /// Records a mutation site for a number that is not part of an expression, such as a delay.
  void note_number(const Span& span);
  /// Records a statement that a mutant may delete.
  void note_effect(const Span& span);

  Action assignment(const Name& variable, Expr value, const Span& span);
  /// `removal` is the text to delete for a mutant without this output. The name can be mutated if
  /// it has a span.
  Action output(const Name& name, std::vector<Expr> arguments, const Span& removal,
                bool is_entry_or_exit);
  Actions statements(const sos::Statements& written, bool is_entry_or_exit);

  /// Returns the names of the states in calls of `In`, which the caller must resolve.
  [[nodiscard]] const std::vector<Name>& watched() const { return watched_; }

 private:
  void declare(const Name& name, Expr meaning, MutationSites::Declared::Kind kind,
               const Span& reach);
  Expr typed(const syntax::Expr& written);
  [[nodiscard]] Expr named(const std::string& name, const Span& span) const;
  Expr call(const syntax::Expr& written);
  [[nodiscard]] Expr enumerator(const syntax::Expr& written) const;
  Expr membership(const syntax::Expr& written);
  Action statement(const sos::Statement& written, bool is_entry_or_exit);
  Action update(const sos::Statement& written);
  Action message(const sos::Statement& written, bool is_entry_or_exit);
  [[nodiscard]] bool is_in_main_file(const Span& span) const {
    return span.source == machine_.source;
  }

  Machine& machine_;
  MachineSites& sites_;
  Alphabet& alphabet_;
  GivenConstants& given_;
  std::vector<std::string> scopes_;
  std::map<std::string, Expr> meanings_;
  std::map<std::string, TypeRef> enums_;
  std::map<std::string, std::string> unusable_;
  std::vector<std::string> parameters_;
  std::vector<Name> watched_;
};

/// Throws `InputError` if a test could not tell this output from a verdict.
void require_free_name(const std::string& output, const Span& span);

/// Tokenises code within XML. Text in single quotation marks, as in `In('s')`, is one token, since
/// the attribute around it uses the double ones.
std::vector<Token> tokens_of(const Span& span);

/// Throws `InputError` if the parser leaves anything in its cursor.
syntax::Expr whole_expression(Cursor& cursor, ExpressionParser&& parser);

/// These two parse a span of an XML file that holds nothing else. The last `;` may be left out.
syntax::Expr expression_in(const Span& span);
sos::Statements statements_in(const Span& span);

}  // namespace sosie::machines
