// Generates the first-order mutants of a machine. Most come from the sites that its reader has
// recorded: fixed rewrites, such as a false guard, and slots, in which one signal, state or output
// replaces another. The operators for restarts, sneak paths and expressions add the rest.

#include "subjects/machine/operators.hpp"

#include <algorithm>
#include <set>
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

std::vector<Member> without_repeats(std::vector<Member> family) {
  std::set<std::string> seen;
  std::erase_if(family, [&](const Member& member) { return !seen.insert(member.name).second; });
  return family;
}

/// A signal is replaced with every other one. Targets and outputs get only a few replacements, or
/// the number of mutants would be quadratic in the size of the machine.
std::size_t most_alternatives(const std::string& op) {
  if (op == changed_signal) {
    return SIZE_MAX;
  }
  return op == changed_target ? 8 : 2;
}

/// Returns the replacements for a slot: the nearest members of the family on either side first,
/// wrapping around at its ends.
std::vector<const Member*> alternatives_in(const std::vector<Member>& family,
                                           const MachineSites::TextSite& place) {
  const auto own = static_cast<std::size_t>(std::ranges::find(family, place.before, &Member::name) -
                                            family.begin());
  std::vector<const Member*> others;
  for (std::size_t step = 0; step < family.size() && others.size() < most_alternatives(place.op);
       ++step) {
    const std::size_t distance = (step + 1) / 2;
    const std::size_t at = step % 2 == 1 ? own + distance : own + family.size() - distance;
    if (family[at % family.size()].name != place.before) {
      others.push_back(&family[at % family.size()]);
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

std::vector<mutation::Mutant> mutants_of(const Machine& machine, const Alphabet& alphabet,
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
  std::map<std::string, std::vector<Member>> families;
  for (const auto& [name, members] : sites.families) {
    families[name] = without_repeats(members);
  }
  for (const auto& [place, family] : sites.slots) {
    if (place.span.source != machine.source) {
      continue;
    }
    for (const Member* other : alternatives_in(families[family], place)) {
      list.add(mutant_at(place, other->name, {place.span, other->written}));
    }
  }
  for (mutation::Mutant& mutant : mutation::mutants_of(sites.mutation_sites, sites.typed, values)) {
    mutant.scopes = std::prev(sites.scopes.upper_bound(mutant.span.begin))->second;
    list.add(std::move(mutant));
  }
  return list.finish();
}

}  // namespace sosie::machines
