#pragma once

#include "formats/lts/dot_syntax.hpp"

/// The text that Graphviz draws for a label.
namespace sosie::formats::dot {

/// The lines of a label, trimmed and without the empty ones.
using Lines = std::vector<std::string>;

/// Returns the `label` of an edge, or else its `xlabel`, or null if it has neither.
const Value* label_of(const Edge& edge);
Lines lines_of(const Edge& edge, const Drawing& drawing);

/// Returns the text of a node, with `\n` for a line break, and `|` between the fields of a record
/// or the cells of a table.
std::string text_of(const Node& node, const Drawing& drawing);

/// Returns the text of a label that Sosie has written, which keeps its spaces and has no escape
/// other than `\\`.
std::string own_text_of(const Value& label);

}  // namespace sosie::formats::dot
