#include "formats/lts/dot_labels.hpp"

#include <algorithm>

#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::formats::dot {
namespace {

/// The texts that escapes such as `\N` and `\G` stand for, by their letters.
using Substitutes = std::map<char, std::string>;

std::string without_tags(std::string_view html, std::string_view after_cell) {
  std::string text;
  while (!html.empty()) {
    const std::size_t begin = std::min(html.find('<'), html.size());
    text += printable(as_plain(html.substr(0, begin)));
    const std::string tag = lower_case(html.substr(begin, 4));
    if (tag.starts_with("<br") || tag == "</tr") {
      text += '\n';
    } else if (tag == "</td") {
      text += after_cell;
    }
    html.remove_prefix(std::min(html.find('>', begin), html.size() - 1) + 1);
  }
  return text;
}

/// Resolves the escapes. A backslash before a letter without a meaning is dropped.
std::string without_escapes(std::string_view quoted, const Substitutes& substitutes) {
  std::string text;
  for (std::size_t at = 0; at < quoted.size(); ++at) {
    if (quoted[at] != '\\' || at + 1 == quoted.size()) {
      text += quoted[at];
      continue;
    }
    const char letter = quoted[++at];
    if (const auto found = substitutes.find(letter); found != substitutes.end()) {
      text += found->second;
    } else {
      text += letter == 'n' || letter == 'l' || letter == 'r' ? '\n' : letter;
    }
  }
  return text;
}

std::string drawn_text(const Value& label, const Substitutes& substitutes,
                       std::string_view after_cell) {
  if (label.is_html) {
    return without_tags(label.text, after_cell);
  }
  const std::string text = without_escapes(label.text, substitutes);
  return text.find('&') == std::string::npos ? text : as_plain(text);
}

Lines filled_parts(std::string_view text, char separator) {
  Lines parts = split(text, separator);
  std::erase(parts, "");
  return parts;
}

/// A field of a record may begin with a port, as `<f0> text`.
std::string without_ports(std::string_view record) {
  Lines fields = split(record, '|');
  for (std::string& field : fields) {
    const std::size_t end = field.find('>');
    if (field.starts_with('<') && end != std::string::npos && end + 1 < field.size()) {
      field = std::string(trim(std::string_view(field).substr(end + 1)));
    }
  }
  return join(fields, "|");
}

}  // namespace

const Value* label_of(const Edge& edge) {
  for (const char* key : {"label", "xlabel"}) {
    const auto found = edge.attributes.find(key);
    if (found != edge.attributes.end() && !found->second.text.empty()) {
      return &found->second;
    }
  }
  return nullptr;
}

Lines lines_of(const Edge& edge, const Drawing& drawing) {
  const Value* label = label_of(edge);
  if (label == nullptr) {
    return {};
  }
  Substitutes substitutes;
  if (label->text.find('\\') != std::string::npos) {
    const std::string& tail = drawing.nodes[edge.source].name.text;
    const std::string& head = drawing.nodes[edge.target].name.text;
    substitutes = {{'G', drawing.name}, {'T', tail}, {'H', head}, {'E', tail + "->" + head}};
  }
  return filled_parts(drawn_text(*label, substitutes, " "), '\n');
}

std::string text_of(const Node& node, const Drawing& drawing) {
  const auto found = node.attributes.find("label");
  if (found == node.attributes.end()) {
    return node.name.text;
  }
  const Value& label = found->second;
  Lines lines =
      filled_parts(drawn_text(label, {{'G', drawing.name}, {'N', node.name.text}}, "|"), '\n');
  if (label.is_html) {
    for (std::string& line : lines) {
      line = join(filled_parts(line, '|'), "|");
    }
  }
  std::string text = join(lines, "\n");
  if (text.starts_with('{') && text.ends_with('}') && text.find('|') != std::string::npos) {
    text = std::string(trim(std::string_view(text).substr(1, text.size() - 2)));
  }
  return attribute_of(node.attributes, "shape").ends_with("record") ? without_ports(text) : text;
}

std::string own_text_of(const Value& label) {
  return replace_all(without_escapes(label.text, {}), '\n', " ");
}

}  // namespace sosie::formats::dot
