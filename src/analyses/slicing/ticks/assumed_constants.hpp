#pragma once

#include <set>
#include <string>
#include <vector>

#include "formats/common/outline.hpp"

namespace sosie::slicing {

/// Knowing a constant or an attribute may settle a branch or an index, and make a slice smaller.
/// But `--set` can change them later, so a slice must say which ones it has relied on.
class AssumedConstants {
 public:
  /// Identifies the constants and attributes that a known value was computed from.
  using Basis = std::uint32_t;
  static constexpr Basis none = 0;

  Basis of_text(const Span& span) { return add({.text = span}); }
  /// `name` is a key of `Outline::definitions`.
  Basis of_definition(std::string name) { return add({.definition = std::move(name)}); }
  Basis of_both(Basis left, Basis right);

  void rely_on(Basis basis);
  /// The names of the constants that were relied on, and of the attributes, as
  /// `group[*].attribute`.
  [[nodiscard]] std::set<std::string> relied_on(const Outline& outline) const;

 private:
  struct Entry {
    Span text = {};
    std::string definition = {};
    Basis left = none;
    Basis right = none;
    bool is_relied_on = false;
  };

  Basis add(Entry entry);

  std::vector<Entry> entries_ = {{}};
};

}  // namespace sosie::slicing
