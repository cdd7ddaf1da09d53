// Translates JANI's expressions, which are JSON trees, node by node to the syntax tree that all
// languages share, so that the same typing rules apply to them. It also prints such a tree as text.

#include "formats/jani/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <set>
#include <unordered_map>

#include "formats/jani/operators.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

using json::Node;
using syntax::Kind;

/// Builds a node whose operands are these members of a JSON object.
template <typename... Members>
syntax::Expr node_from_members(Kind kind, std::string_view text, const Node& node,
                               const Members*... members) {
  syntax::Expr made{kind, std::string(text), node.span};
  made.operands.reserve(sizeof...(members));
  (made.operands.push_back(expression_of(node.at(members))), ...);
  node.allow_only({members..., "op"});
  return made;
}

syntax::Expr node_from_list(Kind kind, const std::string& text, const Node& node,
                            const char* member) {
  syntax::Expr made{kind, text, node.span};
  std::ranges::transform(node.at(member).elements(), std::back_inserter(made.operands),
                         expression_of);
  return made;
}

syntax::Expr named_number(const Node& name) {
  if (name.string() != "e" && name.string() != "π") {
    throw InputError(name.span, fmt::format("there is no constant `{}`", name.text));
  }
  return {Kind::real, fmt::format("{}", name.text == "e" ? std::numbers::e : std::numbers::pi),
          name.span};
}

syntax::Expr structured_operation(const std::string& op, const Node& node) {
  if (op == "ite") {
    return node_from_members(Kind::conditional, "", node, "if", "then", "else");
  }
  if (op == "aa") {
    return node_from_members(Kind::index, "", node, "exp", "index");
  }
  if (op == "av") {
    node.allow_only({"op", "elements"});
    return node_from_list(Kind::list, "", node, "elements");
  }
  if (op == "ac") {
    node.allow_only({"op", "var", "length", "exp"});
    return {Kind::binder,
            node.at("var").string(),
            node.span,
            {expression_of(node.at("length")), expression_of(node.at("exp"))}};
  }
  if (op == "call") {
    node.allow_only({"op", "function", "args"});
    return node_from_list(Kind::call, "." + node.at("function").string(), node, "args");
  }
  const std::set<std::string> queries = {"Pmin", "Pmax", "Emin", "Emax", "Smin", "Smax",
                                         "U",    "W",    "R",    "F",    "G",    "filter"};
  throw InputError(node.at("op").span,
                   fmt::format("`{}` {} not supported", op,
                               queries.contains(op) ? "inside another formula is" : "is"));
}

syntax::Expr operation(const Node& node) {
  static const std::unordered_map<std::string_view, std::string_view> operators = {
      {"∨", "or"}, {"∧", "and"}, {"⇒", "=>"}, {"=", "=="}, {"≠", "!="}, {"<", "<"}, {"≤", "<="},
      {">", ">"},  {"≥", ">="},  {"+", "+"},  {"-", "-"},  {"*", "*"},  {"/", "/"}, {"%", "%"}};
  static const std::set<std::string> of_two = {"pow", "log", "min", "max"};
  const std::string& op = node.at("op").string();
  if (const auto found = operators.find(op); found != operators.end()) {
    return node_from_members(Kind::binary, found->second, node, "left", "right");
  }
  if (of_two.contains(op)) {
    return node_from_members(Kind::call, op, node, "left", "right");
  }
  if (is_function_of_one(op)) {
    return node_from_members(Kind::call, op, node, "exp");
  }
  if (op == "¬") {
    return node_from_members(Kind::unary, "not", node, "exp");
  }
  if (op == "deadlock" || op == "initial") {
    return {Kind::quoted, op == "initial" ? "init" : op, node.span};
  }
  return structured_operation(op, node);
}

std::string operand_text(const syntax::Expr& operand) {
  return operand.is(Kind::binary) || operand.is(Kind::conditional) ? "(" + text_of(operand) + ")"
                                                                   : text_of(operand);
}

/// Replaces by `_` the characters that would split a name. A JANI name may contain any character,
/// and the printed text is later split into words.
std::string word_for(std::string name) {
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool joins_words =
        name[at] == '.' && std::isalpha(static_cast<unsigned char>(name[at + 1])) != 0;
    if (std::isalnum(static_cast<unsigned char>(name[at])) == 0 && !joins_words) {
      name[at] = '_';
    }
  }
  return name;
}

}  // namespace

syntax::Expr expression_of(const Node& node) {
  if (node.is(Node::Kind::number)) {
    // Tools that export exact fractions write integers that are too large for an int, so those are
    // read as reals.
    const std::optional<std::int64_t> whole = parse_integer(node.text);
    return {whole && *whole == static_cast<std::int32_t>(*whole) ? Kind::integer : Kind::real,
            node.text, node.span};
  }
  if (node.is(Node::Kind::boolean) || node.is(Node::Kind::string)) {
    return {Kind::name, node.text, node.span};
  }
  if (!node.is(Node::Kind::object)) {
    throw InputError(node.span, "expected an expression");
  }
  if (node.find("distribution") != nullptr) {
    throw InputError(node.span, "sampling from a distribution is not supported in a Markov chain");
  }
  return node.find("constant") != nullptr ? named_number(node.at("constant")) : operation(node);
}

syntax::Expr wrapped_expression_of(const Node& node) {
  node.allow_only({"exp"});
  return expression_of(node.at("exp"));
}

std::string text_of(const syntax::Expr& written) {
  const bool is_bracketed =
      written.is(Kind::call) || written.is(Kind::list) || written.is(Kind::binder);
  std::vector<std::string> parts(written.operands.size());
  std::ranges::transform(written.operands, parts.begin(), is_bracketed ? text_of : operand_text);
  switch (written.kind) {
    case Kind::name:
      return word_for(written.text);
    case Kind::quoted:
      return "\"" + written.text + "\"";
    case Kind::unary:
      return "!" + parts[0];
    case Kind::binary:
      return join(parts, " " + syntax::short_form_of(written.text) + " ");
    case Kind::conditional:
      return fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2]);
    case Kind::index:
      return fmt::format("{}[{}]", parts[0], parts[1]);
    case Kind::field:
      return fmt::format("{}.{}", parts[0], written.text);
    case Kind::call:
      return fmt::format("{}({})",
                         word_for(written.text.substr(written.text.starts_with('.') ? 1 : 0)),
                         join(parts, ", "));
    default:
      return is_bracketed ? "[" + join(parts, ", ") + "]" : written.text;
  }
}

}  // namespace sosie::jani
