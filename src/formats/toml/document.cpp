// Parses TOML with toml++, and copies the result to a tree in which every value has its span in the
// source. The library's lines and columns are converted to byte offsets, and the entries of each
// table are put back in the order of the file.

#include "formats/toml/document.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::toml {
namespace {

class Converter {
 public:
  explicit Converter(const Source& source) : source_(source), lines_(source) {}

  [[nodiscard]] Span span_of(const ::toml::source_region& region) const {
    const std::uint32_t begin = offset_of(region.begin);
    return {&source_, begin, std::max(begin, offset_of(region.end))};
  }

  [[nodiscard]] Node node_of(const ::toml::node& value, const Name& key) const {
    Node node{Node::Kind::other, key, span_of(value.source())};
    if (const auto* table = value.as_table()) {
      node.kind = Node::Kind::table;
      for (const auto& [name, entry] : *table) {
        node.children.push_back(node_of(entry, {std::string(name.str()), span_of(name.source())}));
      }
      std::ranges::sort(node.children, {}, [](const Node& one) { return one.key.span.begin; });
    } else if (const auto* list = value.as_array()) {
      node.kind = Node::Kind::list;
      std::ranges::transform(*list, std::back_inserter(node.children),
                             [&](const ::toml::node& item) { return node_of(item, key); });
    } else if (const auto* text = value.as_string()) {
      node.kind = Node::Kind::text;
      node.written = text->get();
    } else if (const auto* whole = value.as_integer()) {
      node.kind = Node::Kind::whole;
      node.amount = static_cast<double>(whole->get());
      node.written = std::to_string(whole->get());
    } else if (const auto* truth = value.as_boolean()) {
      node.kind = Node::Kind::truth;
      node.amount = truth->get() ? 1 : 0;
    } else if (const auto* real = value.as_floating_point()) {
      node.kind = Node::Kind::real;
      node.amount = real->get();
    }
    return node;
  }

 private:
  /// toml++ counts columns in characters, but a span counts bytes.
  [[nodiscard]] std::uint32_t offset_of(const ::toml::source_position& position) const {
    const Span line = lines_.line(std::clamp(static_cast<int>(position.line), 1, lines_.count()));
    std::uint32_t offset = line.begin;
    for (std::uint32_t column = 1; column < position.column && offset < line.end; ++column) {
      do {
        ++offset;
      } while (offset < line.end && continues_character(source_.text[offset]));
    }
    return offset;
  }

  const Source& source_;
  LineIndex lines_;
};

}  // namespace

void Node::refuse(std::string_view wanted) const {
  throw InputError(span, fmt::format("`{}` must be {}", key.text, wanted));
}

const std::vector<Node>& Node::entries() const {
  if (kind != Kind::table) {
    refuse("a table");
  }
  return children;
}

const std::vector<Node>& Node::items() const {
  if (kind != Kind::list) {
    refuse("a list");
  }
  return children;
}

const std::string& Node::text() const {
  if (kind != Kind::text) {
    refuse("a text in quotation marks");
  }
  return written;
}

double Node::number() const {
  if ((kind != Kind::whole && kind != Kind::real) || !std::isfinite(amount)) {
    refuse("a number");
  }
  return amount;
}

Span Node::inside() const {
  const bool is_long = span.text().starts_with(R"(""")") || span.text().starts_with("'''");
  const std::uint32_t marks = is_long ? 3 : 1;
  return {span.source, span.begin + marks, span.end - marks};
}

const Node* Node::find(std::string_view name) const {
  const auto found =
      std::ranges::find(entries(), name, [](const Node& one) { return one.key.text; });
  return found == children.end() ? nullptr : &*found;
}

void Node::allow_only(const std::vector<std::string>& keys) const {
  for (const Node& entry : entries()) {
    if (std::ranges::find(keys, entry.key.text) == keys.end()) {
      const std::string hint = suggest(entry.key.text, keys);
      throw InputError(entry.key.span, fmt::format("`{}` has no meaning here", entry.key.text),
                       hint.empty() ? "there may be " + join(keys, ", ") : hint);
    }
  }
}

Node read(const Source& source) {
  const Converter converter(source);
  try {
    return converter.node_of(::toml::parse(source.text), {});
  } catch (const ::toml::parse_error& error) {
    throw InputError(converter.span_of(error.source()),
                     "this is not TOML: " + lower_case(error.description()));
  }
}

}  // namespace sosie::toml
