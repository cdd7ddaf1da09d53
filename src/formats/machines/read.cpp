#include "formats/machines/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/machines/notations.hpp"
#include "formats/machines/xmi.hpp"
#include "formats/xml/kind.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

constexpr std::string_view spaces = " \t\r\n";

/// In a `.sos` file, a slightly mistyped keyword counts too, so that the parser can report its
/// line. Any other file must have `actions {` or `actions NAME {`.
bool holds_action_system(const Source& source) {
  const bool allows_slips = lower_case(source.name).ends_with(".sos");
  // JANI's files may be large, and they name `actions` too.
  const bool is_json = trim(source.text).starts_with('{');
  if (!allows_slips && (is_json || source.text.find("actions") == std::string::npos)) {
    return false;
  }
  const std::vector<Token> tokens = tokens_in(whole_of(source));
  const auto opens_system = [&](std::size_t at) {
    const std::string word = lower_case(tokens[at].text());
    const std::size_t brace = tokens[at + 1].kind == TokenKind::name ? at + 2 : at + 1;
    return allows_slips ? word == "actions" || word == "action"
                        : word == "actions" && tokens[brace].text() == "{";
  };
  int depth = 0;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const bool starts_declaration =
        at == 0 || tokens[at - 1].text() == ";" || tokens[at - 1].text() == "}";
    if (depth == 0 && starts_declaration && opens_system(at)) {
      return true;
    }
    depth += tokens[at].text() == "{" ? 1 : 0;
    depth -= tokens[at].text() == "}" ? 1 : 0;
  }
  return false;
}

void find_watched_states(Machine& machine, const std::vector<Name>& names) {
  for (const Name& name : names) {
    const auto count = std::ranges::count(machine.vertices, name.text, &Vertex::name);
    if (count != 1) {
      throw InputError(
          name.span, fmt::format("{} named `{}`", count == 0 ? "no state is" : "several states are",
                                 name.text));
    }
    const auto found = std::ranges::find(machine.vertices, name.text, &Vertex::name);
    machine.watched.push_back(static_cast<VertexId>(found - machine.vertices.begin()));
  }
}

}  // namespace

Milliseconds delay_in(const xml::Text& text, bool needs_unit, CodeReader& code) {
  static const std::map<std::string, Milliseconds> units = {
      {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"min", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}};
  const std::size_t digits = std::min(text.raw.find_first_not_of("0123456789."), text.raw.size());
  const std::optional<double> amount = parse_real(text.raw.substr(0, digits));
  const std::string written(trim(std::string_view(text.raw).substr(digits)));
  const auto unit = units.find(written.empty() && (!needs_unit || amount == 0) ? "s" : written);
  const std::optional<Milliseconds> delay =
      amount && unit != units.end() ? milliseconds_of(*amount, unit->second) : std::nullopt;
  if (!delay) {
    throw InputError(text.span, fmt::format("`{}` is no delay in whole milliseconds", text.raw),
                     text.raw.find(',') != std::string::npos
                         ? "write the number without a comma, as in `1500ms` or `1.5s`"
                         : "write a number with its unit, as in `20s` or `500ms`");
  }
  code.note_number(
      {text.span.source, text.span.begin, text.span.begin + static_cast<std::uint32_t>(digits)});
  return *delay;
}

std::string_view local_name(const xml::Text& name) {
  return std::string_view(name.raw).substr(name.raw.find(':') + 1);
}

std::vector<Name> words_of(const xml::Text& value) {
  std::vector<Name> words;
  const std::string& raw = value.raw;
  for (std::size_t begin = raw.find_first_not_of(spaces); begin != raw.npos;) {
    const std::size_t end = std::min(raw.find_first_of(spaces, begin), raw.size());
    const Span span{value.span.source, value.span.begin + static_cast<std::uint32_t>(begin),
                    value.span.begin + static_cast<std::uint32_t>(end)};
    words.push_back({xml::Text{raw.substr(begin, end - begin), span}.decoded(), span});
    begin = raw.find_first_not_of(spaces, end);
  }
  return words;
}

Span extent_of_attribute(const xml::Element& element, std::string_view name) {
  const xml::Attribute& attribute = *std::ranges::find_if(
      element.attributes, [&](const xml::Attribute& one) { return one.name.raw == name; });
  const Source* source = element.extent.source;
  const std::size_t closing = source->text.find_first_of("\"'", attribute.value.span.end);
  return {source, attribute.name.span.begin - 1, static_cast<std::uint32_t>(closing + 1)};
}

bool is_machine_file(const std::string& path) {
  if (const xml::Kind kind = xml::kind_of_file(path); kind != xml::Kind::unknown) {
    return kind == xml::Kind::scxml || kind == xml::Kind::uml;
  }
  // An .aut file may be too large to load just to find its kind.
  std::error_code ignored;
  if (lower_case(path).ends_with(".aut") || !std::filesystem::is_regular_file(path, ignored)) {
    return false;
  }
  try {
    Sources sources;
    const Source& source = sources.load(path);
    return !is_markup(source) && holds_action_system(source);
  } catch (const InputError&) {
    return false;
  }
}

Machine read_machine(const Source& source, Alphabet& alphabet, const ReadOptions& options) {
  Machine machine;
  machine.source = &source;
  machine.tick = options.tick.value_or(machine.tick);
  GivenConstants given(options.constants);
  CodeReader code(machine, alphabet, given);
  const Reading reading{machine, alphabet, code};
  const xml::Kind kind = xml::kind_of(source);
  if (kind == xml::Kind::scxml) {
    machine.notation = Machine::Notation::scxml;
    read_scxml(xml::read(source), options.own_events, reading);
  } else if (kind == xml::Kind::uml || is_markup(source)) {
    machine.notation = Machine::Notation::uml;
    read_uml(read_xmi(source), options.machine, reading);
  } else if (options.tick) {
    throw InputError("--tick is for a state machine; an action system writes its delays itself");
  } else {
    machine.notation = Machine::Notation::actions;
    read_action_system(reading);
  }
  given.require_all_used();
  find_watched_states(machine, code.watched());
  machine.connect();
  return machine;
}

}  // namespace sosie::machines
