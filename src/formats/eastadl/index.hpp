#pragma once

#include <map>

#include "formats/xml/document.hpp"
#include "support/diagnostic.hpp"

namespace sosie::eastadl {

using xml::Element;

/// Without a prefix, since the namespace only tells the version.
std::string_view tag_of(const Element& element);

/// Null if there is none.
const Element* child_of(const Element& element, std::string_view tag);

/// The children of a child, such as those of `PORTS`.
std::vector<const Element*> items_of(const Element& element, std::string_view list);

/// Empty if there is none.
std::string text_of(const Element& element);
std::string text_in(const Element& element, std::string_view tag);

std::string name_of(const Element& element);

/// Its name if it has one, and else its tag.
Span place_of(const Element& element);

/// Finds the elements of an EAXML file by their tags, and by the paths with which it refers to
/// them.
class Index {
 public:
  Index(const Element& root, std::vector<Diagnostic>& warnings);

  /// In the order of the file.
  [[nodiscard]] const std::vector<const Element*>& all(const std::string& tag) const;
  /// What a reference means. Null if it is null or empty; and with a warning, if it leads nowhere.
  const Element* follow(const Element* reference);
  /// The nearest element with a name that holds this one, which has a name too; null at the top.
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
