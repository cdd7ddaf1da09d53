#pragma once

#include <functional>

#include "formats/xml/document.hpp"

namespace sosie::xml {

/// An XML name with its namespace, and the prefix that the file uses for that namespace.
struct QualifiedName {
  /// The namespace. It is empty if the file declares none for the prefix.
  std::string uri;
  /// The prefix, without its colon.
  std::string prefix;
  std::string local;
};

QualifiedName name_of_root(const Element& root);

/// Gives all elements, and the attributes that have a prefix, the prefix that the reader expects
/// for their namespace. This is needed because an author may choose any prefix, and only the
/// namespace has a meaning. If `prefix_for` returns an empty string, the bare name is left. The
/// spans still show the names as written.
void rename_prefixes(Element& root,
                     const std::function<std::string(const QualifiedName&)>& prefix_for);

/// Whether this is the namespace of any version of UML, from the OMG or from Eclipse.
bool is_uml_namespace(std::string_view uri);
bool is_xmi_namespace(std::string_view uri);

}  // namespace sosie::xml
