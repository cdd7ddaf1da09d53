#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "formats/common/reader.hpp"
#include "formats/prism/syntax.hpp"

namespace sosie::prism {

/// The renamings that lead from a written module to a copy of it, innermost first.
class Renaming {
 public:
  void then(const std::vector<Rename>& renames);
  [[nodiscard]] const std::string& apply(const std::string& name) const;

 private:
  std::vector<std::map<std::string, std::string>> stages_;
};

/// What affects the meaning of names in an expression: the renaming of its module, and whether it
/// is in a property.
struct Context {
  const Renaming* renaming = nullptr;
  bool in_property = false;
};

/// The names of a PRISM file, and the typing of expressions over them.
class Scope {
 public:
  Scope(const File& file, const Model& model, GivenConstants& given);

  void declare_variable(const Name& name, VariableId variable);
  [[nodiscard]] VariableId variable_named(const Name& name) const;

  /// Types an expression, with its formulas and labels expanded. A constant without a value is an
  /// error only when it is used, since files often declare constants that only some of their
  /// properties need.
  Expr check(const syntax::Expr& written, const Context& context);
  Word constant(const syntax::Expr& written, const Context& context, const TypeRef& type,
                std::string_view role);
  void require_no_formula(const Name& renamed) const;
  /// Evaluates the constants that have values. It goes in the order of the file, so that a long
  /// chain of definitions does not cause deep recursion.
  void evaluate_constants();
  /// Checks the rewards, the labels and the formulas that nothing has used, except where they need
  /// a constant without a value.
  void check_unused();
  /// Makes `evaluate_constants` and `check_unused` skip the definitions of a property file, because
  /// they may use names that a slice has removed.
  void check_only_used_outside(const Source& model) { only_source_ = &model; }

  /// The places where a renaming has substituted a constant or a formula.
  [[nodiscard]] const std::vector<Use>& renamed_uses() const { return renamed_uses_; }

 private:
  struct Entry {
    enum class Kind : std::uint8_t { constant, formula, variable };
    Kind kind = Kind::constant;
    std::size_t index = 0;
    Span span;
  };
  /// Thrown instead of `InputError` when code within `attempt` needs a constant that has no value.
  struct Undefined : std::exception {};

  [[nodiscard]] bool is_skipped(const Name& name) const {
    return only_source_ != nullptr && name.span.source != only_source_;
  }
  void declare(const Name& name, Entry::Kind kind, std::size_t index);
  Expr check_name(const syntax::Expr& written, const Context& context);
  Expr check_label(const syntax::Expr& written, const Context& context);
  Expr check_call(const syntax::Expr& written, const Context& context);
  Expr expand(const Name& name, const syntax::Expr& value, const Context& context);
  /// Returns false if `work` needs a constant that has no value.
  bool attempt(const std::function<void()>& work);
  Word constant_value(std::size_t index);
  [[noreturn]] void refuse_undefined(const Name& name) const;
  [[noreturn]] void refuse_unknown(const Name& name, const Context& context) const;
  [[nodiscard]] Expr is_initial_state(const Span& span, std::size_t first, std::size_t end) const;

  const File& file_;
  const Model& model_;
  GivenConstants& given_;
  std::map<std::string, Entry> names_;
  std::map<std::string, const Definition*> labels_;
  std::map<std::size_t, Word> constant_values_;
  std::set<const syntax::Expr*> expanding_;
  std::set<const syntax::Expr*> expanded_;
  std::vector<Use> renamed_uses_;
  const Source* only_source_ = nullptr;
  std::int64_t nodes_ = 0;
  int depth_ = 0;
  bool tolerates_undefined_ = false;
};

}  // namespace sosie::prism
