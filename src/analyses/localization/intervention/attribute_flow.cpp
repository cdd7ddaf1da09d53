// A flow-insensitive taint analysis, run backwards from every index and equality. Its graph has a
// node for each variable, each field of a record or message, and each function's result, and an
// edge wherever a value is computed from another. A function is summarised by the parameters that
// reach its result, so that a helper which is called for an index does not taint its other callers.
//
// Only values flow. A condition that chooses between values does not, nor does the probability or
// the spread of a draw: `chance(rate)` may decide where a robot goes, but `rate` is not its place.

#include "analyses/localization/intervention/attribute_flow.hpp"

#include <algorithm>
#include <map>

#include "support/lexer.hpp"

namespace sosie::localization {
namespace {

class ValueFlow {
 public:
  explicit ValueFlow(const Model& model)
      : model_(model), sources_(model.variables.size() + model.functions.size()) {}

  void add_model(const Property& goal) {
    const SystemOfSystems& sos = model_.sos();
    for (const Block* body :
         {&sos.environment.init, &sos.environment.step, &sos.environment.after}) {
      add_block(*body, std::nullopt);
    }
    for (const System& system : sos.systems) {
      add_block(system.init, std::nullopt);
      add_block(system.step, std::nullopt);
    }
    for (const Event& event : sos.events) {
      add_block(event.body, std::nullopt);
    }
    for (const Expr* observed : expressions_of(goal)) {
      value_of(*observed);
    }
  }

  /// The nodes whose values reach an index or an equality. Those of variables are their ids.
  [[nodiscard]] std::set<std::size_t> reaching_sinks() const {
    return reached_from(sinks_, [](Node /*node*/) { return true; });
  }

 private:
  using Node = std::size_t;
  using Nodes = std::vector<Node>;

  static void append(Nodes& nodes, const Nodes& more) {
    nodes.insert(nodes.end(), more.begin(), more.end());
  }

  template <typename Predicate>
  [[nodiscard]] std::set<Node> reached_from(Nodes open, const Predicate& is_passable) const {
    std::set<Node> reached;
    while (!open.empty()) {
      const Node node = open.back();
      open.pop_back();
      if (reached.insert(node).second && is_passable(node)) {
        append(open, sources_[node]);
      }
    }
    return reached;
  }

  Node field_node(const Type& record, std::size_t field) {
    const auto [entry, is_new] = fields_.try_emplace({record.name, field}, sources_.size());
    if (is_new) {
      sources_.emplace_back();
    }
    return entry->second;
  }

  void add_fields_as_sinks(const Type& type) {
    if (!compared_types_.insert(type.name).second) {
      return;
    }
    for (std::size_t field = 0; field < type.fields.size(); ++field) {
      sinks_.push_back(field_node(type, field));
      add_fields_as_sinks(*type.fields[field].type);
    }
    if (type.element) {
      add_fields_as_sinks(*type.element);
    }
  }

  void assign(const Expr& place, const Nodes& value) {
    if (const auto* read = place.as<expr::Read>()) {
      append(sources_[read->variable], value);
    } else if (const auto* part = place.as<expr::FieldOf>()) {
      const Node field = field_node(*place.operands[0].type, part->field);
      append(sources_[field], value);
    } else if (place.as<expr::ElementOf>() != nullptr) {
      assign(place.operands[0], value);
    }
  }

  void add_block(const Block& block, std::optional<Node> result) {
    for_each_statement(block, [&](const Stmt& statement) {
      const std::vector<Nodes> values = values_of(statement.operands);
      if (values.empty()) {
        return;
      }
      if (const auto* declaration = statement.as<stmt::Declare>()) {
        append(sources_[declaration->variable], values[0]);
      } else if (const auto* loop = statement.as<stmt::ForEach>()) {
        append(sources_[loop->variable], values[0]);
      } else if (statement.as<stmt::Assign>() != nullptr) {
        assign(statement.operands[0], values[1]);
      } else if (statement.as<stmt::Return>() != nullptr && result) {
        append(sources_[*result], values[0]);
      }
    });
  }

  /// The parameters, and the nodes outside the function, that reach its result.
  const Nodes& summary_of(std::size_t number) {
    if (const auto known = summaries_.find(number); known != summaries_.end()) {
      return known->second;
    }
    const Function& function = model_.functions[number];
    const Node result = model_.variables.size() + number;
    add_block(function.body, result);
    const auto is_inside = [&](Node node) {
      return node == result ||
             (node < model_.variables.size() && model_.variables[node].storage == Storage::local &&
              std::ranges::count(function.parameters, node) == 0);
    };
    std::set<Node> reached = reached_from({result}, is_inside);
    std::erase_if(reached, is_inside);
    return summaries_[number] = {reached.begin(), reached.end()};
  }

  Nodes value_of_call(const Expr& call, std::size_t number, const std::vector<Nodes>& arguments) {
    const std::vector<VariableId>& parameters = model_.functions[number].parameters;
    Nodes value;
    for (const Node source : summary_of(number)) {
      const auto parameter = std::ranges::find(parameters, source);
      append(value, parameter == parameters.end()
                        ? Nodes{source}
                        : arguments[static_cast<std::size_t>(parameter - parameters.begin())]);
    }
    for (std::size_t at = 0; at < parameters.size(); ++at) {
      append(sources_[parameters[at]], arguments[at]);
      if (model_.variables[parameters[at]].storage == Storage::reference) {
        assign(call.operands[at], {parameters[at]});
      }
    }
    return value;
  }

  Nodes value_of_fold(const expr::Aggregate& aggregate, const std::vector<Nodes>& operands) {
    using enum expr::Fold;
    append(sources_[aggregate.variable], operands[0]);
    if (aggregate.fold == sum || aggregate.fold == min || aggregate.fold == max) {
      return operands[2];
    }
    const bool picks =
        aggregate.fold == argmin || aggregate.fold == argmax || aggregate.fold == weighted;
    return picks ? operands[0] : Nodes{};
  }

  Nodes value_of_access(const Expr& node, expr::Access access, const std::vector<Nodes>& operands) {
    const Expr& container = node.operands[0];
    if (access == expr::Access::insert || access == expr::Access::push) {
      assign(container, operands[1]);
    } else if (operands.size() > 1 && container.as<expr::Interval>() == nullptr) {
      compare(node, operands);
    }
    return access == expr::Access::pop ? operands[0] : Nodes{};
  }

  void compare(const Expr& node, const std::vector<Nodes>& operands) {
    append(sinks_, all_in(operands));
    add_fields_as_sinks(*node.operands[1].type);
  }

  static Nodes value_of_draw(expr::Distribution distribution, const std::vector<Nodes>& operands) {
    if (distribution == expr::Distribution::normal) {
      return operands[0];
    }
    const bool takes_rate = distribution == expr::Distribution::chance ||
                            distribution == expr::Distribution::exponential;
    return takes_rate ? Nodes{} : all_in(operands);
  }

  static Nodes all_in(const std::vector<Nodes>& operands) {
    std::set<Node> all;
    for (const Nodes& operand : operands) {
      all.insert(operand.begin(), operand.end());
    }
    return {all.begin(), all.end()};
  }

  std::vector<Nodes> values_of(const std::vector<Expr>& operands) {
    std::vector<Nodes> values;
    values.reserve(operands.size());
    for (const Expr& operand : operands) {
      values.push_back(value_of(operand));
    }
    return values;
  }

  /// The nodes that an expression's value comes from. It also notes the edges and sinks within it.
  Nodes value_of(const Expr& node) {
    const std::vector<Nodes> operands = values_of(node.operands);
    if (const auto* read = node.as<expr::Read>()) {
      return {read->variable};
    }
    if (const auto* operation = node.as<expr::Operation>()) {
      if (operation->op == Op::equal || operation->op == Op::not_equal) {
        compare(node, operands);
      }
      return is_comparison(operation->op) ? Nodes{} : all_in(operands);
    }
    if (const auto* part = node.as<expr::FieldOf>()) {
      return {field_node(*node.operands[0].type, part->field)};
    }
    if (const auto* call = node.as<expr::Call>()) {
      return value_of_call(node, call->function, operands);
    }
    if (const auto* draw = node.as<expr::Draw>()) {
      return value_of_draw(draw->distribution, operands);
    }
    if (const auto* aggregate = node.as<expr::Aggregate>()) {
      return value_of_fold(*aggregate, operands);
    }
    if (const auto* collection = node.as<expr::Collection>()) {
      return value_of_access(node, collection->access, operands);
    }
    return value_of_other(node, operands);
  }

  Nodes value_of_other(const Expr& node, std::vector<Nodes> operands) {
    if (node.as<expr::ElementOf>() != nullptr || node.as<expr::Instance>() != nullptr) {
      append(sinks_, operands.back());
      operands.pop_back();
    } else if (node.as<expr::Conditional>() != nullptr) {
      operands.front().clear();
    } else if (node.as<expr::Construct>() != nullptr && node.type->is(TypeKind::record)) {
      for (std::size_t at = 0; at < operands.size(); ++at) {
        const Node field = field_node(*node.type, at);
        append(sources_[field], operands[at]);
      }
      return {};
    }
    return all_in(operands);
  }

  const Model& model_;
  std::vector<Nodes> sources_;
  Nodes sinks_;
  std::map<std::pair<std::string, std::size_t>, Node> fields_;
  std::set<std::string> compared_types_;
  std::map<std::size_t, Nodes> summaries_;
};

/// An attribute without a default is declared as `name: type`, which no `=` follows.
bool has_default(const Variable& attribute) {
  constexpr std::size_t longest_declaration = 4096;
  const Span& name = attribute.span;
  const std::size_t end = std::min(name.source->text.size(), name.end + longest_declaration);
  const std::vector<Token> next =
      tokens_in({name.source, name.end, static_cast<std::uint32_t>(end)});
  return next.size() < 3 || next[0].text() != ":" || next[2].text() == "=";
}

}  // namespace

std::set<VariableId> positional_attributes(const Model& model, const Property& goal) {
  ValueFlow flow(model);
  flow.add_model(goal);
  const std::set<std::size_t> reaching = flow.reaching_sinks();
  std::set<VariableId> positional;
  for (const System& system : model.sos().systems) {
    for (const VariableId attribute : system.attributes) {
      if (reaching.contains(attribute) || !has_default(model.variables[attribute])) {
        positional.insert(attribute);
      }
    }
  }
  return positional;
}

}  // namespace sosie::localization
