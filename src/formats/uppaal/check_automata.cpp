// Type-checks the locations and edges of one process.
//
// An invariant is split into the rates of clocks and the remaining condition. Branchpoints are
// eliminated: each path from an edge through branchpoints to a location becomes one ending of that
// edge, with the updates along the path and the product of its branching probabilities.

#include <fmt/core.h>

#include "formats/uppaal/checker.hpp"
#include "formats/uppaal/operators.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {
namespace {

using syntax::Kind;

bool mentions(const syntax::Expr& written, const std::string& name) {
  if (written.is(Kind::binder, name)) {
    return mentions(written.operands[0], name);
  }
  return written.is(Kind::name, name) ||
         std::ranges::any_of(written.operands,
                             [&](const syntax::Expr& operand) { return mentions(operand, name); });
}

Expr all_of(std::vector<Expr> terms, const Span& span) {
  if (terms.empty()) {
    return bool_literal(true, span);
  }
  return joined("and", terms.front().span.through(terms.back().span), terms);
}

}  // namespace

// Expands a `forall` only over the conjuncts that mention its variable. In `forall (i : T) a[i]' ==
// 0 && forall (i : T) b[i]' == 0`, the second quantifier is nested in the first, and a full
// expansion would give n * n rates.
void Checker::add_quantified(const syntax::Expr& binder, const syntax::Expr& body,
                             const std::function<void(const syntax::Expr&)>& add) {
  if (body.is(Kind::binary, "and")) {
    add_quantified(binder, body.operands[0], add);
    add_quantified(binder, body.operands[1], add);
  } else if (mentions(body, binder.text)) {
    for_each_value(binder, [&] { add(body); });
  } else {
    domain(binder.operands[0]);
    add(body);
  }
}

void Checker::add_invariant(const syntax::Expr& written, const Expr& condition, Location& location,
                            std::vector<Expr>& bounds) {
  const std::vector<syntax::Expr>& operands = written.operands;
  const auto add = [&](const syntax::Expr& part) {
    add_invariant(part, condition, location, bounds);
  };
  const auto is_rate = [&](std::size_t side) { return operands[side].is(Kind::unary, "'"); };
  const bool is_implication = written.is(Kind::binary, "=>");
  if (has_rate(written) && written.is(Kind::binary, "and")) {
    std::ranges::for_each(operands, add);
  } else if (has_rate(written) && written.is(Kind::call, "forall")) {
    add_quantified(operands[0], operands[0].operands[1], add);
  } else if (has_rate(written) && (is_implication || written.is(Kind::binary, "or"))) {
    const std::size_t rated = !is_implication && has_rate(operands[0]) ? 0 : 1;
    const Expr other = as_truth(pure(operands[1 - rated], "an invariant"));
    add_invariant(operands[rated],
                  binary_operation("and", written.span, condition,
                                   is_implication ? other : negation_of(other)),
                  location, bounds);
  } else if (written.is(Kind::binary, "==") && (is_rate(0) || is_rate(1))) {
    const std::size_t side = is_rate(0) ? 0 : 1;
    Expr clock = pure(operands[side].operands[0], "an invariant");
    if (clock.type->device != Device::clock) {
      throw InputError(clock.span,
                       "only a clock has a rate, but this is of type " + title_of(*clock.type));
    }
    location.rates.push_back(
        {std::move(clock), as_double(pure(operands[1 - side], "a rate")), condition, written.span});
  } else {
    Expr bound = as_truth(pure(written, "an invariant"));
    const auto* literal = condition.as<expr::Literal>();
    bounds.push_back(literal != nullptr && literal->value != 0
                         ? std::move(bound)
                         : binary_operation("=>", written.span, condition, std::move(bound)));
  }
}

Location Checker::location_of(const LocationSyntax& written) {
  Location location{written.title(), written.span, written.kind};
  std::vector<Expr> bounds;
  for (const syntax::Expr& conjunct : written.invariant.items) {
    add_invariant(conjunct, bool_literal(true, {}), location, bounds);
  }
  location.invariant = all_of(std::move(bounds), written.span);
  for (const syntax::Expr& item : written.rate.items) {
    Expr number = as_double(pure(item, "an exponential rate"));
    location.exit_rate = location.exit_rate
                             ? binary_operation("/", location.exit_rate->span.through(item.span),
                                                *location.exit_rate, std::move(number))
                             : std::move(number);
  }
  return location;
}

Expr Checker::guard_of(const EdgeSyntax& written) {
  std::vector<Expr> terms;
  std::ranges::transform(written.guard.items, std::back_inserter(terms),
                         [&](const syntax::Expr& item) { return pure(item, "a guard"); });
  return all_of(std::move(terms), written.span);
}

std::optional<Synchronisation> Checker::synchronisation_of(const EdgeSyntax& written) {
  if (written.channel.items.empty()) {
    return std::nullopt;
  }
  Expr channel = pure(written.channel.items[0], "a synchronisation");
  if (channel.type->device < Device::channel) {
    throw InputError(channel.span, "this is no channel, but of type " + title_of(*channel.type));
  }
  return Synchronisation{std::move(channel), !written.synchronisation.text().ends_with('?')};
}

void Checker::add_branch(const TemplateSyntax& template_syntax, const EdgeSyntax& edge,
                         std::size_t selected, std::vector<EdgeBranch>& all) {
  if (selected < edge.selects.items.size()) {
    for_each_value(edge.selects.items[selected],
                   [&] { add_branch(template_syntax, edge, selected + 1, all); });
    return;
  }
  Expr weight = edge.weight.items.empty() ? real_literal(1, edge.span)
                                          : as_double(pure(edge.weight.items[0], "a weight"));
  const Span place = weight.span;
  if (!edge.guard.items.empty()) {
    weight = choice(place, guard_of(edge), std::move(weight), real_literal(0, {}));
  }
  const std::optional<Synchronisation> synchronisation = synchronisation_of(edge);
  std::vector<EdgeBranch> endings = endings_of(template_syntax, edge);
  std::vector<Expr> shares;
  std::ranges::transform(endings, std::back_inserter(shares), &EdgeBranch::weight);
  const Expr total = joined("+", place, shares);
  for (EdgeBranch& ending : endings) {
    if (synchronisation &&
        (ending.synchronisation || !synchronisation->sends || !synchronisation->is_broadcast())) {
      throw InputError(edge.synchronisation,
                       "after a branchpoint, a transition can only send, on one broadcast channel");
    }
    ending.synchronisation = synchronisation ? synchronisation : ending.synchronisation;
    ending.weight =
        endings.size() == 1
            ? weight
            : binary_operation("*", place, weight,
                               binary_operation("/", place, std::move(ending.weight), total));
    for_each_node(ending.weight, [&](const Expr&) { count_node(place); });
    all.push_back(std::move(ending));
  }
}

std::vector<EdgeBranch> Checker::branches_of(const TemplateSyntax& template_syntax,
                                             std::size_t branchpoint) {
  const Span& span = template_syntax.locations[branchpoint].span;
  if (branch_depth_ >= limits::nesting) {
    throw InputError(span, "the edges from this branchpoint lead back to it");
  }
  const DepthGuard guard(branch_depth_, limits::nesting, span);
  // The `select` variables of the incoming edge are not visible after the branchpoint.
  const ScopeGuard inside(*this, *process_scope_);
  std::vector<EdgeBranch> all;
  for (const std::size_t edge : template_syntax.locations[branchpoint].outgoing) {
    add_branch(template_syntax, template_syntax.edges[edge], 0, all);
  }
  if (all.empty()) {
    throw InputError(span, "no edge leaves this branchpoint");
  }
  return all;
}

std::vector<EdgeBranch> Checker::endings_of(const TemplateSyntax& template_syntax,
                                            const EdgeSyntax& written) {
  Block update;
  add_effects(written.update.items, update);
  if (!template_syntax.locations[written.target].is_branchpoint) {
    return {{real_literal(1, written.span), std::nullopt, std::move(update),
             template_syntax.locations[written.target].position}};
  }
  std::vector<EdgeBranch> endings = branches_of(template_syntax, written.target);
  for (EdgeBranch& ending : endings) {
    ending.update.insert(ending.update.begin(), update.begin(), update.end());
  }
  return endings;
}

Edge Checker::edge_of(const TemplateSyntax& template_syntax, const EdgeSyntax& written) {
  Scope scope{scope_, written.element};
  const ScopeGuard inside(*this, scope);
  Edge edge{written.span};
  double selections = 1;
  for (const syntax::Expr& binder : written.selects.items) {
    const TypeRef type = domain(binder.operands[0]);
    edge.selected.push_back(add_local({binder.text, binder.span}, {type, true}));
    selections *= type->range.high - type->range.low + 1;
    if (selections > limits::selections) {
      throw InputError(binder.span,
                       fmt::format("this selects among more values than the limit of {}",
                                   with_commas(limits::selections)));
    }
  }
  edge.guard = guard_of(written);
  edge.synchronisation = synchronisation_of(written);
  edge.endings = endings_of(template_syntax, written);
  for (const EdgeBranch& ending : edge.endings) {
    if (edge.synchronisation && ending.synchronisation) {
      throw InputError(ending.synchronisation->channel.span,
                       "the edge into this branchpoint has a channel already");
    }
  }
  return edge;
}

void Checker::add_locations(const TemplateSyntax& template_syntax, Automaton& automaton) {
  const auto in_template = [&](const std::string& part) {
    return fmt::format(
        "{} of the template `{}`{}", part, template_syntax.name.text,
        automaton.name == template_syntax.name.text ? "" : ", for " + automaton.name);
  };
  process_scope_ = scope_;
  std::vector<std::string> titles;
  for (const LocationSyntax& written : template_syntax.locations) {
    if (!written.is_branchpoint) {
      titles.push_back(written.title());
      within([&] { return in_template("the location `" + written.title() + "`"); },
             [&] { automaton.locations.push_back(location_of(written)); });
    }
  }
  for (const EdgeSyntax& written : template_syntax.edges) {
    if (!template_syntax.locations[written.source].is_branchpoint) {
      Location& source = automaton.locations[template_syntax.locations[written.source].position];
      within([&] { return in_template(template_syntax.title_of(written)); },
             [&] { source.edges.push_back(edge_of(template_syntax, written)); });
    }
  }
  // Only queries can name locations, so their names are declared after the edges have been checked.
  const TypeRef type = enumeration_type("location", std::move(titles));
  automaton.location = add_variable({"location", automaton.span}, type, Storage::shared);
  model_.variables[automaton.location].image = {
      static_cast<Word>(template_syntax.locations[template_syntax.initial].position)};
  const Expr current{expr::Read{automaton.location}, type, automaton.span};
  Word position = 0;
  for (const LocationSyntax& written : template_syntax.locations) {
    if (written.is_branchpoint) {
      continue;
    }
    Symbol symbol{
        .declared = written.span,
        .value = operation(Op::equal, written.span, {current, int_literal(position++, {})}),
        .is_const = true};
    if (written.name && !scope_->names.emplace(written.name->text, std::move(symbol)).second) {
      throw InputError(written.span, fmt::format("the template `{}` already has the name `{}`",
                                                 template_syntax.name.text, written.name->text));
    }
  }
  scope_->names.emplace("location", Symbol{Symbol::Kind::value, automaton.span, current, true});
}

}  // namespace sosie::uppaal
