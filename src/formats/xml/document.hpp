#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie::xml {

/// A piece of text without the space around it, as written but with spaces for comments.
struct Text {
  std::string raw;
  Span span;

  /// With references such as `&amp;` replaced.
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
  /// What stands between the tags and the children.
  std::vector<Text> texts = {};
  Span extent = {};  ///< from the first `<` to the last `>`
  Span inside = {};  ///< between its two tags; it has no source if there is only one

  [[nodiscard]] const Text* attribute(std::string_view wanted) const;
  /// These throw `InputError`: if it is missing, or if there is anything else.
  [[nodiscard]] const Text& required_attribute(std::string_view wanted) const;
  void allow_only(const std::vector<std::string>& attribute_names,
                  const std::vector<std::string>& child_names) const;
  /// These throw `InputError` if there are two, and the second also if there is none.
  [[nodiscard]] const Element* child(std::string_view wanted) const;
  [[nodiscard]] const Element& required_child(std::string_view wanted) const;
  /// The text of an element that must hold some, and no children.
  [[nodiscard]] const Text& content() const;
};

/// The root, with the place of everything. Throws `InputError` if the text is not well-formed.
Element read(const Source& source);

/// For text between tags or in quotes. Bytes that XML cannot hold become `?`.
std::string escaped(std::string_view text);

}  // namespace sosie::xml
