#include "formats/spectra/reader.hpp"

#include <fmt/core.h>

#include "formats/spectra/members.hpp"
#include "formats/spectra/outcomes.hpp"
#include "formats/spectra/values.hpp"
#include "support/error.hpp"

namespace sosie {
namespace {

void require_known_format(const spectra::Table& table, std::size_t column) {
  table.for_each_team([&](const spectra::Row& row) {
    // A row that was added by hand may leave it empty.
    const spectra::Cell cell = row.at(column);
    if (!cell.text.empty() && spectra::parse_decimal(cell.text) != spectra_format) {
      throw InputError(cell.span,
                       fmt::format("these spectra have format {}, and this Sosie reads format {}",
                                   cell.text, spectra_format),
                       "a later Sosie may have written them");
    }
  });
}

}  // namespace

Spectra read_spectra(const Source& source, std::vector<std::string>& warnings) {
  const spectra::Table table(source, warnings);
  const spectra::Columns columns = spectra::classify(table, warnings);
  if (const auto format = columns.single.find(spectra::Role::format);
      format != columns.single.end()) {
    require_known_format(table, format->second);
  }
  Spectra read;
  spectra::read_outcomes(table, columns, read);
  spectra::read_members(table, columns, read, warnings);
  return read;
}

}  // namespace sosie
