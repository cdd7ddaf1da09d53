#include "formats/machines/scxml_shapes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/machines/notations.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using xml::Element;
using Words = std::vector<std::string>;

struct Shape {
  Words attributes;
  Words children;
};

const std::map<std::string_view, Shape>& scxml_shapes() {
  static const Words content = {"assign", "raise", "send", "cancel", "if", "log"};
  static const std::map<std::string_view, Shape> all = {
      {"scxml",
       {{"initial", "name", "version", "datamodel", "binding", "profile", "id"},
        {"state", "parallel", "final", "datamodel", "initial"}}},
      {"state",
       {{"id", "initial"},
        {"onentry", "onexit", "transition", "initial", "state", "parallel", "final", "history",
         "datamodel"}}},
      {"parallel",
       {{"id"}, {"onentry", "onexit", "transition", "state", "parallel", "history", "datamodel"}}},
      {"final", {{"id"}, {"onentry", "onexit"}}},
      {"history", {{"id", "type"}, {"transition"}}},
      {"initial", {{"id"}, {"transition"}}},
      {"transition", {{"event", "cond", "target", "type"}, content}},
      {"onentry", {{}, content}},
      {"onexit", {{}, content}},
      {"datamodel", {{}, {"data"}}},
      {"data", {{"id", "expr"}, {}}},
      {"assign", {{"location", "expr"}, {}}},
      {"raise", {{"event"}, {}}},
      {"send", {{"event", "target", "type", "id", "delay"}, {"param"}}},
      {"param", {{"name", "expr", "location"}, {}}},
      {"cancel", {{"sendid"}, {}}},
      {"log", {{"label", "expr"}, {}}},
      {"if", {{"cond"}, {"assign", "raise", "send", "cancel", "if", "log", "elseif", "else"}}},
      {"elseif", {{"cond"}, {}}},
      {"else", {{}, {}}}};
  return all;
}

bool is_unsupported(std::string_view name) {
  static const std::set<std::string_view> names = {
      "script",     "invoke",   "foreach",   "donedata",   "content",    "finalize", "eventexpr",
      "targetexpr", "typeexpr", "delayexpr", "sendidexpr", "idlocation", "namelist", "src"};
  return names.contains(name);
}

void require_among(const xml::Text& name, const Words& known, bool is_element,
                   const Element& owner) {
  const std::string word(local_name(name));
  if (std::ranges::find(known, word) != known.end()) {
    return;
  }
  const std::string shown = is_element ? "<" + word + ">" : "`" + word + "`";
  if (is_unsupported(word)) {
    throw InputError(
        name.span, shown + " is not supported",
        word == "script" ? "Sosie runs no script; write <assign>, <if> and <send>" : "");
  }
  throw InputError(
      name.span,
      fmt::format("<{}> has no {} {}", owner.name.raw, is_element ? "element" : "attribute", shown),
      suggest(word, known));
}

}  // namespace

bool is_scxml(const Element& element) {
  return element.name.raw.find(':') == std::string::npos;
}

bool is_scxml_tag(std::string_view name) {
  return scxml_shapes().contains(name) || is_unsupported(name);
}

const xml::Text* own_attribute(const Element& element, std::string_view name) {
  return element.attribute("sosie:" + std::string(name));
}

std::vector<const Element*> scxml_children(const Element& element) {
  std::vector<const Element*> children;
  for (const Element& child : element.children) {
    if (is_scxml(child)) {
      children.push_back(&child);
    }
  }
  return children;
}

std::vector<const Element*> scxml_children(const Element& element, std::string_view name) {
  std::vector<const Element*> children = scxml_children(element);
  std::erase_if(children, [&](const Element* child) { return child->name.raw != name; });
  return children;
}

void require_scxml_shape(const Element& element) {
  const std::string_view tag = local_name(element.name);
  const Shape& shape = scxml_shapes().at(tag);
  for (const xml::Attribute& attribute : element.attributes) {
    const std::string& name = attribute.name.raw;
    if (name.starts_with("sosie:")) {
      const Words of_data = tag == "data" ? Words{"type"} : Words{};
      require_among(attribute.name, tag == "scxml" ? Words{"inputs"} : of_data, false, element);
    } else if (name.find(':') == std::string::npos && name != "xmlns") {
      require_among(attribute.name, shape.attributes, false, element);
    }
  }
  for (const Element& child : element.children) {
    if (child.name.raw == "xi:include") {
      throw InputError(child.name.span, "XInclude is not supported",
                       "resolve it first, as `xmllint --xinclude` does");
    }
    if (is_scxml(child)) {
      require_among(child.name, shape.children, true, element);
    }
  }
  if (!element.texts.empty()) {
    throw InputError(element.texts[0].span,
                     fmt::format("text within <{}> is not supported", element.name.raw),
                     tag == "data" || tag == "assign" ? "write the value as `expr`" : "");
  }
}

}  // namespace sosie::machines
