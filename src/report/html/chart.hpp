#pragma once

#include "report/html/svg.hpp"
#include "support/range.hpp"

namespace sosie::report::html {

struct Axis {
  std::string title;
  Range range;  ///< of the data, which must be finite
  /// If there are any, the values 0, 1, ... stand for these.
  std::vector<std::string> categories = {};
  bool is_whole = false;
};

/// One of a few colours that stay apart for most kinds of colour vision.
const std::string& series_colour(std::size_t series);

/// Axes and a grid, on which the caller draws.
class Chart {
 public:
  /// `legend` names the series, in the order of their colours.
  Chart(const Axis& x, const Axis& y, const std::vector<std::string>& legend = {});

  /// Where a value lies in the drawing. One beyond the axes lies at their end.
  [[nodiscard]] Point at(double x, double y) const;
  Svg& svg() { return svg_; }

 private:
  void draw_axes(const Axis& x, const Axis& y);

  Range x_;
  Range y_;
  Range across_;  ///< the plot's left and right
  Range down_;    ///< its top and bottom
  Svg svg_;
};

}  // namespace sosie::report::html
