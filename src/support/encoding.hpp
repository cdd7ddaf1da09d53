#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Turns the bytes of files into UTF-8 text, with ICU.
namespace sosie {

/// Whether the bytes start with a byte order mark of UTF-16.
bool is_utf16(std::string_view bytes);

/// The text of a file in UTF-8 or UTF-16, without its byte order mark; nothing for damaged UTF-16.
/// UTF-8 is passed on unchecked, since the comments of a model may be in any 8-bit encoding.
std::optional<std::string> decoded(std::string bytes);

bool is_utf8(std::string_view bytes);

/// For formats that may be in Windows-1252, as Excel saves them. Bytes that are valid UTF-8, or
/// that are in neither encoding, stay as they are.
std::string from_utf8_or_windows_1252(std::string bytes);

}  // namespace sosie
