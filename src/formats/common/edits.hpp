#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie {

/// Puts `text` in the place of `span`. An empty span inserts, and an empty text deletes.
struct Edit {
  Span span;
  std::string text = {};
};

/// The source text with the edits applied. An edit inside another is ignored. A line that loses all
/// its code is removed, and so is a comment that described only such lines. Everything else keeps
/// its layout.
std::string edited_text(const Source& source, std::vector<Edit> edits);

/// The comment lines that `edited_text` would remove with these edits, in order.
std::vector<Span> orphaned_comments(const Source& source, std::vector<Edit> edits);

/// The line break that the source uses.
std::string_view line_break_of(const Source& source);

/// An edit that adds these lines at the end of the source, after a blank line.
Edit appended(const Source& source, const std::vector<std::string>& lines);

}  // namespace sosie
