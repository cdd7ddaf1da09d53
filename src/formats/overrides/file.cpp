// The file of overrides is JSON, with one cause on each line, so that a user can delete one. A
// cause has fields for people, and `stream`, `rank` and `value` for the replayer. Those cannot
// follow an edit of `entity` or `instead`, so a short hash of both sides shows whether they still
// agree. Numbers of 64 bits are strings, since many tools read all JSON numbers as doubles.

#include "formats/overrides/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "formats/json/document.hpp"
#include "support/error.hpp"
#include "support/lexer.hpp"
#include "support/limits.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::overrides {
namespace {

using json::Node;
using OrderedJson = nlohmann::ordered_json;

constexpr std::int64_t format_version = 1;
constexpr const char* where_from = "`sosie explain MODEL -o FILE` writes one";

std::string stream_text(const Override& change) {
  return fmt::format("{:016x}", change.site.stream);
}

std::string value_text(const Override& change) {
  return fmt::format("{}", fmt::join(change.value, " "));
}

std::string check_of(const Entry& cause) {
  constexpr std::size_t digits = 8;
  return stable_hash_of(cause.entity, cause.instead, stream_text(cause.change),
                        value_text(cause.change))
      .substr(0, digits);
}

std::string on_a_line(const OrderedJson& value) {
  return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

std::string cause_text(const Entry& cause) {
  const ChanceSite& site = cause.change.site;
  const OrderedJson fields = {{"time", site.tick},
                              {"entity", cause.entity},
                              {"kind", kind_names.at(static_cast<std::size_t>(site.kind))},
                              {"line", cause.line},
                              {"was", cause.was},
                              {"instead", cause.instead},
                              {"stream", stream_text(cause.change)},
                              {"rank", site.rank},
                              {"value", value_text(cause.change)},
                              {"check", check_of(cause)}};
  std::vector<std::string> parts;
  for (const auto& field : fields.items()) {
    parts.push_back(fmt::format("\"{}\": {}", field.key(), on_a_line(field.value())));
  }
  return "{" + join(parts, ", ") + "}";
}

std::optional<std::uint64_t> parse_unsigned(const std::string& text, int base) {
  std::uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, number, base);
  return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

std::uint64_t unsigned_up_to(const Node& node, std::uint64_t most) {
  const std::optional<std::uint64_t> number =
      node.is(Node::Kind::number) ? parse_unsigned(node.text, 10) : std::nullopt;
  if (!number || *number > most) {
    throw InputError(node.span,
                     fmt::format("`{}` must be a whole number from 0 to {}", node.key, most));
  }
  return *number;
}

std::int64_t count_up_to(const Node& node, std::int64_t most) {
  return static_cast<std::int64_t>(unsigned_up_to(node, static_cast<std::uint64_t>(most)));
}

/// It is null if the member is missing or null.
const Node* given(const Node& object, std::string_view name) {
  const Node* const member = object.find(name);
  return member == nullptr || member->is(Node::Kind::null) ? nullptr : member;
}

ChanceKind read_kind(const Node& node) {
  const auto* const found = std::ranges::find(kind_names, node.string());
  if (found == kind_names.end()) {
    throw InputError(node.span, "`kind` must be `draw`, `loss`, `order` or `team`");
  }
  return static_cast<ChanceKind>(found - kind_names.begin());
}

ChanceValue read_value(const Node& node) {
  ChanceValue value;
  for (const std::string& word : split(node.string(), ' ')) {
    const std::optional<std::int64_t> number = parse_integer(word);
    if (!number) {
      throw InputError(node.span, "`value` must hold whole numbers with spaces between them");
    }
    value.push_back(*number);
  }
  return value;
}

Entry read_cause(const Node& node) {
  node.allow_only(
      {"time", "entity", "kind", "line", "was", "instead", "stream", "rank", "value", "check"});
  const std::optional<std::uint64_t> stream = parse_unsigned(node.at("stream").string(), 16);
  if (!stream) {
    throw InputError(node.at("stream").span, "`stream` must be at most 16 hexadecimal digits");
  }
  const ChanceSite site{count_up_to(node.at("time"), limits::count), read_kind(node.at("kind")),
                        *stream, count_up_to(node.at("rank"), limits::count)};
  Entry cause{{site, read_value(node.at("value"))},
              node.at("entity").string(),
              static_cast<int>(count_up_to(node.at("line"), limits::file_bytes)),
              node.at("was").string(),
              node.at("instead").string(),
              node.span};
  if (node.at("check").string() != check_of(cause)) {
    throw InputError(node.span, "this cause has been changed since Sosie wrote it",
                     "a cause can be deleted, but its entity and its value cannot be edited");
  }
  return cause;
}

/// Whoever deletes the line of the last cause leaves a comma behind.
void refuse_last_comma(const Source& source) {
  const std::string& text = source.text;
  const std::size_t comma = text.find_last_not_of(" \t\r\n]}");
  if (comma != std::string::npos && text[comma] == ',' &&
      text.find(']', comma) != std::string::npos) {
    const auto begin = static_cast<std::uint32_t>(comma);
    throw InputError({&source, begin, begin + 1}, "JSON allows no comma after the last cause",
                     "delete this comma");
  }
}

void require_known_format(const Node& root, const Source& source) {
  const Node* const mark = root.is(Node::Kind::object) ? root.find("sosie") : nullptr;
  if (mark == nullptr || mark->text != "overrides") {
    throw InputError::about_file(source.name,
                                 fmt::format("this is no file of overrides; {}", where_from));
  }
  const Node& format = root.at("format");
  const std::int64_t version = count_up_to(format, std::numeric_limits<int>::max());
  if (version > format_version) {
    throw InputError(format.span,
                     fmt::format("this file of overrides has format {}, and this version of Sosie "
                                 "reads only format {}",
                                 version, format_version),
                     "use a newer version of Sosie, or explain the run again with this one");
  }
  if (version < 1) {
    throw InputError(format.span, "there is no format 0");
  }
}

Settings read_settings(const Node& object) {
  if (!object.is(Node::Kind::object)) {
    throw InputError(object.span, "`settings` must be an object");
  }
  Settings settings;
  for (const Node& setting : object.children) {
    const bool is_plain = setting.is(Node::Kind::number) || setting.is(Node::Kind::boolean);
    settings.push_back({setting.key, is_plain ? setting.text : setting.string()});
  }
  return settings;
}

}  // namespace

std::string identity_of(const Source& model) {
  StableHash hash;
  for_each_token_in(whole_of(model), [&](const Token& token) { hash.add(token.text()); });
  return hash.text();
}

std::string text_of(const File& file) {
  OrderedJson settings = OrderedJson::object();
  for (const Setting& setting : file.settings) {
    settings[setting.name] = setting.value;
  }
  const OrderedJson head = {
      {"sosie", "overrides"},
      {"format", format_version},
      {"model", file.model},
      {"identity", file.identity},
      {"seed", file.seed},
      {"run", file.run},
      {"goal", file.goal},
      {"properties", file.properties ? OrderedJson(*file.properties) : OrderedJson()},
      {"settings", settings},
      {"team", file.team},
      {"max_steps", file.max_steps ? OrderedJson(*file.max_steps) : OrderedJson()}};
  std::string text = "{\n";
  for (const auto& field : head.items()) {
    text += fmt::format("  \"{}\": {},\n", field.key(), on_a_line(field.value()));
  }
  std::vector<std::string> causes;
  causes.reserve(file.causes.size());
  for (const Entry& cause : file.causes) {
    causes.push_back("\n    " + cause_text(cause));
  }
  return text + "  \"causes\": [" + join(causes, ",") + "\n  ]\n}\n";
}

File read(const Source& source) {
  refuse_last_comma(source);
  const Node root = json::read(source);
  require_known_format(root, source);
  root.allow_only({"sosie", "checksum", "format", "model", "identity", "seed", "run", "goal",
                   "properties", "settings", "team", "max_steps", "causes"});
  File file{root.at("model").string(), root.at("identity").string(),
            unsigned_up_to(root.at("seed"), std::numeric_limits<std::uint64_t>::max()),
            count_up_to(root.at("run"), 2 * limits::count), root.at("goal").string()};
  if (const Node* const properties = given(root, "properties")) {
    file.properties = properties->string();
  }
  file.settings = read_settings(root.at("settings"));
  for (const Node& entity : root.list("team")) {
    file.team.push_back(entity.string());
  }
  if (const Node* const max_steps = given(root, "max_steps")) {
    file.max_steps = count_up_to(*max_steps, limits::count);
  }
  std::set<ChanceSite> sites;
  for (const Node& node : root.at("causes").elements()) {
    if (!sites.insert(file.causes.emplace_back(read_cause(node)).change.site).second) {
      throw InputError(node.span, "an earlier cause already overrides this decision");
    }
  }
  return file;
}

}  // namespace sosie::overrides
