#pragma once

#include "formats/common/expression_parser.hpp"
#include "formats/jani/network.hpp"

namespace sosie::jani {

/// PRISM's syntax of expressions, extended by indices for arrays.
const Dialect& dialect();

/// Reads the properties of a model. All functions throw `InputError`.
class Properties {
 public:
  Properties(Scope& scope, Model& model, std::vector<TransientBranch> emissions)
      : scope_(scope), model_(model), emissions_(std::move(emissions)) {}

  /// Reads a property that is stored in the file, and leaves its name empty.
  Property stored(const json::Node& expression);
  /// Reads a property in PRISM's syntax, where `R{"name"}` refers to a transient variable.
  Property written(const Source& text);

 private:
  Property query(const json::Node& node, const std::string& relation);
  Property probability(const json::Node& path, const std::string& relation);
  Property expectation(const json::Node& node, const std::string& relation);
  /// The member `time-KIND` of the node, or null if it is missing. In a discrete-time model, it is
  /// an error.
  [[nodiscard]] const json::Node* time_in(const json::Node& node, const std::string& kind) const;
  double constant(const json::Node& node);
  /// Reads an interval, and appends its readable form to `text`.
  Range bounds_of(const json::Node& bounds, bool counts_steps, std::string& text);
  std::vector<RewardItem> accumulated(const syntax::Expr& reward, const json::Node& owner);
  RewardItem in_states(const syntax::Expr& reward);
  std::vector<RewardItem> on_each_action(const Expr& value) const;
  std::vector<RewardItem> on_steps(const syntax::Expr& reward);
  std::vector<RewardItem> on_exits(const syntax::Expr& reward);

  Scope& scope_;
  Model& model_;  ///< only its warnings are changed
  std::vector<TransientBranch> emissions_;
  Word transient_count_ = 0;  ///< how many transient scalars the rewards have numbered
};

}  // namespace sosie::jani
