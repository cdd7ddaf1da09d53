#pragma once

#include "formats/machines/code.hpp"
#include "formats/xml/document.hpp"

namespace sosie::machines {

/// What the reader of each notation works with.
struct Reading {
  Machine& machine;
  Alphabet& alphabet;
  CodeReader& code;
};

/// The events in `own_events` are never read as outputs.
void read_scxml(xml::Element root, const std::set<std::string>& own_events, const Reading& reading);
void read_uml(const xml::Element& root, const std::optional<std::string>& name,
              const Reading& reading);
void read_action_system(const Reading& reading);

/// Parses a delay, which is a number with a unit. Unless `needs_unit` is set, a bare number means
/// seconds. Throws `InputError`.
Milliseconds delay_in(const xml::Text& text, bool needs_unit, CodeReader& code);

/// Returns the name without its namespace prefix.
std::string_view local_name(const xml::Text& name);

/// The words of an attribute's value.
std::vector<Name> words_of(const xml::Text& value);

/// Returns the span of an attribute, from the space before its name to its closing quotation mark.
Span extent_of_attribute(const xml::Element& element, std::string_view name);

}  // namespace sosie::machines
