#pragma once

#include "formats/spectra/csv.hpp"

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
  team,   ///< its members, or only its name
  label,  ///< says nothing about the team
  other,  ///< perhaps an entity
};

struct Meaning {
  Role role = Role::other;
  /// The heading could as well be the name of an entity, as `P` and `N` could.
  bool is_weak = false;
};

Meaning meaning_of(const std::string& heading);

struct Header {
  Row row;
  CsvReader rest;  ///< the rows below it
};

/// Finds the separator, and the header below any titles. Throws `InputError` if there is none.
Header find_header(const Source& source);

}  // namespace sosie::spectra
