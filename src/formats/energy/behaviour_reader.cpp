// Reads the behaviour of a component into typed expressions. They are written as in C, so the
// parser of UPPAAL's expressions reads them, and what a behaviour may not have is refused here.
//
// The shared typing rules keep bools and ints apart, and C does not. So each operand is first
// converted to the type that its operator takes. Nothing is folded or simplified, since the
// exported automata show each expression as it was written.

#include "formats/energy/behaviour_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "formats/common/typing.hpp"
#include "formats/uppaal/term_parser.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using VariableKind = BehaviourVariable::Kind;
using Written = syntax::Kind;

constexpr std::int64_t largest_whole = std::numeric_limits<std::int32_t>::max();

/// Whether a behaviour may have this operator or function.
bool is_allowed(const syntax::Expr& written) {
  static const std::set<std::string> operators = {
      "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or", "not"};
  static const std::map<std::string, std::size_t> arities = {{"abs", 1}, {"min", 2}, {"max", 2}};
  if (written.is(Written::unary) || written.is(Written::binary)) {
    return operators.contains(written.text);
  }
  if (written.is(Written::call) && arities.contains(written.text)) {
    return arities.at(written.text) == written.operands.size();
  }
  return written.is(Written::conditional);
}

bool is_comparison(const syntax::Expr& written) {
  static const std::set<std::string> signs = {"<", "<=", ">", ">=", "==", "!="};
  return written.is(Written::binary) && signs.contains(written.text);
}

/// Refuses `0 < x < 2` and `!x > 5`, which C accepts with a meaning that the user hardly intends.
void refuse_compared_truth(const syntax::Expr& written) {
  if (!is_comparison(written)) {
    return;
  }
  const syntax::Expr& left = written.operands[0];
  const bool is_bracketed = left.span.text().starts_with('(') && left.span.text().ends_with(')');
  if (!is_bracketed && (is_comparison(left) || left.is(Written::unary, "not"))) {
    throw InputError(written.span, "this compares a truth value with something",
                     "write `0 < x && x < 2`, or `!(x > 5)`");
  }
}

/// Converts between an int and a bool as C does, in the form that `as_written` recognises.
Expr converted_to(const TypeRef& type, Expr value) {
  if (same_type(*value.type, *type)) {
    return value;
  }
  const Span span = value.span;
  const Op op = type->is(TypeKind::boolean) ? Op::not_equal : Op::add;
  return make_expr(expr::Operation{op}, type, span, std::move(value), int_literal(0, {}));
}

const TypeRef& operand_type(const syntax::Expr& written, std::size_t position) {
  const bool is_logical = written.text == "and" || written.text == "or" || written.text == "not";
  const bool is_condition = written.is(Written::conditional) && position == 0;
  return is_logical || is_condition ? bool_type() : int_type();
}

/// The operands have the types that `operand_type` gives.
Expr typed_operation(const syntax::Expr& written, std::vector<Expr> operands) {
  if (written.is(Written::call)) {
    return typed_math_call(written.text, written.span, std::move(operands));
  }
  // C rounds a quotient toward 0. The shared rules would give a real for `/`, and round `%` down.
  if (written.text == "/" || written.text == "%") {
    const Op op = written.text == "/" ? Op::truncated_quotient : Op::remainder;
    return {expr::Operation{op}, int_type(), written.span, std::move(operands)};
  }
  if (written.is(Written::unary, "-") || written.is(Written::unary, "+")) {
    operands.insert(operands.begin(), int_literal(0, written.span));
    return typed_operation({Written::binary, written.text, written.span}, std::move(operands));
  }
  return typed_operator(written, std::move(operands), Arithmetic::loose);
}

class BehaviourReader {
 public:
  explicit BehaviourReader(const Component& component) : component_(component) {}

  void add_state(const toml::Node& entry) {
    if (!consists_of(entry.key.text, "_") || find(entry.key.text, false)) {
      throw InputError(entry.key.span,
                       "a state needs a name of letters, digits and `_` that no port has");
    }
    made.states.push_back({entry.key.text, whole_in(entry)});
  }

  void add_branch(const toml::Node& table) {
    table.allow_only({"when", "cost", "set"});
    if (!made.branches.empty() && !made.branches.back().condition) {
      throw InputError(table.span,
                       "this branch is never taken, since the one before has no `when`");
    }
    Branch& branch = made.branches.emplace_back();
    if (const toml::Node* condition = table.find("when")) {
      branch.condition = converted_to(bool_type(), expression_in(*condition));
    }
    if (const toml::Node* cost = table.find("cost")) {
      branch.cost = amount_in(*cost);
    }
    if (const toml::Node* updates = table.find("set")) {
      for (const toml::Node& entry : updates->entries()) {
        Stmt& update = branch.updates.emplace_back(Stmt{stmt::Assign{}, entry.key.span});
        update.operands.push_back(named(entry.key, true));
        update.operands.push_back(converted_to(int_type(), expression_in(entry)));
      }
    }
  }

  Behaviour made;

 private:
  /// An `INOUT` port names its input where it is read, and its output where it is set.
  [[nodiscard]] std::optional<BehaviourVariable> find(const std::string& name, bool is_set) const {
    const std::vector<Port>& ports = component_.ports;
    if (const auto port = std::ranges::find(ports, name, &Port::name); port != ports.end()) {
      const bool is_output = is_set ? port->is_written : !port->is_read;
      return BehaviourVariable{is_output ? VariableKind::output : VariableKind::input,
                               static_cast<std::size_t>(port - ports.begin())};
    }
    if (const auto state = std::ranges::find(made.states, name, &State::name);
        state != made.states.end()) {
      return BehaviourVariable{VariableKind::state,
                               static_cast<std::size_t>(state - made.states.begin())};
    }
    return std::nullopt;
  }

  [[nodiscard]] Expr named(const Name& name, bool is_set) const {
    const std::optional<BehaviourVariable> variable = find(name.text, is_set);
    if (!variable) {
      std::vector<std::string> known;
      std::ranges::transform(component_.ports, std::back_inserter(known), &Port::name);
      std::ranges::transform(made.states, std::back_inserter(known), &State::name);
      const std::string hint = suggest(name.text, known);
      throw InputError(name.span,
                       fmt::format("`{}` has no port or state `{}`", component_.name, name.text),
                       hint.empty() && !known.empty() ? "it has " + first_few(known) : hint);
    }
    if (is_set && variable->kind == VariableKind::input) {
      throw InputError(name.span, fmt::format("`{}` is an input, and cannot be set", name.text));
    }
    return {expr::Read{id_of(component_, *variable)}, int_type(), name.span};
  }

  [[nodiscard]] Expr typed(const syntax::Expr& written) const {
    if (written.is(Written::name, "true") || written.is(Written::name, "false")) {
      return bool_literal(written.text == "true", written.span);
    }
    if (written.is(Written::name)) {
      return named({written.text, written.span}, false);
    }
    if (written.is(Written::integer) || written.is(Written::real)) {
      const std::int64_t number = parse_integer(written.text).value_or(largest_whole + 1);
      if (number > largest_whole) {
        throw InputError(written.span, "a behaviour has only whole numbers of 32 bits",
                         "count in a smaller unit, such as percent");
      }
      return int_literal(number, written.span);
    }
    refuse_compared_truth(written);
    if (!is_allowed(written)) {
      throw InputError(written.span, "a behaviour cannot have this",
                       "it has + - * / %, < <= == != >= >, && || !, c ? a : b, abs(a), min(a, b) "
                       "and max(a, b)");
    }
    std::vector<Expr> operands;
    operands.reserve(written.operands.size());
    for (const syntax::Expr& operand : written.operands) {
      operands.push_back(converted_to(operand_type(written, operands.size()), typed(operand)));
    }
    return typed_operation(written, std::move(operands));
  }

  [[nodiscard]] Expr expression_in(const toml::Node& node) const {
    if (node.kind == toml::Node::Kind::whole || node.kind == toml::Node::Kind::truth) {
      return int_literal(whole_in(node), node.span);
    }
    if (node.kind != toml::Node::Kind::text) {
      node.refuse("a whole number, or an expression in quotation marks");
    }
    Cursor cursor(tokenize(node.inside(), SymbolSet::like_c));
    const syntax::Expr written = uppaal::TermParser(cursor).expression();
    if (!cursor.at_end()) {
      cursor.fail_expected("the end of the expression");
    }
    return typed(written);
  }

  const Component& component_;
};

}  // namespace

Behaviour read_behaviour(const Component& component, const toml::Node* states,
                         const toml::Node* branches) {
  BehaviourReader reader(component);
  if (states != nullptr) {
    std::ranges::for_each(states->entries(), [&](const auto& entry) { reader.add_state(entry); });
  }
  if (branches != nullptr) {
    std::ranges::for_each(branches->items(), [&](const auto& item) { reader.add_branch(item); });
  }
  return std::move(reader.made);
}

}  // namespace sosie::energy
