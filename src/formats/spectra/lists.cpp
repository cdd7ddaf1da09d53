#include "formats/spectra/lists.hpp"

#include "formats/spectra/names.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

int depth_change(char letter) {
  if (std::string_view("([{").find(letter) != std::string_view::npos) {
    return 1;
  }
  return std::string_view(")]}").find(letter) != std::string_view::npos ? -1 : 0;
}

/// Removes one pair of brackets or quotes, if it encloses the whole text.
std::string_view unwrapped(std::string_view text) {
  if (text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'')) {
    return trim(text.substr(1, text.size() - 2));
  }
  const std::string_view rest = text.substr(text.starts_with("c(") ? 1 : 0);
  int depth = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    depth += depth_change(rest[at]);
    if (depth == 0) {
      return at > 0 && at + 1 == rest.size() ? trim(rest.substr(1, at - 1)) : text;
    }
  }
  return text;
}

std::vector<std::string> split_outside_brackets(std::string_view text, std::string_view separators,
                                                const Span& span) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char letter : text) {
    depth += depth_change(letter);
    if (depth == 0 && separators.find(letter) != separators.npos) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  if (depth != 0) {
    throw InputError(span, "the brackets in this list do not match");
  }
  return parts;
}

}  // namespace

std::vector<std::string> split_list(const Cell& cell, std::string_view separators) {
  std::vector<std::string> names;
  // This is how Python and R print an empty collection.
  if (cell.text == "set()" || cell.text == "character(0)") {
    return names;
  }
  const std::string list = with_plain_links(unwrapped(cell.text));
  for (const std::string& part : split_outside_brackets(list, separators, cell.span)) {
    const std::string_view name = unwrapped(trim(part));
    const std::vector<std::string> ends = split(name, ',');
    if (trim(part).starts_with('(') && ends.size() == 2) {
      names.push_back(std::string(unwrapped(ends[0])).append("<->").append(unwrapped(ends[1])));
    } else if (!name.empty() && name != "-") {
      names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace sosie::spectra
