// The eight mutation operators of Yun et al. for traffic policies, as edits of the policy file.
// They replace an attribute (AR), an edge (VR), a number (NCR), a relation (ROR), an arithmetic
// operator (AOR), or a gauge's function or a light (FR), delete a gauge or an edge (VD), or
// exchange two values (NVE). Replacement edges come from the file itself, so no network is needed.

#include "subjects/traffic/operators.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace sosie::traffic {
namespace {

using Kind = Term::Kind;
using mutation::Number;

class PolicyMutator {
 public:
  PolicyMutator(const Policies& policies, const mutation::ReplacementValues& values)
      : values_(values) {
    for (const Policy& policy : policies) {
      const PolicyRule& rule = policy.rule;
      vehicles_.insert(rule.vehicles);
      edges_.insert(rule.edges.begin(), rule.edges.end());
      for (const Term* formula : {&rule.left, &rule.right, &rule.duration}) {
        for_each_term(*formula, [&](const Term& term) {
          if (term.measures_traffic() && term.edge != all_edges) {
            edges_.insert(term.edge);
          }
        });
      }
    }
  }

  void mutate(const Policy& policy) {
    policy_ = &policy;
    const PolicyRule& rule = policy.rule;
    const Policy::Places& places = policy.places;
    replace_attributes();
    replace_number(places.priority, static_cast<double>(policy.priority), Number::whole);
    replace_number(places.hold, static_cast<double>(rule.hold), Number::whole);
    replace_number(places.edges_ahead, static_cast<double>(rule.edges_ahead), Number::whole);
    for (const std::string_view name : relation_names) {
      add("ROR", places.relation, name);
    }
    for (const char* light : {"g", "r", "y"}) {
      add("FR", places.light, light);
    }
    for (const Term* formula : {&rule.left, &rule.right, &rule.duration}) {
      if (formula->measures_traffic()) {
        add("VD", formula->span, "0");
      }
      for_each_term(*formula, [&](const Term& term) { mutate_term(term); });
    }
    for (std::size_t at = 0; rule.reach == Reach::edges && at < rule.edges.size(); ++at) {
      replace_edge(places.edges[at], rule.edges[at]);
      if (rule.edges.size() > 1) {
        add("VD", places.edge_elements[at], "");
      }
    }
    exchange_values();
  }

  std::vector<mutation::Mutant> finish() { return list_.finish(); }

 private:
  [[nodiscard]] std::string role_at(std::uint32_t offset) const {
    const Policy::Places& places = policy_->places;
    const PolicyRule& rule = policy_->rule;
    const std::map<std::string, Span> roles = {
        {"priority", places.priority}, {"vehicles", places.vehicles},   {"watched", places.watched},
        {"left", rule.left.span},      {"right", rule.right.span},      {"hold", places.hold},
        {"reach", places.reach},       {"duration", rule.duration.span}};
    const auto found = std::ranges::find_if(roles, [&](const auto& role) {
      return role.second.begin <= offset && offset < role.second.end;
    });
    return found == roles.end() ? "" : found->first;
  }

  void add(mutation::Mutant mutant) {
    mutant.scopes = {policy_->id};
    mutant.context = role_at(mutant.span.begin) + "," + role_at(mutant.span.end - 1);
    list_.add(std::move(mutant));
  }

  void add(const char* op, const Span& span, std::string_view replacement) {
    if (span.source != nullptr) {
      add({op, {}, span, std::string(replacement)});
    }
  }

  void replace_attributes() {
    const Policy::Places& places = policy_->places;
    for (const std::string& vehicles : vehicles_) {
      add("AR", places.vehicles, vehicles);
    }
    if (places.relation.source != nullptr) {
      add("AR", places.watched, policy_->rule.watches_all ? "edges" : "all");
    }
    add("AR", places.reach, "all");
    add("AR", places.reach, "follow-all");
    if (policy_->rule.edges_ahead == 0) {
      add("AR", places.reach, "follow-current(1)");
    }
    if (!policy_->rule.edges.empty()) {
      add("AR", places.reach, "edges");
    }
  }

  void replace_number(const Span& span, double value, Number kind) {
    for (const std::string& text : values_.of(value, kind)) {
      add("NCR", span, text);
    }
  }

  /// Replaces an edge with its two neighbours among the file's edges, in the order of their names.
  /// Trying all edges would make the number of mutants quadratic in the number of policies.
  void replace_edge(const Span& span, const std::string& edge) {
    if (edges_.empty()) {
      return;
    }
    const auto after = edges_.upper_bound(edge);
    const auto from = edges_.lower_bound(edge);
    add("VR", span, after == edges_.end() ? *edges_.begin() : *after);
    add("VR", span, *std::prev(from == edges_.begin() ? edges_.end() : from));
  }

  void mutate_term(const Term& term) {
    if (term.kind == Kind::number) {
      replace_number(term.mark, term.number,
                     term.number == std::floor(term.number) ? Number::whole_so_far : Number::real);
    } else if (term.measures_traffic()) {
      add("FR", term.mark, term.kind == Kind::count ? "AW" : "NV");
      add("VR", term.edge_span, all_edges);
      replace_edge(term.edge_span, term.edge);
    } else if (term.kind != Kind::negate) {
      for (const char* op : {"+", "-", "*", "/"}) {
        add("AOR", term.mark, op);
      }
      for (std::size_t side = 0; side < 2; ++side) {
        if (term.operands[side].measures_traffic()) {
          add("VD", term.operands[0].span.through(term.operands[1].span),
              term.operands[1 - side].span.text());
        }
      }
    }
  }

  void exchange(const Span& first, const Span& second) {
    if (first.source != nullptr && second.source != nullptr) {
      add(mutation::exchange_of(first, second));
    }
  }

  /// Exchanges the formulas with each other, and the hold time with each formula that is a whole
  /// number.
  void exchange_values() {
    const PolicyRule& rule = policy_->rule;
    exchange(rule.left.span, rule.right.span);
    exchange(rule.left.span, rule.duration.span);
    exchange(rule.right.span, rule.duration.span);
    for (const Term* formula : {&rule.left, &rule.right, &rule.duration}) {
      if (formula->kind == Kind::number && formula->number == std::floor(formula->number)) {
        exchange(policy_->places.hold, formula->mark);
      }
    }
  }

  const mutation::ReplacementValues& values_;
  std::set<std::string> vehicles_ = {std::string(all_vehicles), "ambulance"};
  std::set<std::string> edges_;
  const Policy* policy_ = nullptr;
  mutation::MutantList list_;
};

}  // namespace

std::vector<mutation::Mutant> mutants_of(const Policies& policies,
                                         const mutation::ReplacementValues& values) {
  PolicyMutator mutator(policies, values);
  for (const Policy& policy : policies) {
    mutator.mutate(policy);
  }
  return mutator.finish();
}

}  // namespace sosie::traffic
