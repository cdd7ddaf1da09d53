#include "formats/eastadl/index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::eastadl {

std::string_view tag_of(const Element& element) {
  const std::string_view tag = element.name.raw;
  return tag.substr(tag.find(':') + 1);
}

const Element* child_of(const Element& element, std::string_view tag) {
  const auto found = std::ranges::find(element.children, tag, tag_of);
  return found == element.children.end() ? nullptr : &*found;
}

std::vector<const Element*> items_of(const Element& element, std::string_view list) {
  std::vector<const Element*> items;
  if (const Element* holder = child_of(element, list)) {
    std::ranges::transform(holder->children, std::back_inserter(items),
                           [](const Element& item) { return &item; });
  }
  return items;
}

std::string text_of(const Element& element) {
  return element.texts.empty() ? "" : element.texts.front().decoded();
}

std::string text_in(const Element& element, std::string_view tag) {
  const Element* child = child_of(element, tag);
  return child == nullptr ? "" : text_of(*child);
}

std::string name_of(const Element& element) {
  return text_in(element, "SHORT-NAME");
}

Span place_of(const Element& element) {
  const Element* name = child_of(element, "SHORT-NAME");
  return name == nullptr || name->texts.empty() ? element.name.span : name->texts.front().span;
}

Index::Index(const Element& root, std::vector<Diagnostic>& warnings) : warnings_(warnings) {
  add(root, "", nullptr);
}

void Index::add(const Element& element, const std::string& outer_path, const Element* owner) {
  by_tag_[std::string(tag_of(element))].push_back(&element);
  std::string path = outer_path;
  if (const std::string name = name_of(element); !name.empty()) {
    path += "/" + name;
    by_path_.emplace(path, &element);
    owners_[&element] = std::exchange(owner, &element);
  }
  for (const Element& child : element.children) {
    add(child, path, owner);
  }
}

const std::vector<const Element*>& Index::all(const std::string& tag) const {
  static const std::vector<const Element*> none;
  const auto found = by_tag_.find(tag);
  return found == by_tag_.end() ? none : found->second;
}

const Element* Index::follow(const Element* reference) {
  if (reference == nullptr || reference->texts.empty()) {
    return nullptr;
  }
  // Tools keep spaces at the end of a name, also in the middle of a path.
  const std::string path = join(split(text_of(*reference), '/'), "/");
  const Span& span = reference->texts.front().span;
  std::vector<const Element*> found;
  for (auto [at, end] = by_path_.equal_range(path); at != end; ++at) {
    found.push_back(at->second);
  }
  if (const xml::Text* type = reference->attribute("TYPE"); type != nullptr && found.size() > 1) {
    std::erase_if(found, [&](const Element* one) { return tag_of(*one) != type->raw; });
  }
  if (found.size() > 1) {
    throw InputError(
        span,
        fmt::format("this path means two elements, on lines {} and {}",
                    position_of(place_of(*found[0])).line, position_of(place_of(*found[1])).line),
        "give one of them another short name");
  }
  if (found.empty()) {
    warn(span, fmt::format("the file has no `{}`, so this reference is passed over", path));
    return nullptr;
  }
  return found.front();
}

void Index::warn(const Span& span, const std::string& warning) {
  add_once(warnings_, located(span, warning));
}

}  // namespace sosie::eastadl
