#include "formats/spectra/reader.hpp"

#include <fmt/core.h>

#include <map>

#include "formats/spectra/doubts.hpp"
#include "formats/spectra/members.hpp"
#include "formats/spectra/outcomes.hpp"
#include "formats/spectra/values.hpp"
#include "support/error.hpp"

namespace sosie {
namespace {

void require_known_format(const spectra::Teams& teams, std::size_t column) {
  teams.for_each_team([&](const spectra::Row& row) {
    // A row that was added by hand may leave it empty.
    const spectra::Cell cell = row.at(column);
    if (!cell.text.empty() && spectra::parse_small(cell.text) != spectra_format) {
      throw InputError(cell.span,
                       fmt::format("these spectra have format {}, and this Sosie reads format {}",
                                   cell.text, spectra_format),
                       "a later Sosie may have written them");
    }
  });
}

void number_teams(std::vector<Record>& records) {
  std::map<std::vector<EntityId>, std::uint32_t> numbers;
  for (Record& record : records) {
    record.team = numbers.try_emplace(record.members, static_cast<std::uint32_t>(numbers.size()))
                      .first->second;
  }
}

}  // namespace

Spectra read_spectra(const Source& source, std::vector<Diagnostic>& warnings,
                     const spectra::GivenRoles& roles) {
  const spectra::Teams teams(source, roles, warnings);
  const spectra::Columns columns = spectra::classify(teams, roles, warnings);
  if (const auto format = columns.single.find(spectra::Role::format);
      format != columns.single.end()) {
    require_known_format(teams, format->second);
  }
  Spectra read;
  spectra::read_outcomes(teams, columns, read);
  spectra::require_no_second_outcome(teams, columns, read.records);
  spectra::read_members(teams, columns, read, warnings);
  // Saved runs of a model are independent of each other, so those with the same members are not
  // grouped as one team.
  if (!columns.are_saved()) {
    number_teams(read.records);
  }
  return read;
}

}  // namespace sosie
