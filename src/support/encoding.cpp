#include "support/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <cstdint>

namespace sosie {
namespace {

/// The limits on files keep every length within this type.
using IcuLength = std::int32_t;

/// Returns nothing if the bytes are not valid in that encoding.
std::optional<std::string> converted_to_utf8(std::string_view bytes, const char* encoding) {
  // Each call does nothing once an earlier one has failed.
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  const icu::UnicodeString unicode(bytes.data(), static_cast<IcuLength>(bytes.size()),
                                   converter.getAlias(), status);
  if (U_FAILURE(status) != 0) {
    return std::nullopt;
  }
  std::string text;
  unicode.toUTF8String(text);
  return text;
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name = ucnv_detectUnicodeSignature(bytes.data(), static_cast<IcuLength>(bytes.size()),
                                                 nullptr, &status);
  return name != nullptr && std::string_view(name).starts_with("UTF-16");
}

std::optional<std::string> decoded(std::string bytes) {
  if (is_utf16(bytes)) {
    // This converter takes the byte order from the mark, and drops it.
    return converted_to_utf8(bytes, "UTF-16");
  }
  if (constexpr std::string_view mark = "\uFEFF"; bytes.starts_with(mark)) {
    bytes.erase(0, mark.size());
  }
  return bytes;
}

bool is_utf8(std::string_view bytes) {
  // Given no buffer, ICU only checks and counts, so a large table is not copied.
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<IcuLength>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string from_utf8_or_windows_1252(std::string bytes) {
  // Windows-1252 has no characters for these, though ICU would make control characters of them.
  constexpr std::string_view unassigned = "\x81\x8D\x8F\x90\x9D";
  if (is_utf8(bytes) || bytes.find_first_of(unassigned) != std::string::npos) {
    return bytes;
  }
  return converted_to_utf8(bytes, "windows-1252").value_or(bytes);
}

}  // namespace sosie
