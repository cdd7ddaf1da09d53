#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace sosie::json {

/// A JSON value with its span in the source. The accessors throw `InputError` if the value is of
/// another kind.
struct Node {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  Span span = {};
  /// A string's content; a number or a truth value as it is written.
  std::string text = {};
  /// Its name, if it is a member of an object.
  std::string key = {};
  std::vector<Node> children = {};

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] const std::vector<Node>& elements() const;
  /// Null if the object has no such member.
  [[nodiscard]] const Node* find(std::string_view name) const;
  [[nodiscard]] const Node& at(std::string_view name) const;
  /// The elements of an array member. A missing member counts as an empty array.
  [[nodiscard]] const std::vector<Node>& list(std::string_view name) const;
  /// The value of a boolean member. A missing member counts as false.
  [[nodiscard]] bool flag(std::string_view name) const;
  /// Throws `InputError` if the object has a member other than these, `comment`, and extensions
  /// whose names begin with `x-`.
  void allow_only(std::initializer_list<std::string_view> names) const;
};

/// Throws `InputError` if the text is not JSON, or an object has a name twice.
Node read(const Source& source);

}  // namespace sosie::json
