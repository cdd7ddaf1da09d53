#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace sosie::spectra {

enum class Role : std::uint8_t {
  probability,
  failure_probability,
  passes,
  failures,
  runs,
  margin,
  time_margin,
  format,
  members,
  links,       ///< a list that has only some of the members
  one_member,  ///< such as `member 2`
  team,        ///< its members, or only its name
  label,       ///< says nothing about the team
  other,       ///< perhaps an entity
};

/// How reliably a heading shows its role, in ascending order.
enum class Certainty : std::uint8_t {
  short_name,  ///< could as well name an entity, as `P` and `N` could
  inferred,    ///< has a word such as `probability` among unknown ones
  vague,       ///< such as `result`
  clear,
  given,  ///< by the user
};

struct Meaning {
  Role role = Role::other;
  Certainty certainty = Certainty::clear;
  /// Whether the heading of an outcome fails to say if more is better, as `score` does, or points
  /// both ways, as `probability of no failure` does.
  bool lacks_direction = false;
};

/// The roles that the user has given to columns, by their headings in lower case.
using GivenRoles = std::map<std::string, Role>;

/// Adds the role that a text `HEADING=ROLE` gives. Throws `InputError` if it is not of that form.
void add_given_role(const std::string& text, GivenRoles& roles);

/// Returns the option that gives a column this role, for use in a hint.
std::string option_for(const std::string& heading, std::string_view role);

Meaning meaning_of(const std::string& heading, const GivenRoles& roles);

/// Whether a list under this heading may name others than those who took part, as under `absent` or
/// `failed members`.
bool may_list_others(const std::string& heading);

/// Whether the heading has a word such as `aborted`, which describes a run rather than a member.
bool speaks_of_run(const std::string& heading);

}  // namespace sosie::spectra
