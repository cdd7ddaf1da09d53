#pragma once

#include <string>
#include <vector>

namespace sosie::report::html {

struct Point {
  double x = 0;
  double y = 0;
};

struct Stroke {
  std::string colour;
  double width = 1;
  double opacity = 1;
  bool is_dashed = false;
};

enum class Anchor : std::uint8_t { start, middle, end };

/// A drawing, in pixels from its top left. A `tip` shows when the pointer rests on a shape.
class Svg {
 public:
  Svg(double width, double height, const std::string& description);

  void line(const std::vector<Point>& points, const Stroke& stroke, const std::string& tip = "");
  void curve(Point from, Point control, Point to, const Stroke& stroke, const std::string& tip);
  void polygon(const std::vector<Point>& points, const std::string& fill, double opacity = 1,
               const std::string& tip = "");
  void circle(Point centre, double radius, const std::string& fill, const Stroke& stroke,
              const std::string& tip = "");
  /// Centred vertically on the point, and shortened to so many characters.
  void text(Point place, Anchor anchor, const std::string& words, std::size_t most = 60);

  [[nodiscard]] std::string finish() const { return markup_ + "</svg>\n"; }

 private:
  void shape(std::string_view tag, const std::string& attributes, const std::string& tip);

  std::string markup_;
};

}  // namespace sosie::report::html
