#include "formats/lts/line_reader.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "support/encoding.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::formats {

LineReader::LineReader(std::string path) : path_(std::move(path)), file_(path_, std::ios::binary) {
  std::error_code ignored;
  if (!file_ || std::filesystem::is_directory(path_, ignored)) {
    Sources().load(path_);  // it throws with the cause
  }
  read_more();
  // Only UTF-8 is read block by block. UTF-16 is decoded as a whole.
  if (is_utf16(buffer_)) {
    while (buffer_.size() <= limits::spectra_bytes && read_more()) {
    }
  }
  buffer_ = decoded(std::move(buffer_)).value_or(std::string(1, '\0'));
  if (buffer_.find('\0') != std::string::npos) {
    throw InputError::about_file(path_, "this is a binary file, not text; save it as UTF-8");
  }
  line_break_ = buffer_.find('\n') == std::string::npos && buffer_.find('\r') != std::string::npos
                    ? '\r'
                    : '\n';
}

bool LineReader::read_more() {
  constexpr std::size_t block = std::size_t{1} << 18U;
  buffer_.erase(0, at_);
  at_ = 0;
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  file_.read(&buffer_[kept], block);
  buffer_.resize(kept + static_cast<std::size_t>(file_.gcount()));
  if (file_.bad()) {
    throw InputError::about_file(path_,
                                 "cannot read the file: " + std::generic_category().message(errno));
  }
  return buffer_.size() > kept;
}

std::optional<std::string_view> LineReader::next() {
  while (true) {
    std::size_t end = buffer_.find(line_break_, at_);
    while (end == std::string::npos && read_more()) {
      end = buffer_.find(line_break_);
      if (end == std::string::npos && buffer_.size() > limits::file_bytes) {
        throw InputError::about_file(
            path_, fmt::format("line {} is longer than the limit of {} MiB", number_ + 1,
                               limits::file_bytes >> 20U));
      }
    }
    if (at_ >= buffer_.size()) {
      return std::nullopt;
    }
    line_ = std::string_view(buffer_).substr(at_, end - at_);
    at_ = std::min(end, buffer_.size() - 1) + 1;
    ++number_;
    if (const std::string_view content = trim(line_); !content.empty()) {
      return content;
    }
  }
}

void LineReader::fail(std::string_view part, const std::string& cause,
                      const std::string& hint) const {
  // Empty lines replace the earlier ones, so that the message has the right line number.
  const auto before = static_cast<std::size_t>(std::max<std::int64_t>(number_ - 1, 0));
  Source source{path_, std::string(before, '\n')};
  std::size_t begin = before;
  if (part.data() != nullptr) {
    source.text += line_;
    begin += static_cast<std::size_t>(part.data() - line_.data());
  }
  throw InputError(
      {&source, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + part.size())},
      cause, hint);
}

}  // namespace sosie::formats
