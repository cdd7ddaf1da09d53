#include "report/html/svg.hpp"

#include <fmt/core.h>

#include <array>

#include "report/html/page.hpp"
#include "support/text.hpp"

namespace sosie::report::html {
namespace {

std::string coordinates(const std::vector<Point>& points) {
  std::string list;
  for (const auto [x, y] : points) {
    list += fmt::format("{}{:.1f},{:.1f}", list.empty() ? "" : " ", x, y);
  }
  return list;
}

std::string attributes_of(const Stroke& stroke) {
  return fmt::format(R"(stroke="{}" stroke-width="{:.1f}" stroke-opacity="{:.2f}"{})",
                     stroke.colour, stroke.width, stroke.opacity,
                     stroke.is_dashed ? R"( stroke-dasharray="4 3")" : "");
}

std::string shortened(const std::string& words, std::size_t most) {
  std::size_t characters = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!continues_character(words[at]) && ++characters > most) {
      return words.substr(0, at) + "…";
    }
  }
  return words;
}

}  // namespace

Svg::Svg(double width, double height, const std::string& description)
    : markup_(fmt::format("<svg viewBox=\"0 0 {:.0f} {:.0f}\" role=\"img\" aria-label=\"{}\">\n",
                          width, height, escaped(description))) {}

void Svg::shape(std::string_view tag, const std::string& attributes, const std::string& tip) {
  markup_ += tip.empty() ? fmt::format("<{} {}/>\n", tag, attributes)
                         : fmt::format("<{0} {1}><title>{2}</title></{0}>\n", tag, attributes,
                                       escaped(tip));
}

void Svg::line(const std::vector<Point>& points, const Stroke& stroke, const std::string& tip) {
  shape("polyline",
        fmt::format(R"(points="{}" fill="none" {})", coordinates(points), attributes_of(stroke)),
        tip);
}

void Svg::curve(Point from, Point control, Point to, const Stroke& stroke, const std::string& tip) {
  shape("path",
        fmt::format(R"(d="M{} Q{}" fill="none" {})", coordinates({from}),
                    coordinates({control, to}), attributes_of(stroke)),
        tip);
}

void Svg::polygon(const std::vector<Point>& points, const std::string& fill, double opacity,
                  const std::string& tip) {
  shape("polygon",
        fmt::format(R"(points="{}" fill="{}" fill-opacity="{:.2f}")", coordinates(points), fill,
                    opacity),
        tip);
}

void Svg::circle(Point centre, double radius, const std::string& fill, const Stroke& stroke,
                 const std::string& tip) {
  shape("circle",
        fmt::format(R"(cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" {})", centre.x, centre.y,
                    radius, fill, attributes_of(stroke)),
        tip);
}

void Svg::text(Point place, Anchor anchor, const std::string& words, std::size_t most) {
  constexpr std::array<std::string_view, 3> anchors = {"start", "middle", "end"};
  markup_ += fmt::format(
      "<text x=\"{:.1f}\" y=\"{:.1f}\" dy=\".35em\" text-anchor=\"{}\">{}</text>\n", place.x,
      place.y, anchors.at(static_cast<std::size_t>(anchor)), escaped(shortened(words, most)));
}

}  // namespace sosie::report::html
