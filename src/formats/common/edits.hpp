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

/// The source with these edits; one inside another is void. A line that loses all its code goes
/// whole, and so does a comment that stood above nothing but such lines. All else keeps its layout.
std::string edited_text(const Source& source, std::vector<Edit> edits);

/// The lines of comments that would go with these edits, in order.
std::vector<Span> orphaned_comments(const Source& source, std::vector<Edit> edits);

/// The line break that the source uses.
std::string_view line_break_of(const Source& source);

/// Adds these lines after the last one of the source, as a paragraph.
Edit appended(const Source& source, const std::vector<std::string>& lines);

}  // namespace sosie
