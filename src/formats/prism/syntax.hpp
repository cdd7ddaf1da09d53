#pragma once

#include <optional>
#include <set>
#include <vector>

#include "formats/common/outline.hpp"
#include "formats/common/syntax.hpp"
#include "model/type.hpp"
#include "support/cursor.hpp"

/// A PRISM model and its property file, as written.
namespace sosie::prism {

struct ConstantSyntax {
  Name name;
  TypeRef type;
  std::optional<syntax::Expr> value;
};

/// A formula or a label.
struct Definition {
  Name name;
  syntax::Expr value;
};

struct VariableSyntax {
  Name name;
  TypeRef type;
  std::vector<syntax::Expr> bounds;  ///< none or two
  std::optional<syntax::Expr> initial;
};

struct AssignmentSyntax {
  Name variable;
  syntax::Expr value;
  Span span;
};

struct BranchSyntax {
  std::optional<syntax::Expr> weight;
  std::vector<AssignmentSyntax> assignments;
};

struct CommandSyntax {
  std::string action;
  syntax::Expr guard;
  std::vector<BranchSyntax> branches;
  Span span;
  std::optional<Span> weights = {};  ///< all branches, if they have weights
};

struct Rename {
  Name from;
  Name to;
};

struct ModuleSyntax {
  Name name;
  std::vector<VariableSyntax> variables;
  std::vector<CommandSyntax> commands;
  std::optional<Name> original;  ///< of a renamed copy, which has no body of its own
  std::vector<Rename> renames;
};

struct RewardItemSyntax {
  std::optional<Name> action;  ///< of a transition reward; its text may be empty
  syntax::Expr guard;
  syntax::Expr value;
  Span span = {};
};

struct RewardsSyntax {
  Name name;
  std::vector<RewardItemSyntax> items;
};

/// A property is parsed only when it is asked for, so that one which is not supported does not
/// stop the others.
struct StoredProperty {
  std::string name;
  std::vector<Token> tokens;
};

struct File {
  Span start;
  std::optional<Name> type;
  std::vector<ConstantSyntax> constants;
  std::vector<Definition> formulas;
  std::vector<Definition> labels;
  /// Labels of a property file that hold `P` or the like, and are refused where they are used.
  std::set<std::string> query_labels;
  std::vector<VariableSyntax> globals;
  std::vector<ModuleSyntax> modules;
  std::vector<RewardsSyntax> rewards;
  std::optional<syntax::Expr> initial_states;
  std::vector<Name> composed;  ///< the modules of `system ... endsystem`
  std::vector<StoredProperty> properties;
  std::vector<Span> initial_terms;  ///< what `&` joins in `initial_states`
  std::vector<Part> parts;          ///< of both files
};

}  // namespace sosie::prism
