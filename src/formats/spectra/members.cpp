#include "formats/spectra/members.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/spectra/kinds.hpp"
#include "formats/spectra/lists.hpp"
#include "formats/spectra/names.hpp"
#include "formats/spectra/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

constexpr std::string_view inner_separators = " +&/";

bool is_number(const std::string& name) {
  return parse_integer(name).has_value();
}

class MemberReader {
 public:
  MemberReader(const Table& table, const Columns& columns)
      : table_(table),
        columns_(columns),
        // A model may have both `a` and `A`.
        names_(columns.single.contains(Role::format)) {}

  void read(Spectra& spectra, std::vector<std::string>& warnings) {
    name_marks();
    name_single_words();
    auto record = spectra.records.begin();
    std::vector<Span> rows;
    table_.for_each_team([&](const Row& row) {
      record->members = marked(row);
      add_listed(row, (record++)->members);
      rows.push_back(row.span);
    });
    std::vector<EntityId> entity_of;
    spectra.graph = names_.resolve(entity_of);
    if (spectra.graph.entities.empty()) {
      throw InputError(table_.header().span, "no team has a member");
    }
    for (Record& each : spectra.records) {
      std::vector<EntityId>& members = each.members;
      std::ranges::transform(members, members.begin(), [&](EntityId at) { return entity_of[at]; });
      std::ranges::sort(members);
      members.erase(std::unique(members.begin(), members.end()), members.end());
    }
    adopt_stand_ins(spectra);
    warn_of_loose_link(spectra, rows, warnings);
  }

 private:
  void name_marks() {
    for (const std::size_t column : columns_.marks) {
      const Cell& heading = table_.header().cells[column];
      if (names_.knows(heading.text)) {
        throw InputError(heading.span, fmt::format("`{}` heads two columns", heading.text));
      }
      names_.add(heading.text, heading.span);
    }
  }

  /// So that a list with other separators than the rest can be told from one name.
  void name_single_words() {
    table_.for_each_team([&](const Row& row) {
      for (const auto& [column, separators] : columns_.lists) {
        const Cell cell = row.at(column);
        for (const std::string& name :
             separators == " " ? std::vector<std::string>() : split_list(cell, separators)) {
          if (name.find_first_of(inner_separators) == name.npos) {
            names_.add(name, cell.span);
          }
        }
      }
    });
  }

  [[nodiscard]] std::vector<EntityId> marked(const Row& row) const {
    std::vector<EntityId> members;
    for (EntityId name = 0; name < columns_.marks.size(); ++name) {
      const std::size_t column = columns_.marks[name];
      if (column < row.cells.size() && parse_mark(row.cells[column].text).value()) {
        members.push_back(name);
      }
    }
    return members;
  }

  [[noreturn]] static void refuse_spaces(const Cell& cell) {
    throw InputError(cell.span, "it is unclear which of these spaces are part of a name",
                     "put commas or semicolons between the members");
  }

  [[nodiscard]] std::vector<std::string> names_in(const Cell& cell,
                                                  std::string_view separators) const {
    std::vector<std::string> parts = split_list(cell, separators);
    if (separators == " " && std::ranges::any_of(parts, is_number) &&
        !std::ranges::all_of(parts, is_number)) {
      refuse_spaces(cell);
    }
    if (parts.size() != 1 || separators.empty() ||
        parts[0].find_first_of(inner_separators) == std::string::npos) {
      return parts;
    }
    const std::vector<std::string> words = split_list(cell, inner_separators);
    const auto known =
        std::ranges::count_if(words, [&](const std::string& word) { return names_.knows(word); });
    if (known > 0 && known < std::ssize(words) && !std::ranges::any_of(words, is_number)) {
      refuse_spaces(cell);
    }
    return known == std::ssize(words) ? words : parts;
  }

  void add_listed(const Row& row, std::vector<EntityId>& members) {
    for (const auto& [column, separators] : columns_.lists) {
      const Cell cell = row.at(column);
      for (const std::string& name : names_in(cell, separators)) {
        members.push_back(names_.add(name, cell.span));
      }
    }
  }

  static void warn_of_loose_link(const Spectra& spectra, const std::vector<Span>& rows,
                                 std::vector<std::string>& warnings) {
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

  const Table& table_;
  const Columns& columns_;
  Names names_;
};

}  // namespace

void read_members(const Table& table, const Columns& columns, Spectra& spectra,
                  std::vector<std::string>& warnings) {
  MemberReader(table, columns).read(spectra, warnings);
}

}  // namespace sosie::spectra
