#include "formats/uppaal/drawing.hpp"

#include <fmt/core.h>

#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::uppaal::drawing {
namespace {

/// Of a line of text, and of the editor's grid.
constexpr int line_height = 17;

/// Moves `at` on to the next line, unless there is no text.
std::string label(std::string_view kind, const std::string& text, Point& at) {
  if (text.empty()) {
    return "";
  }
  const std::string made = fmt::format("\t\t\t<label kind=\"{}\" x=\"{}\" y=\"{}\">{}</label>\n",
                                       kind, at.x, at.y, as_markup(text));
  at.y += line_height * static_cast<int>(split(text, '\n').size());
  return made;
}

std::string element_of(const DrawnLocation& place, const std::string& prefix) {
  Point beside{place.at.x + line_height, place.at.y + line_height};
  return fmt::format(
             "\t\t<location id=\"{0}{1}\" x=\"{2}\" y=\"{3}\">\n"
             "\t\t\t<name x=\"{4}\" y=\"{5}\">{1}</name>\n",
             prefix, place.name, place.at.x, place.at.y, place.at.x - 3 * line_height,
             place.at.y - 2 * line_height) +
         label("invariant", place.invariant, beside) +
         (place.kind.empty() ? "" : "\t\t\t<" + place.kind + "/>\n") + "\t\t</location>\n";
}

std::string element_of(const DrawnEdge& arrow, const std::string& prefix) {
  std::string text = fmt::format(
      "\t\t<transition>\n\t\t\t<source ref=\"{0}{1}\"/>\n\t\t\t<target ref=\"{0}{2}\"/>\n", prefix,
      arrow.source, arrow.target);
  Point at = arrow.caption;
  text += label("guard", arrow.guard, at);
  text += label("synchronisation", arrow.synchronisation, at);
  text += label("assignment", arrow.update, at);
  for (const Point& nail : arrow.nails) {
    text += fmt::format("\t\t\t<nail x=\"{}\" y=\"{}\"/>\n", nail.x, nail.y);
  }
  return text + "\t\t</transition>\n";
}

/// An id must be unique in the whole file.
std::string element_of(const DrawnTemplate& drawn_template, const std::string& prefix) {
  std::string text =
      fmt::format("\t<template>\n\t\t<name>{}</name>\n\t\t<declaration>{}</declaration>\n",
                  drawn_template.name, as_markup(drawn_template.declarations));
  for (const DrawnLocation& place : drawn_template.places) {
    text += element_of(place, prefix);
  }
  text += fmt::format("\t\t<init ref=\"{}{}\"/>\n", prefix, drawn_template.places.front().name);
  for (const DrawnEdge& arrow : drawn_template.arrows) {
    text += element_of(arrow, prefix);
  }
  return text + "\t</template>\n";
}

}  // namespace

std::string file_of(const std::string& declarations,
                    const std::vector<DrawnTemplate>& drawn_templates,
                    const std::vector<Query>& queries) {
  std::string text = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<nta>\n\t<declaration>" +
                     as_markup(declarations) + "</declaration>\n";
  std::vector<std::string> processes;
  for (const DrawnTemplate& drawn_template : drawn_templates) {
    text += element_of(drawn_template, fmt::format("id{}_", processes.size()));
    processes.push_back(drawn_template.name);
  }
  text += fmt::format("\t<system>system {};</system>\n\t<queries>\n", join(processes, ",\n  "));
  for (const Query& query : queries) {
    text += fmt::format(
        "\t\t<query>\n\t\t\t<formula>{}</formula>\n\t\t\t<comment>{}</comment>\n\t\t</query>\n",
        as_markup(query.formula), as_markup(query.comment));
  }
  return text + "\t</queries>\n</nta>\n";
}

}  // namespace sosie::uppaal::drawing
