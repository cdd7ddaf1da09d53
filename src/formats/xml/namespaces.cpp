// Resolves XML namespace prefixes. A declaration applies to its element and everything within it,
// so a depth-first walk keeps a stack of declarations for each prefix, and the top one is in
// effect.

#include "formats/xml/namespaces.hpp"

#include <map>

namespace sosie::xml {
namespace {

std::string prefix_of(const Text& name) {
  const std::size_t colon = name.raw.find(':');
  return colon == std::string::npos ? "" : name.raw.substr(0, colon);
}

std::string local_part_of(const Text& name) {
  return name.raw.substr(name.raw.find(':') + 1);
}

/// The prefix that an `xmlns` attribute declares, which is empty for the default namespace.
std::optional<std::string> prefix_declared_by(const Attribute& attribute) {
  constexpr std::string_view keyword = "xmlns:";
  if (attribute.name.raw.starts_with(keyword)) {
    return attribute.name.raw.substr(keyword.size());
  }
  return attribute.name.raw == "xmlns" ? std::optional<std::string>("") : std::nullopt;
}

class PrefixRenamer {
 public:
  explicit PrefixRenamer(const std::function<std::string(const QualifiedName&)>& prefix_for)
      : prefix_for_(prefix_for) {}

  void visit(Element& element) {
    std::vector<std::string> declared;
    for (const Attribute& attribute : element.attributes) {
      if (const std::optional<std::string> prefix = prefix_declared_by(attribute)) {
        uris_[*prefix].push_back(attribute.value.decoded());
        declared.push_back(*prefix);
      }
    }
    rename(element.name);
    for (Attribute& attribute : element.attributes) {
      if (!prefix_of(attribute.name).empty() && !prefix_declared_by(attribute)) {
        rename(attribute.name);
      }
    }
    for (Element& child : element.children) {
      visit(child);
    }
    for (const std::string& prefix : declared) {
      uris_[prefix].pop_back();
    }
  }

 private:
  void rename(Text& name) {
    const std::string written = prefix_of(name);
    const std::vector<std::string>& uris = uris_[written];
    const std::string local = local_part_of(name);
    const std::string wanted = prefix_for_({uris.empty() ? "" : uris.back(), written, local});
    name.raw = wanted.empty() ? local : wanted + ":" + local;
  }

  const std::function<std::string(const QualifiedName&)>& prefix_for_;
  /// For each prefix, the declarations around the current element, the innermost last.
  std::map<std::string, std::vector<std::string>> uris_;
};

}  // namespace

QualifiedName name_of_root(const Element& root) {
  const std::string prefix = prefix_of(root.name);
  const Text* uri = root.attribute(prefix.empty() ? "xmlns" : "xmlns:" + prefix);
  return {uri != nullptr ? uri->decoded() : "", prefix, local_part_of(root.name)};
}

void rename_prefixes(Element& root,
                     const std::function<std::string(const QualifiedName&)>& prefix_for) {
  PrefixRenamer(prefix_for).visit(root);
}

bool is_uml_namespace(std::string_view uri) {
  constexpr std::string_view of_omg = "omg.org/spec/UML/";
  if (const std::size_t at = uri.find(of_omg); at != uri.npos) {
    // The namespace of a UML profile has a further path segment after the version.
    return uri.find('/', at + of_omg.size()) == uri.npos;
  }
  return uri.find("eclipse.org/uml2/") != uri.npos && uri.ends_with("/UML");
}

bool is_xmi_namespace(std::string_view uri) {
  return uri.ends_with("omg.org/XMI") || uri.find("omg.org/spec/XMI/") != uri.npos;
}

}  // namespace sosie::xml
