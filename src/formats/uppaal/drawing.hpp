#pragma once

#include <string>
#include <vector>

/// A network of automata with its layout, to be written as an UPPAAL file. Code is given as plain
/// text, without XML escapes.
namespace sosie::uppaal::drawing {

struct Point {
  int x = 0;
  int y = 0;
};

struct DrawnLocation {
  std::string name;
  Point at;
  std::string invariant = {};
  std::string kind = {};  ///< empty, `urgent` or `committed`
};

struct DrawnEdge {
  std::string source;
  std::string target;
  Point caption;  ///< the top left of its labels
  std::string guard = {};
  std::string synchronisation = {};
  std::string update = {};
  std::vector<Point> nails = {};
};

/// A template without parameters. The system gets one process of the same name, which starts in the
/// first of `places`.
struct DrawnTemplate {
  std::string name;
  std::string declarations;
  std::vector<DrawnLocation> places;
  std::vector<DrawnEdge> arrows;
};

struct Query {
  std::string formula;
  std::string comment;
};

std::string file_of(const std::string& declarations,
                    const std::vector<DrawnTemplate>& drawn_templates,
                    const std::vector<Query>& queries);

}  // namespace sosie::uppaal::drawing
