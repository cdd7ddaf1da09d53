#pragma once

#include <cstdint>
#include <string>

#include "support/source.hpp"

namespace sosie::xml {

/// The kinds of XML document that Sosie reads. `unknown` covers other XML, and files that are not
/// XML.
enum class Kind : std::uint8_t { unknown, scxml, uml, policies, sumo_scenario, uppaal, eaxml };

/// Identifies a document by its root element, in any letter case and with any prefix. If the root
/// is unknown, the file's extension decides, so that the reader that the user intended can report
/// what is wrong.
Kind kind_of(const Source& source);

/// Like `kind_of`, but reads only the start of the file. A pipe can be read only once, so for a
/// pipe only the extension is used.
Kind kind_of_file(const std::string& path);

}  // namespace sosie::xml
