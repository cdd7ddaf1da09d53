// Builds an XML tree in which every name and text has its span in the source. pugixml parses a copy
// of the file in place and with all conversions off, so the address of each string in that copy
// gives its offset in the file.

#include "formats/xml/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <utility>

#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::xml {
namespace {

/// Replaces comments by spaces, which keeps all offsets. pugixml would split a text in two at a
/// comment.
std::string without_comments(const Source& source) {
  std::string text = source.text;
  for (std::size_t at = text.find("<!"); at != std::string::npos; at = text.find("<!", at + 1)) {
    if (text.compare(at, 9, "<![CDATA[") == 0) {
      at = std::min(text.find("]]>", at), text.size());
    } else if (text.compare(at, 4, "<!--") == 0) {
      const std::size_t end = text.find("-->", at + 4);
      if (end == std::string::npos) {
        const auto begin = static_cast<std::uint32_t>(at);
        throw InputError(Span{&source, begin, begin + 4}, "this comment is never closed");
      }
      text.replace(at, end + 3 - at, end + 3 - at, ' ');
    }
  }
  return text;
}

class DocumentReader {
 public:
  explicit DocumentReader(const Source& source)
      : source_(source), plain_(without_comments(source)), buffer_(plain_ + "\n") {}

  Element run() {
    const pugi::xml_parse_result result = document_.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_cdata | pugi::parse_fragment,
        pugi::encoding_utf8);
    if (!result) {
      const std::size_t last = source_.text.find_last_not_of(" \t\r\n");
      const auto at =
          static_cast<std::uint32_t>(std::min(static_cast<std::size_t>(result.offset), last));
      throw InputError(Span{&source_, at, at + 1},
                       "this is not well-formed XML: " + lower_case(result.description()));
    }
    Element top = element_of(document_, {});
    if (!top.texts.empty()) {
      throw InputError(top.texts[0].span, "this is not XML: there is text outside any element");
    }
    if (top.children.empty()) {
      throw InputError::about_file(source_.name, "the file holds no XML element");
    }
    if (top.children.size() > 1) {
      throw InputError(top.children[1].name.span, "this stands outside the root element");
    }
    return std::move(top.children[0]);
  }

 private:
  Text text_at(const char* first) const {
    const std::string_view whole(first);
    const std::size_t lead = std::min(whole.find_first_not_of(" \t\r\n"), whole.size());
    const std::string_view text = trim(whole);
    const auto begin = static_cast<std::uint32_t>(first + lead - buffer_.data());
    return {std::string(text), {&source_, begin, begin + static_cast<std::uint32_t>(text.size())}};
  }

  Element element_of(const pugi::xml_node& node, const Text& name) {
    const DepthGuard guard(depth_, limits::nesting, name.span);
    Element element{name};
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      const Text key = text_at(attribute.name());
      if (element.attribute(key.raw) != nullptr) {
        throw InputError(key.span, fmt::format("`{}` is given twice", key.raw));
      }
      element.attributes.push_back({key, text_at(attribute.value())});
    }
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) {
        element.children.push_back(element_of(child, text_at(child.name())));
      } else if (!trim(child.value()).empty()) {
        element.texts.push_back(text_at(child.value()));
      }
    }
    if (name.span.source != nullptr) {
      measure(element);
    }
    return element;
  }

  void measure(Element& element) const {
    const auto after = [&](std::string_view mark, std::uint32_t from) {
      return static_cast<std::uint32_t>(plain_.find(mark, from) + mark.size());
    };
    const Span& name = element.name.span;
    const std::uint32_t head_end = after(
        ">", element.attributes.empty() ? name.end : element.attributes.back().value.span.end);
    element.extent = {&source_, name.begin - 1, head_end};
    if (plain_[head_end - 2] == '/') {
      return;
    }
    const std::uint32_t content_end =
        std::max({head_end, element.children.empty() ? 0 : element.children.back().extent.end,
                  element.texts.empty() ? 0 : element.texts.back().span.end});
    element.inside = {&source_, head_end, after("</", content_end) - 2};
    element.extent.end = after(">", element.inside.end);
  }

  const Source& source_;
  std::string plain_;
  std::string buffer_;
  pugi::xml_document document_;
  int depth_ = 0;
};

void require_among(const Text& name, const std::vector<std::string>& known, std::string_view kind,
                   const Element& owner) {
  if (std::ranges::find(known, name.raw) != known.end()) {
    return;
  }
  std::string hint = suggest(name.raw, known);
  if (hint.empty() && !known.empty()) {
    hint = "it may have " + join(known, ", ");
  }
  throw InputError(name.span, fmt::format("<{}> has no {} `{}`", owner.name.raw, kind, name.raw),
                   hint);
}

}  // namespace

std::string Text::decoded() const {
  pugi::xml_document document;
  const bool has_references = raw.find('&') != std::string::npos;
  return has_references && document.load_string(("<a>" + raw + "</a>").c_str())
             ? document.child_value("a")
             : raw;
}

const Text* Element::attribute(std::string_view wanted) const {
  const auto found = std::ranges::find_if(
      attributes, [&](const Attribute& one) { return one.name.raw == wanted; });
  return found == attributes.end() ? nullptr : &found->value;
}

const Text& Element::required_attribute(std::string_view wanted) const {
  const Text* value = attribute(wanted);
  if (value == nullptr || value->raw.empty()) {
    throw InputError(name.span, fmt::format("<{}> needs a value for `{}`", name.raw, wanted));
  }
  return *value;
}

void Element::allow_only(const std::vector<std::string>& attribute_names,
                         const std::vector<std::string>& child_names) const {
  for (const Attribute& one : attributes) {
    if (!one.name.raw.starts_with("xml") && !one.name.raw.starts_with("xsi:")) {
      require_among(one.name, attribute_names, "attribute", *this);
    }
  }
  for (const Element& one : children) {
    require_among(one.name, child_names, "element", *this);
  }
  if (!child_names.empty() && !texts.empty()) {
    throw InputError(texts[0].span, fmt::format("<{}> holds elements, not text", name.raw));
  }
}

const Element* Element::child(std::string_view wanted) const {
  const Element* found = nullptr;
  for (const Element& one : children) {
    if (one.name.raw == wanted && std::exchange(found, &one) != nullptr) {
      throw InputError(one.name.span, fmt::format("<{}> already has a <{}>", name.raw, wanted));
    }
  }
  return found;
}

const Element& Element::required_child(std::string_view wanted) const {
  const Element* found = child(wanted);
  if (found == nullptr) {
    throw InputError(name.span, fmt::format("<{}> lacks its <{}>", name.raw, wanted));
  }
  return *found;
}

const Text& Element::content() const {
  if (texts.size() != 1 || !children.empty()) {
    throw InputError(name.span, fmt::format("<{}> needs one value between its tags", name.raw));
  }
  return texts[0];
}

Element read(const Source& source) {
  return DocumentReader(source).run();
}

std::string escaped(std::string_view text) {
  const bool is_text = is_utf8(text);
  std::string safe;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::string_view("&<>\"").find(letter) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      const bool is_control = byte < ' ' && letter != '\n' && letter != '\t' && letter != '\r';
      safe += is_control || (byte > 127 && !is_text) ? '?' : letter;
    }
  }
  return safe;
}

}  // namespace sosie::xml
