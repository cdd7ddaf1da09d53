#include "formats/uppaal/drawing.hpp"

#include <fmt/core.h>

#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::uppaal::drawing {
namespace {

/// The height of a line of text, which is also the spacing of the grid in UPPAAL's editor.
constexpr int line_height = 17;

/// The element for a label at `at`, which is then moved below the label. An empty text gives no
/// element.
std::string label(std::string_view kind, const std::string& text, Point& at) {
  if (text.empty()) {
    return "";
  }
  const std::string made = fmt::format("\t\t\t<label kind=\"{}\" x=\"{}\" y=\"{}\">{}</label>\n",
                                       kind, at.x, at.y, as_markup(text));
  at.y += line_height * static_cast<int>(split(text, '\n').size());
  return made;
}

std::string element_of(const DrawnLocation& location, const std::string& prefix) {
  Point beside{location.at.x + line_height, location.at.y + line_height};
  return fmt::format(
             "\t\t<location id=\"{0}{1}\" x=\"{2}\" y=\"{3}\">\n"
             "\t\t\t<name x=\"{4}\" y=\"{5}\">{1}</name>\n",
             prefix, location.name, location.at.x, location.at.y, location.at.x - 3 * line_height,
             location.at.y - 2 * line_height) +
         label("invariant", location.invariant, beside) +
         (location.kind.empty() ? "" : "\t\t\t<" + location.kind + "/>\n") + "\t\t</location>\n";
}

std::string element_of(const DrawnEdge& edge, const std::string& prefix) {
  std::string text = fmt::format(
      "\t\t<transition>\n\t\t\t<source ref=\"{0}{1}\"/>\n\t\t\t<target ref=\"{0}{2}\"/>\n", prefix,
      edge.source, edge.target);
  Point at = edge.caption;
  text += label("guard", edge.guard, at);
  text += label("synchronisation", edge.synchronisation, at);
  text += label("assignment", edge.update, at);
  for (const Point& nail : edge.nails) {
    text += fmt::format("\t\t\t<nail x=\"{}\" y=\"{}\"/>\n", nail.x, nail.y);
  }
  return text + "\t\t</transition>\n";
}

/// `prefix` makes the ids of the template's locations unique in the whole file.
std::string element_of(const DrawnTemplate& drawn_template, const std::string& prefix) {
  std::string text =
      fmt::format("\t<template>\n\t\t<name>{}</name>\n\t\t<declaration>{}</declaration>\n",
                  drawn_template.name, as_markup(drawn_template.declarations));
  for (const DrawnLocation& location : drawn_template.places) {
    text += element_of(location, prefix);
  }
  text += fmt::format("\t\t<init ref=\"{}{}\"/>\n", prefix, drawn_template.places.front().name);
  for (const DrawnEdge& edge : drawn_template.arrows) {
    text += element_of(edge, prefix);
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
