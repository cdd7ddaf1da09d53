#pragma once

#include <cstdint>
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
enum class Trust : std::uint8_t {
  short_name,  ///< could as well name an entity, as `P` and `N` could
  guessed,     ///< has a word such as `probability` among unknown ones
  vague,       ///< such as `result`
  clear,
};

struct Meaning {
  Role role = Role::other;
  Trust trust = Trust::clear;
  /// Of a probability whose words point both ways, as in `probability of no failure`.
  bool is_two_faced = false;
};

Meaning meaning_of(const std::string& heading);

}  // namespace sosie::spectra
