#pragma once

#include <optional>
#include <set>
#include <vector>

#include "formats/common/outline.hpp"
#include "formats/common/syntax.hpp"
#include "model/type.hpp"
#include "support/cursor.hpp"

/// The syntax tree of a PRISM model and its property file, before names and types are checked.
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
  std::vector<syntax::Expr> bounds;  ///< the lower and the upper bound, if a range is given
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
  std::optional<Span> weights = {};  ///< the text of all branches, if they have weights
};

struct Rename {
  Name from;
  Name to;
};

struct ModuleSyntax {
  Name name;
  std::vector<VariableSyntax> variables;
  std::vector<CommandSyntax> commands;
  std::optional<Name> original;  ///< the module that this one is a renamed copy of
  std::vector<Rename> renames;
};

struct RewardItemSyntax {
  std::optional<Name> action;  ///< only for a transition reward; its text may be empty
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
  /// The labels of a property file that contain a query such as `P`. Using one is an error.
  std::set<std::string> query_labels;
  std::vector<VariableSyntax> globals;
  std::vector<ModuleSyntax> modules;
  std::vector<RewardsSyntax> rewards;
  std::optional<syntax::Expr> initial_states;
  std::vector<Name> composed;  ///< the modules of `system ... endsystem`
  std::vector<StoredProperty> properties;
  std::vector<Span> initial_terms;  ///< the conjuncts of `initial_states`
  std::vector<Part> parts;          ///< those of the model and of the property file
};

}  // namespace sosie::prism
