#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/policies/policy.hpp"
#include "formats/xml/kind.hpp"
#include "formats/xml/namespaces.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

using xml::Element;
using xml::Text;

/// The position of the word among the choices, in any case.
std::size_t choice_of(const Text& word, const std::vector<std::string>& choices,
                      std::string_view what) {
  const auto found = std::ranges::find(choices, lower_case(word.raw), lower_case);
  if (found == choices.end()) {
    throw InputError(word.span, fmt::format("`{}` is no {}", word.decoded(), what),
                     "write one of " + join(choices, ", "));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::int64_t whole_number(const Text& text, std::int64_t least, std::string_view what) {
  const std::optional<double> number = parse_real(text.raw);
  if (!number || *number != std::floor(*number) || *number < static_cast<double>(least) ||
      *number > limits::count) {
    throw InputError(text.span,
                     fmt::format("{} is a whole number{}, not `{}`", what,
                                 least < 0 ? "" : fmt::format(" from {}", least), text.raw));
  }
  return static_cast<std::int64_t>(*number);
}

const Text& value_of(const Element& element) {
  element.allow_only({}, {});
  return element.content();
}

void read_condition(const Element& location, Policy& policy) {
  PolicyRule& rule = policy.rule;
  if (location.children.empty() && rule.watches_all) {
    rule.left = {.kind = Term::Kind::count, .edge = std::string(all_edges)};
    return;
  }
  const std::vector<std::string> names = {"left", "operator", "right"};
  std::array<const Text*, 3> sides = {};
  for (const Element& formula : location.children) {
    formula.allow_only({"side"}, {});
    const Text& side = formula.required_attribute("side");
    const Text*& content = sides.at(choice_of(side, names, "side of a formula"));
    if (content != nullptr) {
      throw InputError(side.span, fmt::format("the formula already has its `{}`", side.raw));
    }
    content = &formula.content();
  }
  for (std::size_t at = 0; at < sides.size(); ++at) {
    if (sides.at(at) == nullptr) {
      throw InputError(location.name.span,
                       fmt::format("this lacks its <formula side=\"{}\">", names[at]));
    }
  }
  rule.left = parse_formula(*sides[0]);
  rule.relation = static_cast<Relation>(
      choice_of(*sides[1], {relation_names.begin(), relation_names.end()}, "operator"));
  rule.right = parse_formula(*sides[2]);
  policy.places.relation = sides[1]->span;
}

void read_factor(const Element& factor, Policy& policy) {
  factor.allow_only({}, {"vehicle", "location", "time"});
  if (const Element* vehicle = factor.child("vehicle")) {
    vehicle->allow_only({"target"}, {});
    if (!vehicle->texts.empty()) {
      throw InputError(vehicle->texts[0].span, "<vehicle> holds no text",
                       "name the vehicles in `target`");
    }
    const Text& target = vehicle->required_attribute("target");
    policy.rule.vehicles = lower_case(target.raw) == all_vehicles ? all_vehicles : target.raw;
    policy.places.vehicles = target.span;
  }
  const Element& location = factor.required_child("location");
  location.allow_only({"target"}, {"formula"});
  const Text& target = location.required_attribute("target");
  policy.rule.watches_all = choice_of(target, {"edges", "all"}, "location of a factor") == 1;
  policy.places.watched = target.span;
  read_condition(location, policy);
  if (const Element* time = factor.child("time")) {
    policy.rule.hold = whole_number(value_of(*time), 0, "the time of a factor");
    policy.places.hold = time->content().span;
  }
}

void read_reach(const Text& target, Policy& policy) {
  constexpr std::string_view opening = "follow-current(";
  policy.places.reach = target.span;
  if (lower_case(target.raw).starts_with(opening) && target.raw.ends_with(')')) {
    Span& count = policy.places.edges_ahead;
    count = {target.span.source, target.span.begin + std::uint32_t{opening.size()},
             target.span.end - 1};
    policy.rule.reach = Reach::route;
    policy.rule.edges_ahead =
        whole_number({std::string(trim(count.text())), count}, 1, "the number of edges to follow");
    return;
  }
  policy.rule.reach = static_cast<Reach>(choice_of(
      target, {"edges", "all", "follow-all", "follow-current(N)"}, "location of an operation"));
}

void read_operation(const Element& operation, Policy& policy) {
  operation.allow_only({}, {"location", "time", "light"});
  const Element& location = operation.required_child("location");
  location.allow_only({"target"}, {"edge"});
  read_reach(location.required_attribute("target"), policy);
  for (const Element& edge : location.children) {
    policy.rule.edges.push_back(value_of(edge).raw);
    policy.places.edges.push_back(edge.content().span);
    policy.places.edge_elements.push_back(edge.extent);
  }
  if (policy.rule.reach == Reach::edges && location.children.empty()) {
    throw InputError(location.name.span, "an operation on `edges` needs at least one <edge>");
  }
  policy.rule.duration = parse_formula(value_of(operation.required_child("time")));
  const Text& light = value_of(operation.required_child("light"));
  policy.rule.light = std::string_view("gry")[choice_of(light, {"g", "r", "y"}, "light")];
  policy.places.light = light.span;
}

Policy read_policy(const Element& element) {
  element.allow_only({"id", "priority"}, {"factor", "operation"});
  const Text& id = element.required_attribute("id");
  const Text& priority = element.required_attribute("priority");
  Policy policy{printable(id.decoded()), whole_number(priority, -limits::count, "a priority")};
  policy.places.id = id.span;
  policy.places.priority = priority.span;
  read_factor(element.required_child("factor"), policy);
  read_operation(element.required_child("operation"), policy);
  policy.meaning = meaning_of(policy.rule);
  return policy;
}

}  // namespace

Policies read_policies(const Source& source) {
  Element root = xml::read(source);
  xml::rename_prefixes(root, [own = xml::name_of_root(root)](const xml::QualifiedName& name) {
    const bool is_own = own.uri.empty() ? name.prefix == own.prefix : name.uri == own.uri;
    return is_own ? "" : name.prefix;
  });
  if (root.name.raw != "policySet") {
    throw InputError(root.name.span, fmt::format("expected <policySet>, not <{}>", root.name.raw),
                     xml::kind_of(source) == xml::Kind::sumo_scenario
                         ? "name the policies first, and a scenario with --tests"
                         : "other XML that Sosie reads has the root <scxml>, <uml:Model>, <nta> "
                           "or <EAXML>");
  }
  root.allow_only({}, {"policy"});
  Policies policies;
  std::set<std::string> ids;
  for (const Element& element : root.children) {
    const Policy& policy = policies.emplace_back(read_policy(element));
    if (!ids.insert(policy.id).second) {
      throw InputError(policy.places.id, fmt::format("there is already a policy `{}`", policy.id));
    }
  }
  return policies;
}

bool is_policy_file(const std::string& path) {
  const xml::Kind kind = xml::kind_of_file(path);
  // The reader of policies says what is wrong with the last two.
  return kind == xml::Kind::policies || kind == xml::Kind::sumo_scenario ||
         (kind == xml::Kind::unknown && lower_case(path).ends_with(".xml"));
}

}  // namespace sosie::traffic
