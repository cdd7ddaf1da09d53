#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie::xml {

/// A piece of text as it is written, without the white space around it. Comments within it are
/// replaced by spaces.
struct Text {
  std::string raw;
  Span span;

  /// The text with references such as `&amp;` replaced by their characters.
  [[nodiscard]] std::string decoded() const;
};

struct Attribute {
  Text name;
  Text value;
};

struct Element {
  Text name;
  std::vector<Attribute> attributes = {};
  std::vector<Element> children = {};
  /// The pieces of text directly within the element, around its children.
  std::vector<Text> texts = {};
  Span extent = {};  ///< from the first `<` to the last `>`
  Span inside = {};  ///< between its two tags; it has no source for a tag such as `<a/>`

  [[nodiscard]] const Text* attribute(std::string_view wanted) const;
  /// Throws `InputError` if the attribute is missing or empty.
  [[nodiscard]] const Text& required_attribute(std::string_view wanted) const;
  /// Throws `InputError` if the element has any other attribute or child. Attributes that begin
  /// with `xml` or `xsi:` are always allowed.
  void allow_only(const std::vector<std::string>& attribute_names,
                  const std::vector<std::string>& child_names) const;
  /// The child with this name, or null if there is none. Throws `InputError` if there are several.
  [[nodiscard]] const Element* child(std::string_view wanted) const;
  /// Throws `InputError` unless there is exactly one child with this name.
  [[nodiscard]] const Element& required_child(std::string_view wanted) const;
  /// The element's text. Throws `InputError` if it has no text, or has children.
  [[nodiscard]] const Text& content() const;
};

/// Returns the root element, with the spans of everything in it. Throws `InputError` if the text is
/// not well-formed.
Element read(const Source& source);

/// Escapes text for use between tags or in double quotes. Bytes that XML cannot hold become `?`.
std::string escaped(std::string_view text);

}  // namespace sosie::xml
