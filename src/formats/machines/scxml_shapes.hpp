#pragma once

#include "formats/xml/document.hpp"

// The elements and attributes that SCXML allows. These functions expect normalised prefixes:
// SCXML's own names have none, and all others have one.
namespace sosie::machines {

bool is_scxml(const xml::Element& element);

/// Whether SCXML has an element of this name.
bool is_scxml_tag(std::string_view name);

/// Returns the attribute `sosie:NAME`, or null.
const xml::Text* own_attribute(const xml::Element& element, std::string_view name);

/// Returns the children except those of other namespaces, in which editors keep their layout.
std::vector<const xml::Element*> scxml_children(const xml::Element& element);
std::vector<const xml::Element*> scxml_children(const xml::Element& element, std::string_view name);

/// Throws `InputError` on the attributes and children that SCXML does not have there, or that
/// Sosie cannot run.
void require_scxml_shape(const xml::Element& element);

}  // namespace sosie::machines
