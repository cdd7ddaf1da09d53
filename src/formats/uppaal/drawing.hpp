#pragma once

#include <string>
#include <vector>

/// A network to be written as an UPPAAL file. All code is plain text.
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

/// It has one process of the same name, which starts in its first place.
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
