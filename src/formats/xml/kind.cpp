#include "formats/xml/kind.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <pugixml.hpp>

#include "formats/xml/namespaces.hpp"
#include "support/text.hpp"

namespace sosie::xml {
namespace {

/// How much of a file is read. It leaves room for a long licence comment before the root element.
constexpr std::size_t head_bytes = 1 << 18;

Kind kind_by_name(const std::string& path) {
  static const std::map<std::string, Kind> endings = {{".scxml", Kind::scxml},
                                                      {".uml", Kind::uml},
                                                      {".xmi", Kind::uml},
                                                      {".sumocfg", Kind::sumo_scenario},
                                                      {".eaxml", Kind::eaxml}};
  const auto found = endings.find(lower_case(std::filesystem::path(path).extension().string()));
  return found == endings.end() ? Kind::unknown : found->second;
}

Kind kind_by_root(const pugi::xml_node& root) {
  static const std::map<std::string, Kind> roots = {{"scxml", Kind::scxml},
                                                    {"xmi", Kind::uml},
                                                    {"policyset", Kind::policies},
                                                    {"configuration", Kind::sumo_scenario},
                                                    {"sumoconfiguration", Kind::sumo_scenario},
                                                    {"nta", Kind::uppaal},
                                                    {"eaxml", Kind::eaxml}};
  const std::string name = lower_case(root.name());
  if (const auto found = roots.find(name.substr(name.find(':') + 1)); found != roots.end()) {
    return found->second;
  }
  // Any element of UML may be the root.
  const bool declares_uml = std::any_of(
      root.attributes_begin(), root.attributes_end(), [](const pugi::xml_attribute& attribute) {
        return std::string_view(attribute.name()).starts_with("xmlns") &&
               is_uml_namespace(attribute.value());
      });
  return declares_uml || name.starts_with("uml:") ? Kind::uml : Kind::unknown;
}

/// pugixml keeps what it has parsed before an error, so it also finds the root of a broken or
/// truncated document.
Kind kind_by_head(std::string_view head, const std::string& path) {
  pugi::xml_document document;
  document.load_buffer(head.data(), head.size(), pugi::parse_minimal | pugi::parse_fragment);
  const pugi::xml_node first = document.first_child();
  const Kind kind = first.type() == pugi::node_element ? kind_by_root(first) : Kind::unknown;
  return kind != Kind::unknown ? kind : kind_by_name(path);
}

}  // namespace

Kind kind_of(const Source& source) {
  return kind_by_head(std::string_view(source.text).substr(0, head_bytes), source.name);
}

Kind kind_of_file(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    return kind_by_name(path);
  }
  std::string head(head_bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(head.data(), std::ssize(head));
  head.resize(static_cast<std::size_t>(file.gcount()));
  return kind_by_head(head, path);
}

}  // namespace sosie::xml
