#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "formats/common/outline.hpp"
#include "formats/common/property_parser.hpp"

/// The syntax tree of a `.sos` file, before names and types are checked.
namespace sosie::sos {

struct TypeSyntax {
  Name name;
  std::vector<TypeSyntax> element = {};  ///< the one element type of a set or queue
  std::optional<syntax::Expr> capacity = {};
  std::vector<syntax::Expr> lengths = {};  ///< the array dimensions, outermost first
  Span span = {};
};

/// A constant, variable, attribute, parameter or field.
struct Declaration {
  Name name;
  std::optional<TypeSyntax> type = {};
  std::optional<syntax::Expr> value = {};
  bool is_public = false;
  bool is_reference = false;
  Span span = {};
};

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
  /// Each comment lists the operands.
  enum class Kind : std::uint8_t {
    let,
    var,
    assign,       ///< the place and the value
    assign_link,  ///< one end, the other with the attribute as its field, and the value
    evaluate,
    if_else,  ///< the conditions
    while_loop,
    for_loop,  ///< the domain
    return_value,
    break_loop,
    continue_loop,
    send,    ///< the message, and perhaps the receiver
    reply,   ///< the message
    decide,  ///< condition, benefit and cost of each action
    enable,  ///< a constituent, or the two ends of a link
    disable,
  };

  Kind kind = Kind::evaluate;
  Span span;
  std::vector<syntax::Expr> operands = {};
  std::vector<Statements> blocks = {};
  /// The variable of a `let`, `var` or `for`. It is held apart, being larger than all the rest.
  std::shared_ptr<const Declaration> declared = {};
  std::string op = {};  ///< an assignment's operator, such as `+=`
  /// For an `if`, an empty span at the end of each block that an `else` follows.
  std::vector<Span> later_arms = {};
};

struct EnumSyntax {
  Name name;
  std::vector<Name> values;
};

struct RecordSyntax {
  Name name;
  std::vector<Declaration> fields = {};
  bool is_message = false;
  bool kept = false;
};

struct FunctionSyntax {
  Name name;
  std::vector<Declaration> parameters = {};
  std::optional<TypeSyntax> result = {};
  Statements body = {};
};

/// A system, or the environment.
struct SystemSyntax {
  Name name;
  std::vector<Declaration> attributes = {};
  std::vector<Declaration> variables = {};
  std::vector<FunctionSyntax> functions = {};
  std::optional<Statements> init = {};
  std::optional<Statements> step = {};
  std::optional<Statements> after = {};
};

struct Setting {
  Name name;
  syntax::Expr value;
};

struct GroupSyntax {
  Name name;
  Name system;
  std::optional<syntax::Expr> size = {};
  std::vector<Setting> settings = {};
};

/// A link from `from` to `to`; or, with a `counter`, a loop over the range `from`.
struct LinkSyntax {
  syntax::Expr from;
  syntax::Expr to = {};
  bool two_way = false;
  std::vector<Setting> settings = {};
  std::optional<Name> counter = {};
  std::vector<LinkSyntax> body = {};
};

/// An entry `count of group` of the `team` block.
struct TeamShare {
  syntax::Expr count;
  Name group;
};

/// A declaration `idle group[members]`. Without an index, or with `*`, all members are idle.
struct IdleSyntax {
  Name group;
  std::optional<syntax::Expr> members = {};
};

struct EventSyntax {
  Span span;
  std::optional<Name> name = {};
  std::optional<syntax::Expr> first = {};
  std::optional<syntax::Expr> period = {};
  Statements body = {};
};

struct GoalSyntax {
  Name name;
  syntax::Property property;
};

struct File {
  std::vector<Declaration> constants;
  std::vector<EnumSyntax> enums;
  std::vector<RecordSyntax> records;
  std::vector<FunctionSyntax> functions;
  SystemSyntax environment;
  std::vector<SystemSyntax> systems;
  std::vector<GroupSyntax> groups;
  std::vector<LinkSyntax> links;
  std::vector<TeamShare> team;
  std::optional<Span> one_to_one;
  std::vector<Span> pairings;  ///< each `links ...;` of the team
  std::vector<IdleSyntax> idle;
  std::optional<Span> order;
  bool shuffled = false;
  std::optional<syntax::Expr> last_tick;
  std::vector<EventSyntax> events;
  std::vector<GoalSyntax> goals;
  /// False for a program model, which only declares what the program reports.
  bool has_behaviour = true;
  /// The parts that a slice can remove, except those inside blocks of statements.
  std::vector<Part> parts;
};

}  // namespace sosie::sos
