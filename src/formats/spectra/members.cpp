#include "formats/spectra/members.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/spectra/names.hpp"
#include "formats/spectra/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

/// Without a pair of these around it.
std::string_view unwrapped(std::string_view text, std::initializer_list<std::string_view> pairs) {
  for (const std::string_view pair : pairs) {
    if (text.size() >= 2 && text.front() == pair.front() && text.back() == pair.back()) {
      return trim(text.substr(1, text.size() - 2));
    }
  }
  return text;
}

std::vector<std::string> split_list(const std::string& text, std::string_view separators) {
  std::string list = with_plain_links(unwrapped(text, {"[]", "{}", "()"}));
  std::ranges::replace_if(
      list, [&](char letter) { return separators.find(letter) != separators.npos; }, '\n');
  std::vector<std::string> names;
  for (const std::string& part : split(list, '\n')) {
    if (!part.empty() && part != "-") {
      names.emplace_back(unwrapped(part, {"''", "\"\""}));
    }
  }
  return names;
}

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
    if (columns_.lists_have_separators) {
      name_single_words();
    }
    auto record = spectra.records.begin();
    std::vector<Span> rows;
    table_.for_each_team([&](const Row& row) {
      (record++)->members = columns_.marks.empty() ? listed(row) : marked(row);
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

  /// So that a list with spaces alone can be told from a name with a space in it.
  void name_single_words() {
    table_.for_each_team([&](const Row& row) {
      for (const std::size_t column : columns_.lists) {
        const Cell cell = row.at(column);
        for (const std::string& name : split_list(cell.text, list_separators)) {
          if (name.find(' ') == name.npos) {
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

  [[nodiscard]] std::vector<std::string> names_in(const Cell& cell, std::size_t column) const {
    const bool holds_one = lower_case(table_.header().cells[column].text).starts_with("member ") &&
                           columns_.lists.size() > 1;
    if (!columns_.lists_have_separators && !holds_one) {
      std::vector<std::string> words = split_list(cell.text, " ");
      if (std::ranges::any_of(words, is_number) && !std::ranges::all_of(words, is_number)) {
        throw InputError(cell.span, "it is unclear which of these spaces are part of a name",
                         "put commas or semicolons between the members");
      }
      return words;
    }
    std::vector<std::string> names;
    for (const std::string& part : split_list(cell.text, list_separators)) {
      const std::vector<std::string> words = split(part, ' ');
      if (std::ranges::all_of(words, [&](const std::string& word) { return names_.knows(word); })) {
        names.insert(names.end(), words.begin(), words.end());
      } else {
        names.push_back(part);
      }
    }
    return names;
  }

  std::vector<EntityId> listed(const Row& row) {
    std::vector<EntityId> members;
    for (const std::size_t column : columns_.lists) {
      const Cell cell = row.at(column);
      for (const std::string& name : names_in(cell, column)) {
        members.push_back(names_.add(name, cell.span));
      }
    }
    return members;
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
