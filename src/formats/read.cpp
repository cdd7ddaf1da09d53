#include "formats/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "formats/jani/reader.hpp"
#include "formats/prism/reader.hpp"
#include "formats/program/launch.hpp"
#include "formats/program/reader.hpp"
#include "formats/sos/reader.hpp"
#include "formats/uppaal/reader.hpp"
#include "formats/xml/kind.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

std::string extension_of(const std::string& path) {
  std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

void refuse_other_formats(const Source& source) {
  if (xml::kind_of(source) == xml::Kind::policies) {
    throw InputError::about_file(
        source.name,
        "these are traffic policies, which are for `simulate`, `mutate` and `generate`");
  }
  if (extension_of(source.name) == ".xta" || extension_of(source.name) == ".ta") {
    throw InputError::about_file(source.name,
                                 "UPPAAL's textual formats are not supported; open "
                                 "the model in UPPAAL, and save it as XML");
  }
  const std::set<std::string> property_files = {".props", ".pctl", ".csl", ".q"};
  if (property_files.contains(extension_of(source.name))) {
    throw InputError::about_file(
        source.name, "this is a property file; name the model, and pass this with --properties");
  }
}

bool holds_sos(const Source& source) {
  bool is_empty = true;
  bool has_modules = false;
  for_each_token(source, [&](const Token& token) {
    is_empty &= token.kind == TokenKind::end;
    has_modules |= token.text() == "endmodule";
  });
  if (is_empty) {
    throw InputError::about_file(source.name, "the file is empty: it holds no model");
  }
  return is_named_as_sos(source.name).value_or(!has_modules);
}

}  // namespace

std::optional<bool> is_named_as_sos(const std::string& path) {
  const std::set<std::string> prism_files = {".prism", ".pm", ".sm", ".nm"};
  const std::string extension = extension_of(path);
  if (extension != ".sos" && !prism_files.contains(extension)) {
    return std::nullopt;
  }
  return extension == ".sos";
}

std::unique_ptr<Reader> read_model(const Source& source, ReadOptions options) {
  if (program::is_program_file(source.name)) {
    return program::read(source, std::move(options));
  }
  if (trim(source.text).starts_with('{')) {
    return jani::read(source, std::move(options));
  }
  refuse_other_formats(source);
  if (is_markup(source)) {
    return uppaal::read(source, std::move(options));
  }
  if (!holds_sos(source)) {
    return prism::read(source, std::move(options));
  }
  return sos::read(source, std::move(options));
}

}  // namespace sosie
