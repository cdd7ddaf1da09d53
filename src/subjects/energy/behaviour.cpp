#include "subjects/energy/behaviour.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "formats/uppaal/term_parser.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using Written = syntax::Kind;

constexpr std::int64_t largest_whole = std::numeric_limits<std::int32_t>::max();

/// Empty unless a behaviour may have this operation.
std::string symbol_of(const syntax::Expr& written) {
  static const std::map<std::string, std::string> words = {
      {"and", "&&"}, {"or", "||"}, {"not", "!"}};
  static const std::set<std::string> signs = {"+",  "-", "*",  "/",  "%", "<",
                                              "<=", ">", ">=", "==", "!="};
  static const std::map<std::string, std::size_t> functions = {{"abs", 1}, {"min", 2}, {"max", 2}};
  if (written.is(Written::unary) || written.is(Written::binary)) {
    if (words.contains(written.text)) {
      return words.at(written.text);
    }
    return signs.contains(written.text) ? written.text : "";
  }
  if (written.is(Written::call) && functions.contains(written.text)) {
    return functions.at(written.text) == written.operands.size() ? written.text : "";
  }
  return written.is(Written::conditional) ? "?" : "";
}

bool is_comparison(const syntax::Expr& written) {
  static const std::set<std::string> signs = {"<", "<=", ">", ">=", "==", "!="};
  return written.is(Written::binary) && signs.contains(written.text);
}

/// C reads these in a way that nobody means.
void refuse_slip(const syntax::Expr& written) {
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
      branch.condition = term_in(*condition);
    }
    if (const toml::Node* cost = table.find("cost")) {
      branch.cost = amount_in(*cost);
    }
    if (const toml::Node* updates = table.find("set")) {
      for (const toml::Node& entry : updates->entries()) {
        branch.updates.push_back({named(entry.key, true), term_in(entry)});
      }
    }
  }

  Behaviour made;

 private:
  /// A port that goes both ways is an input where it is read.
  [[nodiscard]] std::optional<Term> find(const std::string& name, bool is_set) const {
    const std::vector<Port>& ports = component_.ports;
    if (const auto port = std::ranges::find(ports, name, &Port::name); port != ports.end()) {
      const bool is_output = is_set ? port->is_written : !port->is_read;
      return Term{is_output ? Term::Kind::output : Term::Kind::input, port - ports.begin()};
    }
    if (const auto state = std::ranges::find(made.states, name, &State::name);
        state != made.states.end()) {
      return Term{Term::Kind::state, state - made.states.begin()};
    }
    return std::nullopt;
  }

  [[nodiscard]] Term named(const Name& name, bool is_set) const {
    std::optional<Term> term = find(name.text, is_set);
    if (!term) {
      std::vector<std::string> known;
      std::ranges::transform(component_.ports, std::back_inserter(known), &Port::name);
      std::ranges::transform(made.states, std::back_inserter(known), &State::name);
      const std::string hint = suggest(name.text, known);
      throw InputError(name.span,
                       fmt::format("`{}` has no port or state `{}`", component_.name, name.text),
                       hint.empty() && !known.empty() ? "it has " + first_few(known) : hint);
    }
    if (is_set && term->kind == Term::Kind::input) {
      throw InputError(name.span, fmt::format("`{}` is an input, and cannot be set", name.text));
    }
    term->span = name.span;
    return std::move(*term);
  }

  [[nodiscard]] Term term_of(const syntax::Expr& written) const {
    if (written.is(Written::name, "true") || written.is(Written::name, "false")) {
      return {Term::Kind::number, written.text == "true" ? 1 : 0};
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
      return {Term::Kind::number, number};
    }
    refuse_slip(written);
    const auto* const symbol = std::ranges::find(operation_symbols, symbol_of(written));
    if (symbol == operation_symbols.end()) {
      throw InputError(written.span, "a behaviour cannot have this",
                       "it has + - * / %, < <= == != >= >, && || !, c ? a : b, abs(a), min(a, b) "
                       "and max(a, b)");
    }
    Term term{Term::Kind::operation,
              0,
              static_cast<Operation>(symbol - operation_symbols.begin()),
              {},
              written.span};
    if (written.is(Written::unary) && term.operation != Operation::negate) {
      term.operands.emplace_back();  // a sign works on 0
    }
    std::ranges::transform(written.operands, std::back_inserter(term.operands),
                           [&](const syntax::Expr& operand) { return term_of(operand); });
    return term;
  }

  [[nodiscard]] Term term_in(const toml::Node& node) const {
    if (node.kind == toml::Node::Kind::whole || node.kind == toml::Node::Kind::truth) {
      return {Term::Kind::number, whole_in(node)};
    }
    if (node.kind != toml::Node::Kind::text) {
      node.refuse("a whole number, or an expression in quotation marks");
    }
    Cursor cursor(tokenize(node.inside(), SymbolSet::like_c));
    const syntax::Expr written = uppaal::TermParser(cursor).expression();
    if (!cursor.at_end()) {
      cursor.fail_expected("the end of the expression");
    }
    return term_of(written);
  }

  const Component& component_;
};

std::optional<Span> first_read(const Term& term, std::size_t port) {
  if (term.kind == Term::Kind::input && std::cmp_equal(term.number, port)) {
    return term.span;
  }
  for (const Term& operand : term.operands) {
    if (const std::optional<Span> read = first_read(operand, port)) {
      return read;
    }
  }
  return std::nullopt;
}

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

std::optional<Span> first_read(const Behaviour& behaviour, std::size_t port) {
  for (const Branch& branch : behaviour.branches) {
    std::optional<Span> read =
        branch.condition ? first_read(*branch.condition, port) : std::nullopt;
    for (const Update& update : branch.updates) {
      read = read ? read : first_read(update.value, port);
    }
    if (read) {
      return read;
    }
  }
  return std::nullopt;
}

std::int64_t whole_in(const toml::Node& node) {
  const bool is_whole =
      node.kind == toml::Node::Kind::whole || node.kind == toml::Node::Kind::truth;
  if (!is_whole || std::fabs(node.amount) > largest_whole) {
    node.refuse("a whole number of 32 bits");
  }
  return static_cast<std::int64_t>(node.amount);
}

double amount_in(const toml::Node& node) {
  if (node.number() < 0) {
    node.refuse("0 or more");
  }
  return node.number();
}

}  // namespace sosie::energy
