// Generates the first-order mutants of a machine. Most come from the sites that its reader has
// recorded: fixed rewrites, such as a false guard, and slots, in which one signal, state or output
// replaces another. The operators for restarts, sneak paths and expressions add the rest.

#include "subjects/machine/operators.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "analyses/mutation/models/operators.hpp"
#include "analyses/mutation/mutation_subject.hpp"
#include "subjects/machine/restart_operator.hpp"
#include "subjects/machine/sneak_operator.hpp"

namespace sosie::machines {
namespace {

using Member = MachineSites::Member;

/// The mutant is described in words, since its edit may change only XML ids that mean nothing to a
/// reader.
mutation::Mutant mutant_at(const MachineSites::TextSite& place, const std::string& after,
                           Edit edit) {
  return {.op = place.op,
          .scopes = place.scopes,
          .span = place.span,
          .replacement = after,
          .repairs = {std::move(edit)},
          .context = place.context,
          .elsewhere = mutation::SideFileEdit{place.span.source, place.before}};
}

/// The distinct members of a family.
struct Family {
  std::vector<Member> in_order;
  std::map<std::string, std::size_t> positions;
  std::shared_ptr<const mutation::Alternatives> by_name;

  explicit Family(const std::vector<Member>& members = {}) {
    for (const Member& member : members) {
      if (positions.emplace(member.name, in_order.size()).second) {
        in_order.push_back(member);
      }
    }
    mutation::Alternatives sorted;
    sorted.reserve(positions.size());
    for (const auto& [name, at] : positions) {
      sorted.push_back({name, in_order[at].written});
    }
    by_name = std::make_shared<const mutation::Alternatives>(std::move(sorted));
  }
};

/// Returns the replacements for a target or an output: the nearest members of the family on either
/// side first, wrapping around at its ends. They are few, or the number of mutants would be
/// quadratic in the size of the machine.
std::vector<const Member*> nearest_in(const Family& family, const MachineSites::TextSite& place) {
  const std::size_t most = place.op == changed_target ? 8 : 2;
  const std::size_t size = family.in_order.size();
  const auto found = family.positions.find(place.before);
  const std::size_t own = found == family.positions.end() ? size : found->second;
  std::vector<const Member*> others;
  for (std::size_t step = 0; step < size && others.size() < most; ++step) {
    const std::size_t distance = (step + 1) / 2;
    const Member& other =
        family.in_order[(step % 2 == 1 ? own + distance : own + size - distance) % size];
    if (other.name != place.before) {
      others.push_back(&other);
    }
  }
  return others;
}

}  // namespace

std::vector<std::string> operator_names(bool is_partial) {
  std::vector<std::string> names = {false_guard,  missing_call,   missing_signal,
                                    missing_time, changed_signal, changed_target};
  if (!is_partial) {
    names.insert(names.end(), {changed_restart, sneak_path});
  }
  names.insert(names.end(), mutation::policy_operators.begin(), mutation::policy_operators.end());
  return names;
}

mutation::Catalogue mutants_of(const Machine& machine, const Alphabet& alphabet,
                               const mutation::ReplacementValues& values) {
  const MachineSites& sites = machine.sites;
  mutation::MutantList list;
  for (const auto& [place, after, edit] : sites.rewrites) {
    if (place.span.source == machine.source) {
      list.add(mutant_at(place, after, edit));
    }
  }
  for (const auto& [place, after, edit] : changed_restarts(machine)) {
    list.add(mutant_at(place, after, edit));
  }
  for (mutation::Mutant& mutant : sneak_paths(machine, alphabet)) {
    list.add(std::move(mutant));
  }
  std::map<std::string, Family> families;
  for (const auto& [name, members] : sites.families) {
    families.emplace(name, members);
  }
  for (const auto& [place, family] : sites.slots) {
    if (place.span.source != machine.source) {
      continue;
    }
    if (place.op == changed_signal) {  // a signal is replaced with every other one
      list.add_each(mutant_at(place, "", {}), families[family].by_name);
      continue;
    }
    for (const Member* other : nearest_in(families[family], place)) {
      list.add(mutant_at(place, other->name, {place.span, other->written}));
    }
  }
  for (mutation::Mutant& mutant : mutation::mutants_of(sites.mutation_sites, sites.typed, values)) {
    mutant.scopes = std::prev(sites.scopes.upper_bound(mutant.span.begin))->second;
    list.add(std::move(mutant));
  }
  return list.catalogue();
}

}  // namespace sosie::machines
