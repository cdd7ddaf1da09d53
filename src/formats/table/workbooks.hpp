#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

/// Excel's and LibreOffice's own files are not read. Their users are told how to save a table.
namespace sosie::table {

/// Throws `InputError` if it is a workbook.
void refuse_workbook(const std::string& path);

/// Like `Sources::load_table`, but it refuses a workbook.
const Source& load(const std::string& path, Sources& sources);

/// Returns the given files, and the CSV files in the given folders. Throws `InputError` if a folder
/// has none.
std::vector<std::string> tables_in(const std::vector<std::string>& paths);

}  // namespace sosie::table
