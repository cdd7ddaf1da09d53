#pragma once

#include <map>
#include <vector>

#include "support/source.hpp"

/// The syntax of Graphviz's DOT language.
namespace sosie::formats::dot {

struct Value {
  std::string text;  ///< without its quotation marks or outer angle brackets
  bool is_html = false;
  Span span = {};
};

using Attributes = std::map<std::string, Value>;

/// Returns the text of an attribute, which is empty if it is not set.
std::string attribute_of(const Attributes& attributes, const std::string& key);

struct Node {
  Value name;
  Attributes attributes;
};

struct Edge {
  std::size_t source = 0;
  std::size_t target = 0;
  Attributes attributes;
  Span span;
};

struct Drawing {
  std::string name;
  Attributes attributes;
  std::vector<Node> nodes;  ///< in the order in which they are first named
  std::vector<Edge> edges;
};

/// Parses a file with one directed graph. Throws `InputError`.
Drawing parse(const Source& source);

}  // namespace sosie::formats::dot
