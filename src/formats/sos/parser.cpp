// A recursive-descent parser for the declarations of a `.sos` file. Each declaration starts with a
// keyword, which selects its rule from a table. The parser also notes the span of each declaration
// as a part that a slice can remove.

#include "formats/sos/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "formats/sos/statement_parser.hpp"
#include "support/text.hpp"

namespace sosie::sos {
namespace {

class Parser {
 public:
  Parser(const Source& source, File& file) : cursor_(source), inner_(cursor_), file_(file) {}

  void model() {
    while (!cursor_.at_end()) {
      if (!cursor_.accept(";")) {
        declaration();
      }
    }
  }

  void goals() {
    while (!cursor_.at_end()) {
      Name name{"", cursor_.peek().span};
      if (cursor_.accept("goal") || cursor_.sees(":", 1)) {
        name = cursor_.sees_name() ? cursor_.expect_name("the goal's name")
                                   : cursor_.expect_quoted("the goal's name");
        cursor_.expect(":");
      }
      file_.goals.push_back({std::move(name), parse_property(cursor_, goal_dialect())});
      cursor_.accept(";");
    }
  }

 private:
  struct Production {
    std::string_view keyword;
    void (Parser::*read)();
    Part::Kind kind = Part::Kind::frame;
    bool once = false;
  };

  /// Notes the text from `start` to the current position as one part.
  void note_part(Part::Kind kind, const Span& start, std::string name = "") {
    file_.parts.push_back({kind, cursor_.since(start), std::move(name)});
  }

  void declaration() {
    using enum Part::Kind;
    static constexpr auto rules = std::to_array<Production>({
        {"const", &Parser::constant, constant},
        {"enum", &Parser::enumeration, enumeration},
        {"record", &Parser::record, record},
        {"message", &Parser::message, message},
        {"kept", &Parser::kept_message, message},
        {"fn", &Parser::shared_function, function},
        {"environment", &Parser::environment, frame, true},
        {"system", &Parser::system, system},
        {"constituents", &Parser::constituents},
        {"links", &Parser::links},
        {"team", &Parser::team, frame, true},
        {"idle", &Parser::idle},
        {"order", &Parser::order, frame, true},
        {"ticks", &Parser::ticks, frame, true},
        {"events", &Parser::events},
        {"goal", &Parser::goal, goal},
    });
    const std::string_view word = cursor_.peek().text();
    const auto* rule = std::ranges::find(rules, word, &Production::keyword);
    if (rule == rules.end()) {
      std::vector<std::string> keywords;
      keywords.reserve(rules.size());
      for (const Production& known : rules) {
        keywords.emplace_back(known.keyword);
      }
      cursor_.fail_expected("a declaration such as `const`, `system` or `goal`",
                            word == "var" ? "shared variables stand inside `environment { }`"
                                          : suggest(word, keywords));
    }
    if (rule->once && !seen_.insert(word).second) {
      throw InputError(cursor_.peek().span, fmt::format("a model has only one `{}`", word));
    }
    const Span start = cursor_.take().span;
    const std::string name(cursor_.peek(word == "kept" ? 1 : 0).text());
    (this->*rule->read)();
    cursor_.accept(";");
    note_part(rule->kind, start, rule->kind == frame ? "" : name);
  }

  template <typename ReadItem>
  void braced(const ReadItem& read_item) {
    const DepthGuard guard = cursor_.nest();
    const Span opening = cursor_.peek().span;
    cursor_.expect("{");
    while (!inner_.closes(opening)) {
      read_item();
    }
  }

  template <typename ReadItem>
  void listed(std::string_view closing, const ReadItem& read_item) {
    while (!cursor_.accept(closing)) {
      read_item();
      if (!cursor_.accept(",") && !cursor_.sees(closing)) {
        cursor_.fail_expected(fmt::format("`,` or `{}`", closing));
      }
    }
  }

  void constant() {
    file_.constants.push_back(inner_.declaration("a constant's name"));
    cursor_.expect(";");
  }

  void enumeration() {
    EnumSyntax made{inner_.new_name("the enum's name"), {}};
    cursor_.expect("{");
    listed("}", [&] { made.values.push_back(inner_.new_name("a value's name")); });
    if (made.values.empty()) {
      throw InputError(made.name.span, "an enum needs at least one value");
    }
    file_.enums.push_back(std::move(made));
  }

  Declaration typed_name(std::string_view what) {
    Declaration made{inner_.new_name(what)};
    cursor_.expect(":");
    made.type = inner_.type();
    return made;
  }

  void record() {
    RecordSyntax made{inner_.new_name("a type's name")};
    if (!cursor_.accept(";")) {
      braced([&] {
        made.fields.push_back(typed_name("a field's name"));
        if (!cursor_.accept(",") && !cursor_.sees("}")) {
          cursor_.expect(";");
        }
        const Name& field = made.fields.back().name;
        note_part(Part::Kind::field, field.span, made.name.text + "." + field.text);
      });
    }
    file_.records.push_back(std::move(made));
  }

  void message() {
    record();
    file_.records.back().is_message = true;
  }

  void kept_message() {
    cursor_.expect("message");
    message();
    file_.records.back().kept = true;
  }

  FunctionSyntax function() {
    FunctionSyntax made{inner_.new_name("a function's name")};
    cursor_.expect("(");
    listed(")", [&] {
      const Span start = cursor_.peek().span;
      const bool is_reference = cursor_.sees_name(1) && cursor_.accept("ref");
      made.parameters.push_back(typed_name("a parameter's name"));
      made.parameters.back().is_reference = is_reference;
      // A trailing comma is part of the last parameter, so that it is removed with it.
      const bool has_last_comma = cursor_.sees(",") && cursor_.sees(")", 1);
      const Span span = has_last_comma ? start.through(cursor_.peek().span) : cursor_.since(start);
      file_.parts.push_back({Part::Kind::parameter, span, "", 0});
    });
    if (cursor_.accept("->")) {
      made.result = inner_.type();
    }
    made.body = inner_.block();
    return made;
  }

  void shared_function() { file_.functions.push_back(function()); }

  void environment() {
    braced([&] { member(file_.environment, true); });
  }

  void system() {
    SystemSyntax made{inner_.new_name("the system's name")};
    if (cursor_.accept("(")) {
      listed(")", [&] { made.attributes.push_back(inner_.declaration("an attribute's name")); });
    }
    braced([&] { member(made, false); });
    file_.systems.push_back(std::move(made));
  }

  void member(SystemSyntax& owner, bool is_environment) {
    const Span start = cursor_.peek().span;
    const std::string prefix = is_environment ? "" : owner.name.text + ".";
    if (cursor_.sees("var") || cursor_.sees("public")) {
      const bool is_public = cursor_.accept("public");
      cursor_.expect("var");
      owner.variables.push_back(inner_.declaration("a variable's name"));
      owner.variables.back().is_public = is_public;
      cursor_.expect(";");
      note_part(Part::Kind::variable, start, prefix + owner.variables.back().name.text);
    } else if (cursor_.accept("fn")) {
      std::vector<FunctionSyntax>& functions = is_environment ? file_.functions : owner.functions;
      functions.push_back(function());
      note_part(Part::Kind::function, start, prefix + functions.back().name.text);
    } else if (cursor_.sees("init")) {
      behaviour(owner.init);
    } else if (cursor_.sees("step")) {
      behaviour(owner.step);
    } else if (is_environment && cursor_.sees("after")) {
      behaviour(owner.after);
    } else {
      cursor_.fail_expected(is_environment ? "`var`, `fn`, `init`, `step`, `after` or `}`"
                                           : "`var`, `public var`, `fn`, `init`, `step` or `}`");
    }
  }

  void behaviour(std::optional<Statements>& block) {
    const Token& keyword = cursor_.take();
    if (block) {
      throw InputError(keyword.span, fmt::format("there is already a `{}` block", keyword.text()));
    }
    block = inner_.block();
    note_part(Part::Kind::frame, keyword.span);
  }

  /// Parses either `;` or `{ name = value; ... }`.
  std::vector<Setting> settings() {
    std::vector<Setting> made;
    if (!cursor_.sees("{")) {
      cursor_.expect(";");
      return made;
    }
    braced([&] {
      Name name = cursor_.expect_name("an attribute's name");
      if (std::ranges::any_of(made,
                              [&](const Setting& set) { return set.name.text == name.text; })) {
        throw InputError(name.span, fmt::format("`{}` is set twice", name.text));
      }
      cursor_.expect("=");
      made.push_back({std::move(name), inner_.expression()});
      cursor_.expect(";");
    });
    cursor_.accept(";");
    return made;
  }

  void constituents() {
    braced([&] {
      Name name = inner_.new_name("a constituent's name");
      cursor_.expect(":");
      GroupSyntax made{std::move(name), cursor_.expect_name("a system's name")};
      if (cursor_.accept("[")) {
        made.size = inner_.expression();
        cursor_.expect("]");
      }
      if (cursor_.sees("(")) {
        cursor_.fail_expected("`;` or `{`",
                              "attributes are given in braces: `robot: Robot[3] { rate = 0.5; }`");
      }
      made.settings = settings();
      note_part(Part::Kind::constituent, made.name.span, made.name.text);
      file_.groups.push_back(std::move(made));
    });
  }

  LinkSyntax link() {
    LinkSyntax made{};
    const Span start = cursor_.peek().span;
    if (cursor_.accept("for")) {
      made.counter = inner_.new_name("the loop's variable");
      cursor_.expect("in");
      made.from = inner_.expression();
      braced([&] { made.body.push_back(link()); });
      note_part(Part::Kind::frame, start);
      return made;
    }
    made.from = inner_.expression();
    made.two_way = cursor_.accept("<->");
    if (!made.two_way && !cursor_.accept("->")) {
      cursor_.fail_expected("`->` or `<->`");
    }
    made.to = inner_.expression();
    made.settings = settings();
    note_part(Part::Kind::link, start,
              fmt::format("{}{}{}", made.from.span.text(), made.two_way ? "<->" : "->",
                          made.to.span.text()));
    return made;
  }

  void links() {
    braced([&] { file_.links.push_back(link()); });
  }

  /// Parses one of two words and a semicolon. Returns true if the word was `other`.
  bool either_word(std::string_view usual, std::string_view other) {
    const bool is_other = cursor_.accept(other);
    if (!is_other && !cursor_.accept(usual)) {
      cursor_.fail_expected(fmt::format("`{}` or `{}`", usual, other));
    }
    cursor_.expect(";");
    return is_other;
  }

  void team_entry() {
    if (cursor_.accept("links")) {
      const Span& word = file_.pairings.emplace_back(cursor_.peek().span);
      file_.one_to_one = either_word("all", "one_to_one") ? std::optional(word) : std::nullopt;
      return;
    }
    syntax::Expr count = inner_.expression();
    cursor_.expect("of");
    file_.team.push_back({std::move(count), cursor_.expect_name("a constituent's name")});
    cursor_.expect(";");
  }

  void team() {
    braced([&] {
      const Span start = cursor_.peek().span;
      team_entry();
      note_part(Part::Kind::frame, start);
    });
  }

  void idle() {
    IdleSyntax made{cursor_.expect_name("a constituent's name")};
    if (cursor_.accept("[")) {
      if (!cursor_.accept("*")) {
        made.members = inner_.expression();
      }
      cursor_.expect("]");
    }
    cursor_.expect(";");
    file_.idle.push_back(std::move(made));
  }

  void order() {
    file_.order = cursor_.peek().span;
    file_.shuffled = either_word("declared", "shuffled");
  }

  void ticks() {
    file_.last_tick = inner_.expression();
    cursor_.expect(";");
  }

  void events() {
    braced([&] {
      EventSyntax made{cursor_.peek().span};
      if (cursor_.sees(":", 1)) {
        made.name = cursor_.expect_name("the event's name");
        cursor_.take();
      }
      if (cursor_.accept("every")) {
        made.period = inner_.expression();
      } else if (!cursor_.sees("at")) {
        cursor_.fail_expected("`at` or `every`",
                              "to act on a condition, write `every 1 { if ... }`");
      }
      if (cursor_.accept(made.period ? "from" : "at")) {
        made.first = inner_.expression();
      }
      made.body = inner_.block();
      note_part(Part::Kind::event, made.span, made.name ? made.name->text : "");
      file_.events.push_back(std::move(made));
    });
  }

  void goal() {
    Name name = cursor_.expect_name("the goal's name");
    cursor_.expect(":");
    file_.goals.push_back({std::move(name), parse_property(cursor_, goal_dialect())});
    cursor_.expect(";");
  }

  Cursor cursor_;
  StatementParser inner_;
  File& file_;
  std::set<std::string_view> seen_;
};

}  // namespace

File parse_model(const Source& source) {
  File file;
  Parser(source, file).model();
  return file;
}

void parse_goal_file(const Source& source, File& file) {
  Parser(source, file).goals();
}

}  // namespace sosie::sos
