#include "support/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <optional>
#include <system_error>

#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

[[noreturn]] void refuse_file(const std::string& path, const std::string& cause) {
  throw InputError::about_file(path, cause);
}

std::string read_bytes(const std::string& path, std::size_t most_bytes) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    refuse_file(path, "this is a folder, not a file");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    refuse_file(path, "cannot open the file: " + std::generic_category().message(errno));
  }
  // Pipes have no size to ask for, so the limit is applied while reading.
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > most_bytes) {
      refuse_file(path,
                  fmt::format("the file is larger than the limit of {} MiB", most_bytes >> 20));
    }
  }
  if (file.bad()) {
    refuse_file(path, "cannot read the file: " + std::generic_category().message(errno));
  }
  return bytes;
}

std::string read_text(const std::string& path, std::size_t most_bytes) {
  std::optional<std::string> text = decoded(read_bytes(path, most_bytes));
  if (!text) {
    refuse_file(path, "the file starts like UTF-16 text, but is binary or damaged");
  }
  if (text->find('\0') != std::string::npos) {
    refuse_file(path, "this is a binary file, not text; save it as UTF-8");
  }
  return std::move(*text);
}

bool ends_line(const std::string& text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
}

/// The position of the offset `to`, given that of the offset `from`.
Position advanced(Position position, const std::string& text, std::size_t from, std::size_t to) {
  for (std::size_t at = from; at < to; ++at) {
    if (ends_line(text, at)) {
      position = {position.line + 1, 1, at + 1};
    } else if (!continues_character(text[at])) {
      ++position.column;
    }
  }
  return position;
}

}  // namespace

std::string_view Span::text() const {
  return source == nullptr ? "" : std::string_view(source->text).substr(begin, end - begin);
}

Span whole_of(const Source& source) {
  return {&source, 0, static_cast<std::uint32_t>(source.text.size())};
}

bool is_markup(const Source& source) {
  const std::size_t first = source.text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos || source.text[first] != '<') {
    return false;
  }
  const char next = source.text[first + 1];
  return next == '?' || next == '!' || std::isalpha(static_cast<unsigned char>(next)) != 0;
}

Position position_of(const Span& span) {
  return advanced({}, span.source->text, 0, span.begin);
}

Position position_of_end(const Span& span, const Position& begin) {
  const std::string& text = span.source->text;
  return advanced(begin, text, span.begin, std::min<std::size_t>(span.end, text.size()));
}

LineIndex::LineIndex(const Source& source) : source_(source) {
  for (std::uint32_t at = 0; at + 1 < source.text.size(); ++at) {
    if (ends_line(source.text, at)) {
      begins_.push_back(at + 1);
    }
  }
}

int LineIndex::line_at(std::uint32_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(begins_, offset) - begins_.begin());
}

Span LineIndex::line(int number) const {
  const std::uint32_t begin = begins_[static_cast<std::size_t>(number - 1)];
  const std::size_t end = std::min(source_.text.find_first_of("\r\n", begin), source_.text.size());
  return {&source_, begin, static_cast<std::uint32_t>(end)};
}

const Source& Sources::load(const std::string& path) {
  return add(path, read_text(path, limits::file_bytes));
}

const Source& Sources::load_table(const std::string& path) {
  return add(path, from_utf8_or_windows_1252(read_text(path, limits::spectra_bytes)));
}

const Source& Sources::add(std::string name, std::string text) {
  return sources_.emplace_back(Source{std::move(name), std::move(text)});
}

}  // namespace sosie
