#pragma once

#include <string>
#include <vector>

#include "support/cursor.hpp"

namespace sosie::toml {

/// A value of a TOML file, with its place. The accessors throw `InputError` if it is of another
/// kind.
struct Node {
  enum class Kind : std::uint8_t { table, list, text, whole, truth, real, other };

  Kind kind = Kind::table;
  Name key = {};  ///< for an item of a list, that of the list
  Span span = {};
  /// Of a table, in the order of the file.
  std::vector<Node> children = {};
  std::string written = {};
  double amount = 0;

  [[nodiscard]] const std::vector<Node>& entries() const;
  [[nodiscard]] const std::vector<Node>& items() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] double number() const;
  /// Of a text: what stands between its quotation marks.
  [[nodiscard]] Span inside() const;
  /// Of a table. Null if it has no such key.
  [[nodiscard]] const Node* find(std::string_view name) const;
  void allow_only(const std::vector<std::string>& keys) const;
  /// `wanted` completes "must be ...".
  [[noreturn]] void refuse(std::string_view wanted) const;
};

/// Throws `InputError` if the text is no TOML.
Node read(const Source& source);

}  // namespace sosie::toml
