#pragma once

#include <functional>
#include <pugixml.hpp>
#include <string>
#include <vector>

/// The XML files of a scenario, as SUMO reads them.
namespace sosie::traffic {

bool is_readable_file(const std::string& path);

/// The content, unpacked if gzip has compressed it, whatever the file's name.
std::string unpacked_bytes_of(const std::string& path);

using FileVisitor = std::function<void(const std::string& path, const std::string& text)>;

/// The elements of all these files under one root, with each inclusion replaced by the elements of
/// its file. `visit` sees each file once. Malformed XML is left for SUMO to report. Throws
/// `InputError` if an included file is missing, or includes itself.
pugi::xml_document elements_of(const std::vector<std::string>& paths,
                               const FileVisitor& visit = {});

/// The seconds of a time that is written as `S`, `H:M:S` or `D:H:M:S`. A word gives 0.
double seconds_in(const pugi::xml_attribute& attribute);

/// Whether it gives a time, and not a word such as `triggered`.
bool is_time(const pugi::xml_attribute& attribute);

}  // namespace sosie::traffic
