#pragma once

#include <string>
#include <vector>

#include "support/cursor.hpp"

namespace sosie::toml {

/// A TOML value with its span in the source. The accessors throw `InputError` if the value is of
/// another kind.
struct Node {
  enum class Kind : std::uint8_t { table, list, text, whole, truth, real, other };

  Kind kind = Kind::table;
  Name key = {};  ///< an item of a list has the key of that list
  Span span = {};
  /// The items of a list or the entries of a table, in the order of the file.
  std::vector<Node> children = {};
  std::string written = {};
  double amount = 0;

  [[nodiscard]] const std::vector<Node>& entries() const;
  [[nodiscard]] const std::vector<Node>& items() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] double number() const;
  /// The span between the quotation marks of a string.
  [[nodiscard]] Span inside() const;
  /// The entry of a table with this key, or null if there is none.
  [[nodiscard]] const Node* find(std::string_view name) const;
  void allow_only(const std::vector<std::string>& keys) const;
  /// Throws `InputError` with the message "KEY must be WANTED".
  [[noreturn]] void refuse(std::string_view wanted) const;
};

/// Throws `InputError` if the text is not valid TOML.
Node read(const Source& source);

}  // namespace sosie::toml
