#include "formats/spectra/members.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/spectra/kinds.hpp"
#include "formats/spectra/listed_names.hpp"
#include "formats/spectra/names.hpp"
#include "formats/spectra/values.hpp"
#include "support/error.hpp"

namespace sosie::spectra {
namespace {

class MemberReader {
 public:
  MemberReader(const Teams& teams, const Columns& columns)
      : teams_(teams),
        columns_(columns),
        listed_(teams, columns),
        // In saved spectra the case of letters matters, since a model may have both `a` and `A`.
        names_(columns.are_saved()) {}

  void read(Spectra& spectra, std::vector<Diagnostic>& warnings) {
    name_marks();
    auto record = spectra.records.begin();
    std::vector<Span> rows;
    teams_.for_each_team([&](const Row& row) {
      record->members = marked(row);
      add_listed(row, (record++)->members);
      rows.push_back(row.span);
    });
    std::vector<EntityId> entity_of;
    spectra.graph = names_.resolve(entity_of);
    if (spectra.graph.entities.empty()) {
      throw InputError(teams_.header().span, "no team has a member");
    }
    for (Record& each : spectra.records) {
      std::vector<EntityId>& members = each.members;
      std::ranges::transform(members, members.begin(), [&](EntityId at) { return entity_of[at]; });
      std::ranges::sort(members);
      members.erase(std::unique(members.begin(), members.end()), members.end());
    }
    merge_unique_names(spectra);
    warn_of_loose_link(spectra, rows, warnings);
  }

 private:
  void name_marks() {
    for (const std::size_t column : columns_.marks) {
      const Cell& heading = teams_.header().cells[column];
      if (names_.knows(heading.text)) {
        throw InputError(heading.span, fmt::format("`{}` heads two columns", heading.text));
      }
      names_.add(heading.text, heading.span);
    }
  }

  [[nodiscard]] std::vector<EntityId> marked(const Row& row) const {
    std::vector<EntityId> members;
    for (EntityId name = 0; name < columns_.marks.size(); ++name) {
      const std::size_t column = columns_.marks[name];
      if (column < row.cells.size() && parse_mark(row.cells[column].text).value_or(false)) {
        members.push_back(name);
      }
    }
    return members;
  }

  void add_listed(const Row& row, std::vector<EntityId>& members) {
    for (const ListColumn& list : columns_.lists) {
      for (const std::string& name : listed_.in(row, list)) {
        members.push_back(names_.add(name, row.at(list.column).span));
      }
    }
  }

  static void warn_of_loose_link(const Spectra& spectra, const std::vector<Span>& rows,
                                 std::vector<Diagnostic>& warnings) {
    const std::vector<Entity>& entities = spectra.graph.entities;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::vector<EntityId>& members = spectra.records[row].members;
      const auto is_missing = [&](EntityId end) {
        return !std::ranges::binary_search(members, end);
      };
      for (const EntityId member : members) {
        if (entities[member].ends && std::ranges::any_of(*entities[member].ends, is_missing)) {
          warnings.push_back(located(
              rows[row], fmt::format("this team has the link `{}` without both its ends; teams are "
                                     "taken as they are written",
                                     entities[member].name)));
          return;
        }
      }
    }
  }

  const Teams& teams_;
  const Columns& columns_;
  ListedNames listed_;
  Names names_;
};

}  // namespace

void read_members(const Teams& teams, const Columns& columns, Spectra& spectra,
                  std::vector<Diagnostic>& warnings) {
  MemberReader(teams, columns).read(spectra, warnings);
}

}  // namespace sosie::spectra
