#pragma once

#include <map>

#include "formats/xml/document.hpp"
#include "support/diagnostic.hpp"

namespace sosie::eastadl {

using xml::Element;

/// The tag without its prefix, since the namespace only tells the version.
std::string_view tag_of(const Element& element);

/// The first child with this tag. Null if there is none.
const Element* child_of(const Element& element, std::string_view tag);

/// The children of a child, such as those of `PORTS`.
std::vector<const Element*> items_of(const Element& element, std::string_view list);

/// The text of an element, or of its child with this tag. Empty if there is none.
std::string text_of(const Element& element);
std::string text_in(const Element& element, std::string_view tag);

std::string name_of(const Element& element);

/// The place of the element's name if it has one, and else that of its tag.
Span place_of(const Element& element);

/// Finds the elements of an EAXML file by their tags, and by the paths with which it refers to
/// them.
class Index {
 public:
  Index(const Element& root, std::vector<Diagnostic>& warnings);

  /// The elements with this tag, in the order of the file.
  [[nodiscard]] const std::vector<const Element*>& all(const std::string& tag) const;
  /// The element that a reference points to. Null if the reference is null or empty, or, with a
  /// warning, if it leads nowhere.
  const Element* follow(const Element* reference);
  /// The nearest named element that contains this named one; null at the top.
  [[nodiscard]] const Element* owner_of(const Element& element) const {
    return owners_.at(&element);
  }
  void warn(const Span& span, const std::string& warning);

 private:
  void add(const Element& element, const std::string& outer_path, const Element* owner);

  std::map<std::string, std::vector<const Element*>> by_tag_;
  std::multimap<std::string, const Element*> by_path_;
  std::map<const Element*, const Element*> owners_;
  std::vector<Diagnostic>& warnings_;
};

}  // namespace sosie::eastadl
