#include "support/encoding.hpp"

#include <iconv.h>

namespace sosie {

std::optional<std::string> decoded(std::string bytes, const char* encoding) {
  std::string text(bytes.size() * 3, '\0');
  char* input = bytes.data();
  char* output = text.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  text.resize(text.size() - output_left);
  return input_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace sosie
