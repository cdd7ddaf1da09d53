// Resolves the references in XMI files. Each file is indexed by `xmi:id` when it is read, and a
// file that an `href` names is read on first use, once for each canonical path.

#include "formats/machines/xmi.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/machines/notations.hpp"
#include "formats/xml/namespaces.hpp"
#include "support/text.hpp"

namespace sosie::machines {

using xml::Element;
namespace files = std::filesystem;

Element read_xmi(const Source& source) {
  Element root = xml::read(source);
  xml::rename_prefixes(root, [](const xml::QualifiedName& name) -> std::string {
    if (name.prefix.empty()) {
      return "";
    }
    if (name.uri == "http://www.w3.org/2001/XMLSchema-instance") {
      return "xsi";
    }
    if (xml::is_xmi_namespace(name.uri)) {
      return "xmi";
    }
    return xml::is_uml_namespace(name.uri) ? "uml" : name.prefix;
  });
  return root;
}

std::string_view type_of(const Element& element) {
  for (const char* attribute : {"xmi:type", "xsi:type"}) {
    if (const xml::Text* type = element.attribute(attribute)) {
      return local_name(*type);
    }
  }
  return element.name.raw.starts_with("uml:") ? local_name(element.name) : "";
}

Name name_of(const Element& element) {
  const xml::Text* name = element.attribute("name");
  return name != nullptr ? Name{name->decoded(), name->span} : Name{"", element.name.span};
}

std::string value_of(const Element& element, std::string_view attribute) {
  const xml::Text* value = element.attribute(attribute);
  return value != nullptr ? value->decoded() : "";
}

std::vector<const Element*> children_named(const Element& element, std::string_view tag) {
  std::vector<const Element*> found;
  for (const Element& child : element.children) {
    if (child.name.raw == tag) {
      found.push_back(&child);
    }
  }
  return found;
}

Xmi::Xmi(const Element& root, Sources& imports) : main_(*root.extent.source), imports_(imports) {
  std::error_code ignored;
  files_[files::weakly_canonical(main_.name, ignored)] = &main_;
  index(root, ids_[&main_]);
}

void Xmi::index(const Element& element, Ids& ids) {
  if (const xml::Text* id = element.attribute("xmi:id");
      id != nullptr && !ids.emplace(id->raw, &element).second) {
    throw InputError(id->span, fmt::format("two elements have the id `{}`", id->raw));
  }
  if (element.extent.source == &main_) {
    main_elements_.push_back(&element);
  }
  for (const Element& child : element.children) {
    owners_[&child] = &element;
    index(child, ids);
  }
}

const Element& Xmi::by_id(const Source& file, const std::string& id, const Span& use) {
  const Ids& ids = ids_.at(&file);
  const auto found = ids.find(id);
  if (found == ids.end()) {
    throw InputError(use, fmt::format("nothing in {} has the id `{}`",
                                      &file == use.source ? "this file" : file.name, id));
  }
  return *found->second;
}

const Element& Xmi::by_href(const xml::Text& href) {
  const std::string whole = href.decoded();
  const std::size_t mark = std::min(whole.find('#'), whole.size());
  const std::string name = replace_all(whole.substr(0, mark), "%20", " ");
  const files::path home = href.span.source->name;
  const files::path path = name.empty() ? home : home.parent_path() / name;
  std::error_code ignored;
  const Source*& file = files_[files::weakly_canonical(path, ignored)];
  if (file == nullptr) {
    if (!files::is_regular_file(path, ignored)) {
      throw InputError(href.span,
                       fmt::format("this refers to the file `{}`, which is missing", name));
    }
    file = &imports_.load(path);
    index(roots_.emplace_back(read_xmi(*file)), ids_[file]);
  }
  return by_id(*file, whole.substr(std::min(mark + 1, whole.size())), href.span);
}

std::vector<const Element*> Xmi::all_linked(const Element& element, std::string_view feature) {
  const Source& file = *element.extent.source;
  std::vector<const Element*> found;
  if (const xml::Text* ids = element.attribute(feature)) {
    for (const Name& id : words_of(*ids)) {
      found.push_back(&by_id(file, id.text.substr(id.text.starts_with('#') ? 1 : 0), id.span));
    }
  }
  for (const Element* child : children_named(element, feature)) {
    if (const xml::Text* href = child->attribute("href")) {
      found.push_back(&by_href(*href));
    } else if (const xml::Text* id = child->attribute("xmi:idref")) {
      found.push_back(&by_id(file, id->raw, id->span));
    } else {
      found.push_back(child);
    }
  }
  return found;
}

const Element* Xmi::linked(const Element& element, std::string_view feature) {
  const std::vector<const Element*> found = all_linked(element, feature);
  if (found.size() > 1) {
    throw InputError(element.name.span,
                     fmt::format("this <{}> has more than one `{}`", element.name.raw, feature));
  }
  return found.empty() ? nullptr : found[0];
}

const Element& Xmi::required(const Element& element, std::string_view feature) {
  const Element* found = linked(element, feature);
  if (found == nullptr) {
    throw InputError(element.name.span,
                     fmt::format("this <{}> has no `{}`", element.name.raw, feature));
  }
  return *found;
}

std::vector<const Element*> Xmi::all_of_type(std::string_view type) const {
  std::vector<const Element*> found;
  std::ranges::copy_if(main_elements_, std::back_inserter(found), [&](const Element* element) {
    return type_of(*element) == type && element->attribute("href") == nullptr &&
           element->attribute("xmi:idref") == nullptr;
  });
  return found;
}

const Element* Xmi::owner_of(const Element& element) const {
  const auto found = owners_.find(&element);
  return found == owners_.end() ? nullptr : found->second;
}

}  // namespace sosie::machines
