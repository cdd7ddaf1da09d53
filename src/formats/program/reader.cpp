// Translates the tables of a program model's TOML file to the syntax tree of a `.sos` file, with
// spans that point into the TOML. Both formats then go through the same checker, so goals,
// attributes and teams mean the same in both.

#include "formats/program/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "formats/program/launch.hpp"
#include "formats/sos/reader.hpp"
#include "formats/sos/statement_parser.hpp"
#include "support/text.hpp"

namespace sosie::program {
namespace {

using Kind = toml::Node::Kind;
using sos::StatementParser;

Cursor cursor_in(const Span& span) {
  return Cursor(tokenize(span, SymbolSet::plain));
}

void require_end(const Cursor& cursor) {
  if (!cursor.at_end()) {
    cursor.fail_expected("the closing quotation mark");
  }
}

Name checked_name(const Name& name) {
  if (!consists_of(name.text, "_") || std::isdigit(name.text.front()) != 0) {
    throw InputError(name.span, fmt::format("a goal could not name `{}`", name.text),
                     "a name has letters, digits and `_`, and starts with no digit");
  }
  sos::require_no_keyword(name, "a name");
  return name;
}

syntax::Expr literal_of(const toml::Node& value) {
  if (value.kind == Kind::truth) {
    return {syntax::Kind::name, value.amount != 0 ? "true" : "false", value.span};
  }
  if (value.kind == Kind::whole) {
    return {syntax::Kind::integer, value.written, value.span};
  }
  if (value.kind != Kind::real) {
    value.refuse("a number, `true` or `false`");
  }
  return {syntax::Kind::real, fmt::format("{}", value.number()), value.span};
}

/// Reads a number, or an expression over the parameters in quotation marks.
syntax::Expr amount_of(const toml::Node& value) {
  if (value.kind == Kind::list || value.kind == Kind::table) {
    value.refuse("a number, or a parameter in quotation marks");
  }
  if (value.kind != Kind::text) {
    return literal_of(value);
  }
  Cursor cursor = cursor_in(value.inside());
  syntax::Expr amount = StatementParser(cursor).expression();
  require_end(cursor);
  return amount;
}

/// Rejects a top-level key that is written below a table header, where TOML makes it part of that
/// table.
void refuse_misplaced_key(const toml::Node& entry) {
  static const std::set<std::string> single_keys = {"format", "build", "sources",
                                                    "files",  "ticks", "patience"};
  if (single_keys.contains(entry.key.text) && entry.kind != Kind::text &&
      entry.kind != Kind::table) {
    throw InputError(entry.key.span,
                     fmt::format("`{}` counts as part of the table above it", entry.key.text),
                     "move it above the first [table]");
  }
}

/// Adds the entry to a table. A quoted key `"a.b"` is treated like the dotted key `a.b`.
void add_nested(std::vector<toml::Node>& table, toml::Node entry) {
  if (const std::size_t dot = entry.key.text.find('.'); dot != std::string::npos) {
    toml::Node outer{Kind::table, {entry.key.text.substr(0, dot), entry.key.span}, entry.span};
    entry.key.text.erase(0, dot + 1);
    outer.children.push_back(std::move(entry));
    entry = std::move(outer);
  }
  if (entry.kind != Kind::table) {
    table.push_back(std::move(entry));
    return;
  }
  std::vector<toml::Node> inner = std::exchange(entry.children, {});
  const auto earlier = std::ranges::find_if(table, [&](const toml::Node& other) {
    return other.kind == Kind::table && other.key.text == entry.key.text;
  });
  toml::Node& home = earlier != table.end() ? *earlier : table.emplace_back(std::move(entry));
  for (toml::Node& one : inner) {
    add_nested(home.children, std::move(one));
  }
}

class Translator {
 public:
  Translator(const Source& source, ReadOptions& options)
      : source_(source), document_(read_document(source)), options_(options) {}

  sos::File run() {
    file_.has_behaviour = false;
    for_each_in("parameters", &Translator::add_parameter);
    for_each_in("constituents", &Translator::add_group);
    for_each_in("links", &Translator::add_link);
    for_each_in("team", &Translator::add_to_team);
    add_variables();
    if (const toml::Node* ticks = document_.find("ticks")) {
      file_.last_tick = amount_of(*ticks);
    }
    // The goals of a slice are in its record.
    if (!options_.is_slice) {
      for_each_in("goals", &Translator::add_goal);
    }
    return std::move(file_);
  }

 private:
  /// Constituents and links that need no values may be given as a list of their names.
  void for_each_in(std::string_view key, void (Translator::*add)(const toml::Node&)) {
    const toml::Node* table = document_.find(key);
    if (table == nullptr) {
      return;
    }
    const bool lists_names =
        table->kind == Kind::list && (key == "constituents" || key == "links") &&
        std::ranges::count(table->children, Kind::table, &toml::Node::kind) == 0;
    for (const toml::Node& entry : lists_names ? table->items() : table->entries()) {
      (this->*add)(lists_names ? toml::Node{Kind::table, {entry.text(), entry.span}, entry.span}
                               : entry);
    }
  }

  /// Generates a name for a type that the file does not name. It differs from every word in the
  /// file, so it cannot clash.
  Name type_name_for(const Name& owner) {
    std::string text = owner.text;
    text.front() = static_cast<char>(std::toupper(text.front()));
    if (taken_.empty()) {
      for (const Token& token : tokens_in(whole_of(source_))) {
        taken_.emplace(trim(replace_all(token.text(), '"', "")));
      }
    }
    while (!taken_.insert(text).second) {
      text += '_';
    }
    return {text, owner.span};
  }

  void add_parameter(const toml::Node& entry) {
    if (entry.kind == Kind::text) {
      options_.constants.declare(checked_name(entry.key).text);
    } else if (entry.kind == Kind::list || entry.kind == Kind::table) {
      entry.refuse("a number, a text, `true` or `false`");
    } else {
      file_.constants.push_back({.name = checked_name(entry.key), .value = literal_of(entry)});
    }
  }

  [[nodiscard]] bool is_plain_text(const toml::Node& value) const {
    return value.kind == Kind::text && consists_of(value.text(), "_") &&
           !parse_real(value.text()) &&
           std::ranges::none_of(file_.constants, [&](const sos::Declaration& parameter) {
             return parameter.name.text == value.text();
           });
  }

  void add_group(const toml::Node& entry) {
    if (entry.key.text == "links" && entry.kind == Kind::list) {
      throw InputError(entry.key.span, "this list counts as part of [constituents]",
                       "move it above the first [table], or write a table [links]");
    }
    const Name name = checked_name(entry.key);
    sos::SystemSyntax system{type_name_for(name)};
    sos::GroupSyntax group{name, system.name};
    if (entry.kind != Kind::table) {
      group.size = amount_of(entry);
    }
    for (const toml::Node& setting : entry.children) {
      if (setting.key.text == "count") {
        group.size = amount_of(setting);
      } else if (is_plain_text(setting)) {
        setting.refuse("a number, a truth value or such a parameter: an attribute is no text");
      } else {
        system.attributes.push_back(
            {.name = checked_name(setting.key), .value = amount_of(setting), .span = setting.span});
      }
    }
    file_.systems.push_back(std::move(system));
    file_.groups.push_back(std::move(group));
  }

  void add_link(const toml::Node& entry) {
    const toml::Node key{Kind::text, entry.key, entry.key.span};
    if (!key.span.text().ends_with('"') && !key.span.text().ends_with('\'')) {
      throw InputError(key.span, "a link stands in quotation marks",
                       R"(write it as in "drone[*] -> robot[*]" = {})");
    }
    Cursor cursor = cursor_in(key.inside());
    sos::LinkSyntax link{StatementParser(cursor).expression()};
    link.two_way = cursor.accept("<->");
    if (!link.two_way && !cursor.accept("->")) {
      cursor.fail_expected("`->` or `<->`");
    }
    link.to = StatementParser(cursor).expression();
    require_end(cursor);
    for (const toml::Node& setting : entry.entries()) {
      link.settings.push_back({setting.key, amount_of(setting)});
    }
    file_.links.push_back(std::move(link));
  }

  void add_to_team(const toml::Node& entry) {
    if (entry.key.text != "links") {
      file_.team.push_back({amount_of(entry), entry.key});
    } else if (entry.kind == Kind::text && entry.text() == "one_to_one") {
      file_.one_to_one = entry.span;
    } else if (entry.kind != Kind::text || entry.text() != "all") {
      entry.refuse(R"("all" or "one_to_one" in [team])");
    }
  }

  /// Variables with the same values share their type, so that a value's name is not ambiguous.
  Name enumeration_of(const toml::Node& entry) {
    std::vector<Name> values;
    std::vector<std::string> texts;
    for (const toml::Node& item : entry.items()) {
      values.push_back(checked_name({item.text(), item.span}));
      texts.push_back(item.text());
    }
    if (values.empty()) {
      entry.refuse("a list of at least one value");
    }
    if (!enumerations_.contains(texts)) {
      file_.enums.push_back({type_name_for(entry.key), std::move(values)});
      enumerations_[texts] = file_.enums.back().name;
    }
    return enumerations_[texts];
  }

  static sos::TypeSyntax written_type(const toml::Node& entry) {
    Cursor cursor = cursor_in(entry.inside());
    if (!cursor.sees("bool") && !cursor.sees("int") && !cursor.sees("real")) {
      cursor.fail_expected("`bool`, `int` or `real`",
                           R"(for a text, list its values, as in mode = ["idle", "busy"])");
    }
    sos::TypeSyntax type = StatementParser(cursor).type();
    require_end(cursor);
    return type;
  }

  sos::Declaration variable_of(const toml::Node& entry) {
    sos::Declaration variable{.name = checked_name(entry.key), .span = entry.key.span};
    refuse_misplaced_key(entry);
    if (entry.kind == Kind::text) {
      variable.type = written_type(entry);
    } else if (entry.kind == Kind::list) {
      variable.type = {enumeration_of(entry)};
    } else if (entry.kind == Kind::table) {
      sos::RecordSyntax record{type_name_for(entry.key)};
      for (const toml::Node& field : entry.children) {
        record.fields.push_back(variable_of(field));
      }
      variable.type = {record.name};
      file_.records.push_back(std::move(record));
    } else {
      entry.refuse(R"(a type, as in "int", "real", "bool" or "int[10]")");
    }
    return variable;
  }

  /// The variables under the name of a group belong to each of its members. All others are shared.
  void add_variables() {
    const toml::Node* table = document_.find("variables");
    if (table == nullptr || table->children.empty()) {
      throw InputError::about_file(source_.name, "it has no [variables] for a goal to read")
          .with_note(R"(give each its type, as in rescued = "int")");
    }
    std::vector<toml::Node> entries;
    for (const toml::Node& entry : table->entries()) {
      add_nested(entries, entry);
    }
    for (const toml::Node& entry : entries) {
      const auto group = std::ranges::find(file_.groups, entry.key.text,
                                           [](const auto& one) { return one.name.text; });
      if (group == file_.groups.end() || entry.kind != Kind::table) {
        file_.environment.variables.push_back(variable_of(entry));
        continue;
      }
      const auto system = file_.systems.begin() + (group - file_.groups.begin());
      for (const toml::Node& own : entry.children) {
        system->variables.push_back(variable_of(own));
      }
    }
  }

  void add_goal(const toml::Node& entry) {
    refuse_misplaced_key(entry);
    if (entry.kind != Kind::text) {
      entry.refuse(R"(a goal in quotation marks, as in "P=? [ F<=10 x>0 ]")");
    }
    file_.goals.push_back({checked_name(entry.key),
                           parse_whole_property(cursor_in(entry.inside()), sos::goal_dialect())});
  }

  const Source& source_;
  toml::Node document_;
  ReadOptions& options_;
  sos::File file_;
  std::set<std::string> taken_;
  std::map<std::vector<std::string>, Name> enumerations_;
};

}  // namespace

std::unique_ptr<Reader> read(const Source& source, ReadOptions options) {
  sos::File file = Translator(source, options).run();
  return sos::read(source, std::move(file), std::move(options));
}

}  // namespace sosie::program
