#pragma once

#include <deque>
#include <map>

#include "formats/xml/document.hpp"
#include "support/cursor.hpp"

namespace sosie::machines {

/// The elements of a UML file, and of those that it refers to. Its functions throw `InputError`.
class Xmi {
 public:
  Xmi(const xml::Element& root, Sources& imports);

  /// Returns the element that a feature refers to by id or by `href`, or that it contains. Null if
  /// the feature is absent.
  const xml::Element* linked(const xml::Element& element, std::string_view feature);
  std::vector<const xml::Element*> all_linked(const xml::Element& element,
                                              std::string_view feature);
  const xml::Element& required(const xml::Element& element, std::string_view feature);

  /// Returns the elements of this type in the main file, in document order.
  [[nodiscard]] std::vector<const xml::Element*> all_of_type(std::string_view type) const;
  /// Returns the element's parent, or null for the root of a file.
  [[nodiscard]] const xml::Element* owner_of(const xml::Element& element) const;

 private:
  using Ids = std::map<std::string, const xml::Element*>;

  void index(const xml::Element& element, Ids& ids);
  const xml::Element& by_id(const Source& file, const std::string& id, const Span& use);
  const xml::Element& by_href(const xml::Text& href);

  const Source& main_;
  Sources& imports_;
  std::deque<xml::Element> roots_;
  std::map<std::string, const Source*> files_;
  std::map<const Source*, Ids> ids_;
  std::map<const xml::Element*, const xml::Element*> owners_;
  std::vector<const xml::Element*> main_elements_;
};

/// The root of a file, with the usual prefixes `xmi:`, `xsi:` and `uml:`. Throws `InputError`.
xml::Element read_xmi(const Source& source);

/// Returns the element's type without its prefix, such as `State`.
std::string_view type_of(const xml::Element& element);

/// Returns the element's name. If it has none, the text is empty and the span is that of its tag.
Name name_of(const xml::Element& element);

/// The decoded value of an attribute; empty if there is none.
std::string value_of(const xml::Element& element, std::string_view attribute);

std::vector<const xml::Element*> children_named(const xml::Element& element, std::string_view tag);

}  // namespace sosie::machines
