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

/// How far a heading can be taken at its word, from the least.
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
  /// Of an outcome whose words do not say whether more is better, as with `score`, or point both
  /// ways, as in `probability of no failure`.
  bool lacks_direction = false;
};

/// What the user has said of some columns, by their headings in lower case.
using GivenRoles = std::map<std::string, Role>;

/// From `HEADING=ROLE`. Throws `InputError` if it is not of that form.
void add_given_role(const std::string& text, GivenRoles& roles);

/// How to say that a column has this role, for a hint.
std::string option_for(const std::string& heading, std::string_view role);

Meaning meaning_of(const std::string& heading, const GivenRoles& roles);

/// Whether a list under it may hold others than those who took part, as with `absent` or `failed
/// members`.
bool may_list_others(const std::string& heading);

/// Whether it has a word such as `aborted`, which is said of a run rather than of a member.
bool speaks_of_run(const std::string& heading);

}  // namespace sosie::spectra
