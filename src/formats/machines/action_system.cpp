// Reads an action system from a `.sos` file: variables, and guarded actions that are inputs,
// outputs or internal. A recursive-descent parser reads the whole file first, so that an action may
// use what is declared after it. A second pass checks the types and records the mutation sites.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/machines/notations.hpp"
#include "formats/machines/operator_names.hpp"
#include "formats/sos/statement_parser.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

/// The most combinations of values that the parameters of one action may have.
constexpr double most_instances = 100'000;

struct DeclarationSyntax {
  Name name;
  std::optional<syntax::Expr> type = {};
  std::optional<syntax::Expr> value = {};
};

struct RuleSyntax {
  Span keyword;
  Name name;
  /// An argument with a type is a parameter. One without is an expression whose value an output
  /// shows.
  std::vector<DeclarationSyntax> arguments = {};
  Span head = {};
  std::optional<syntax::Expr> guard = {};
  sos::Statements body = {};
  Span span = {};
};

struct FileSyntax {
  std::vector<sos::EnumSyntax> enums;
  std::vector<DeclarationSyntax> constants;
  std::vector<DeclarationSyntax> variables;
  std::vector<RuleSyntax> rules;
};

class ActionParser {
 public:
  explicit ActionParser(const Source& source) : cursor_(source), inner_(cursor_) {}

  FileSyntax run() {
    bool has_system = false;
    while (!cursor_.at_end()) {
      const Span start = cursor_.peek().span;
      if (cursor_.accept("actions")) {
        if (std::exchange(has_system, true)) {
          throw InputError(start, "a file holds one action system");
        }
        system();
      } else if (!shared_declaration()) {
        cursor_.fail_expected("`const`, `enum` or `actions`",
                              "a file with an action system holds nothing else");
      }
    }
    if (!has_system) {
      cursor_.fail_expected("`actions`");
    }
    return std::move(file_);
  }

 private:
  bool shared_declaration() {
    if (cursor_.accept("const")) {
      file_.constants.push_back(declaration("the constant's name"));
    } else if (cursor_.accept("enum")) {
      sos::EnumSyntax made{inner_.new_name("the enum's name"), {}};
      cursor_.expect("{");
      do {
        made.values.push_back(inner_.new_name("a value's name"));
      } while (cursor_.accept(",") && !cursor_.sees("}"));
      cursor_.expect("}");
      file_.enums.push_back(std::move(made));
    } else {
      return cursor_.accept(";");
    }
    return true;
  }

  DeclarationSyntax declaration(std::string_view what) {
    DeclarationSyntax made{inner_.new_name(what)};
    if (cursor_.accept(":")) {
      made.type = inner_.expression();
    }
    if (cursor_.accept("=")) {
      made.value = inner_.expression();
    }
    cursor_.expect(";");
    return made;
  }

  void system() {
    if (!cursor_.sees("{")) {
      inner_.new_name("the system's name");
    }
    const Span opening = cursor_.peek().span;
    cursor_.expect("{");
    while (!inner_.closes(opening)) {
      if (cursor_.accept("var")) {
        file_.variables.push_back(declaration("the variable's name"));
      } else if (cursor_.sees("input") || cursor_.sees("output") || cursor_.sees("internal")) {
        rule();
      } else if (!shared_declaration()) {
        cursor_.fail_expected("`var`, `input`, `output` or `internal`");
      }
    }
  }

  void rule() {
    RuleSyntax made{cursor_.take().span, inner_.new_name("the action's name")};
    if (cursor_.accept("(") && !cursor_.accept(")")) {
      do {
        made.arguments.push_back(argument(made.keyword.text() == "output"));
      } while (cursor_.accept(","));
      cursor_.expect(")");
    }
    made.head = cursor_.since(made.keyword);
    if (cursor_.accept("when")) {
      made.guard = inner_.expression();
    }
    if (!cursor_.accept(";")) {
      made.body = inner_.block();
    }
    made.span = cursor_.since(made.keyword);
    file_.rules.push_back(std::move(made));
  }

  DeclarationSyntax argument(bool may_be_value) {
    if (may_be_value && !cursor_.sees(":", 1)) {
      return {.name = {}, .value = inner_.expression()};
    }
    DeclarationSyntax made{inner_.new_name("a parameter's name")};
    cursor_.expect(":");
    made.type = inner_.expression();
    return made;
  }

  Cursor cursor_;
  sos::StatementParser inner_;
  FileSyntax file_;
};

GuardedAction::Kind kind_of(const RuleSyntax& rule) {
  if (rule.keyword.text() == "input") {
    return GuardedAction::Kind::input;
  }
  return rule.keyword.text() == "output" ? GuardedAction::Kind::output
                                         : GuardedAction::Kind::internal;
}

void note_sites(const RuleSyntax& rule, const Reading& reading) {
  MachineSites& sites = reading.machine.sites;
  const CodeReader& code = reading.code;
  const std::string context(rule.guard ? rule.guard->span.text() : "");
  const Span after_head{rule.head.source, rule.head.end, rule.head.end};
  sites.rewrites.push_back(
      {code.place(false_guard, rule.head, rule.guard ? context : "true"), "false",
       rule.guard ? Edit{rule.guard->span, "false"} : Edit{after_head, " when false"}});
  if (kind_of(rule) == GuardedAction::Kind::internal) {
    return;
  }
  const bool is_input = kind_of(rule) == GuardedAction::Kind::input;
  std::vector<std::string> parameters;
  for (const DeclarationSyntax& argument : rule.arguments) {
    if (argument.type) {
      parameters.emplace_back(argument.name.span.through(argument.type->span).text());
    }
  }
  const std::string hidden =
      "internal " + rule.name.text + (parameters.empty() ? "" : "(" + join(parameters, ", ") + ")");
  const bool is_time = !is_input && rule.name.text == "after";
  const char* missing = is_time ? missing_time : missing_call;
  sites.rewrites.push_back({code.place(is_input ? missing_signal : missing, rule.head,
                                       std::string(rule.head.text()), context),
                            hidden,
                            {rule.head, hidden}});
  if (!is_time) {
    const std::string family = fmt::format("{} {}", rule.keyword.text(), rule.arguments.size());
    sites.slots.push_back(
        {code.place(is_input ? changed_signal : "AR", rule.name.span, rule.name.text, context),
         family});
    sites.families[family].push_back({rule.name.text, rule.name.text});
  }
}

GuardedAction checked(const RuleSyntax& written, CodeReader& code) {
  GuardedAction rule{kind_of(written), written.name};
  if (rule.kind == GuardedAction::Kind::output) {
    require_free_name(rule.name.text, rule.name.span);
  }
  std::vector<std::pair<Name, TypeRef>> parameters;
  code.declare_parameters({}, written.span);
  for (const DeclarationSyntax& argument : written.arguments) {
    if (argument.type) {
      parameters.emplace_back(argument.name, code.type(*argument.type));
    }
  }
  rule.parameters = code.declare_parameters(parameters, written.span);
  double instances = 1;
  for (const Variable& parameter : rule.parameters) {
    instances *= static_cast<double>(parameter.high - parameter.low + 1);
  }
  if (instances > most_instances) {
    throw InputError(written.head,
                     fmt::format("the parameters of an action may have {} values together",
                                 with_commas(static_cast<std::int64_t>(most_instances))),
                     "give each a range, such as `0..4`");
  }
  std::size_t next = 0;
  for (const DeclarationSyntax& argument : written.arguments) {
    rule.arguments.push_back(argument.value ? code.value(*argument.value)
                                            : code.parameter(next++, argument.name.span));
  }
  if (written.guard) {
    rule.guard = code.condition(*written.guard);
  }
  rule.effect = code.statements(written.body, false);
  return rule;
}

}  // namespace

void read_action_system(const Reading& reading) {
  const FileSyntax file = ActionParser(*reading.machine.source).run();
  CodeReader& code = reading.code;
  for (const sos::EnumSyntax& enumeration : file.enums) {
    code.declare_enum(enumeration.name, enumeration.values);
  }
  const auto declare = [&](const DeclarationSyntax& written, auto function) {
    code.enter({written.name.text});
    (code.*function)(written.name, written.type ? code.type(*written.type) : nullptr,
                     written.value ? std::optional(code.value(*written.value)) : std::nullopt);
  };
  for (const DeclarationSyntax& constant : file.constants) {
    declare(constant, &CodeReader::declare_constant);
  }
  for (const DeclarationSyntax& variable : file.variables) {
    declare(variable, &CodeReader::declare_variable);
  }
  for (const RuleSyntax& rule : file.rules) {
    code.enter({rule.name.text});
    reading.machine.rules.push_back(checked(rule, code));
    note_sites(rule, reading);
  }
}

}  // namespace sosie::machines
