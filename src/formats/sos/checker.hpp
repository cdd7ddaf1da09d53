#pragma once

#include <functional>
#include <map>
#include <set>
#include <unordered_set>

#include "formats/common/reader.hpp"
#include "formats/sos/notes.hpp"

namespace sosie::sos {

/// Turns a `.sos` file into a typed model.
///
/// Declarations may stand in any order: each is checked when it is first needed, in a frame of its
/// own, and one that needs itself is an error. That also rules out recursion. The methods are
/// spread over the check_*.cpp files as the comments below say.
class Checker {
 public:
  Checker(const File& file, Model& model, GivenConstants& given);

  /// Checks an expression of a goal or a watch. It may read any variable, but must not draw or
  /// change anything.
  Expr observation(const syntax::Expr& written);
  /// Checks the binder of a goal for each member. The observations that `inside` checks may read
  /// its variable.
  Binder bind_in_goal(const syntax::Expr& binder, const std::function<void()>& inside);
  [[nodiscard]] const Notes& notes() const { return notes_; }

 private:
  struct Symbol {
    enum class Kind : std::uint8_t {
      constant,
      enumeration,
      record,
      function,
      variable,
      attribute,
      system,
      group,
    };
    enum class Progress : std::uint8_t { unchecked, checking, checked };

    Kind kind = Kind::constant;
    Name name;
    std::size_t position = 0;               ///< its index in the syntax tree's list of its kind
    std::optional<std::size_t> owner = {};  ///< the system that it belongs to
    Progress progress = Progress::unchecked;
    TypeRef type = nullptr;
    std::size_t id = 0;  ///< the index of its variable, function, message or group
    /// The value of a constant or the default of an attribute, if it is known before the run.
    std::optional<Word> value = {};
    std::optional<Stmt> initialisation = {};  ///< the statement that initialises a variable
  };
  using Symbols = std::map<std::string, Symbol>;

  struct Local {
    VariableId variable = 0;
    std::optional<Word> value = {};  ///< the value of a counter that is known before the run
  };

  /// Where code stands, which decides what it may read and change.
  enum class CodeContext : std::uint8_t { behaviour, event, observation };

  struct Frame {
    std::string name;  ///< part of the key of the random stream of each draw in the frame
    std::optional<std::size_t> system = {};
    CodeContext place = CodeContext::behaviour;
    TypeRef result = nothing_type();
    std::vector<std::map<std::string, Local>> scopes = {{}};
    std::vector<VariableId> open_messages = {};
    int open_loops = 0;
    /// For each callee, the rank of its last call and that call's place among the noted sites.
    std::map<std::string, std::pair<int, std::optional<std::size_t>>> calls = {};
    std::set<std::string> labels = {};
  };

  /// Makes a frame the current one until the end of the scope.
  class FrameGuard {
   public:
    FrameGuard(Checker& checker, Frame frame);
    FrameGuard(const FrameGuard&) = delete;
    FrameGuard& operator=(const FrameGuard&) = delete;
    ~FrameGuard();

   private:
    Checker& checker_;
    Frame outer_;
  };

  // check_names.cpp
  void declare_all();
  void declare(Symbols& symbols, Symbol symbol);
  void declare_members(const SystemSyntax& written, std::optional<std::size_t> owner);
  [[nodiscard]] const Local* find_local(const std::string& name) const;
  Symbol* find_symbol(const std::string& name);
  Symbol* find_kind(const syntax::Expr& written, Symbol::Kind kind);
  Symbol& require_symbol(const Name& name, Symbol::Kind kind, std::string_view what);
  [[noreturn]] void refuse_unknown(const Name& name, std::string_view what,
                                   std::vector<std::string> known) const;
  VariableId add_variable(const Name& name, TypeRef type, Storage storage);
  VariableId add_local(const Name& name, TypeRef type, bool is_mutable,
                       Storage storage = Storage::local);
  void require_system(const Span& span, std::string_view what) const;
  bool is_new_use(std::uint32_t offset, std::uint32_t declaration);
  void note_use(const Span& span, const Span& declaration);
  void note_field(const Span& span, const Type& record, std::size_t field);
  void note_argument(const syntax::Expr& call, std::size_t position, const Span& declaration);

  // check_declarations.cpp
  Symbol& resolved(Symbol& symbol);
  void resolve_constant(Symbol& symbol);
  void resolve_record(Symbol& symbol);
  void resolve_function(Symbol& symbol);
  void resolve_variable(Symbol& symbol);
  void resolve_attribute(Symbol& symbol);
  [[nodiscard]] const SystemSyntax& owner_syntax(std::optional<std::size_t> owner) const;
  TypeRef type(const TypeSyntax& written);
  TypeRef named_type(const TypeSyntax& written);
  Word constant(const syntax::Expr& written, const TypeRef& wanted, std::string_view role);
  Word at_least(Word least, const syntax::Expr& written, std::string_view role);
  std::pair<TypeRef, std::optional<Expr>> typed_value(const Declaration& written);
  Block initialisations(std::optional<std::size_t> owner);
  Block behaviour(const std::optional<Statements>& written, const std::string& name,
                  std::optional<std::size_t> system);
  void check_behaviours();

  // check_structure.cpp
  void resolve_group(Symbol& symbol);
  void set_attributes(const GroupSyntax& written, Group& group);
  void check_link(const LinkSyntax& written);
  Selection selection(const syntax::Expr& written);
  void check_team();
  void check_idle(const IdleSyntax& written);
  void check_events();
  Stmt for_each_selected(const syntax::Expr& written, const std::function<Stmt(Expr)>& act);
  Stmt link_change(const Statement& written, const syntax::Expr& to, LinkProperty property,
                   const Expr& value);
  Stmt presence_change(const Statement& written);
  Stmt link_assignment(const Statement& written);
  void require_event(const Span& span, std::string_view what) const;

  // check_statements.cpp
  [[nodiscard]] std::size_t message_number(const Type& type, const Span& span) const;
  Block block(const Statements& written);
  Stmt statement(const Statement& written);
  Stmt local_declaration(const Statement& written);
  Stmt assignment(const Statement& written);
  Stmt assign(const Statement& written, Expr place);
  void require_writable(const Expr& place) const;
  Stmt branching(const Statement& written);
  Stmt loop(const Statement& written);
  Stmt return_statement(const Statement& written);
  Stmt send(const Statement& written);

  // check_expressions.cpp
  Expr expression(const syntax::Expr& written);
  Expr value(const syntax::Expr& written);
  Expr value(const syntax::Expr& written, const TypeRef& wanted, std::string_view role);
  Expr name(const syntax::Expr& written);
  Expr symbol_value(Symbol& symbol, const Span& span);
  Expr built_in_name(const syntax::Expr& written);
  Expr field(const syntax::Expr& written);
  [[nodiscard]] Expr enum_value(const TypeRef& type, const std::string& name,
                                const Span& span) const;
  [[nodiscard]] Expr record_field(Expr record, const std::string& name, const Span& span) const;
  Expr member(Expr constituent, const Name& name);
  Expr element(const syntax::Expr& written);
  Expr list(const syntax::Expr& written);
  Expr membership(const syntax::Expr& among, const syntax::Expr& item, const Span& span);
  /// The domain and the type of its elements.
  std::pair<Expr, TypeRef> domain(const syntax::Expr& written);

  // check_goals.cpp, which also has the two public methods for goals
  [[nodiscard]] Frame goal_frame() const;
  [[nodiscard]] bool is_bound_in_goal(VariableId variable) const;

  // check_calls.cpp
  Expr call(const syntax::Expr& written);
  std::string stream_label(const syntax::Expr& call, bool draws = true);
  Expr function_call(const syntax::Expr& written, const Symbol& symbol);
  Expr construction(const syntax::Expr& written, const Symbol& symbol);
  std::optional<Expr> draw(const syntax::Expr& written);
  Expr aggregate(const syntax::Expr& written);
  Expr method_call(const syntax::Expr& written);
  Expr previous(const syntax::Expr& written);
  Expr built_in_call(const syntax::Expr& written);

  const File& file_;
  Model& model_;
  GivenConstants& given_;
  Symbols globals_;
  std::vector<Symbols> members_;
  /// The enumerations that have a value of each name.
  std::map<std::string, std::vector<TypeRef>> enum_values_;
  /// The position of each value of an enumeration and each field of a record, by the type's name
  /// and its own.
  std::map<std::pair<std::string, std::string>, std::size_t> positions_;
  Notes notes_;
  /// The uses that have been noted. Links and attributes are checked once for each member, but each
  /// use must be noted only once. For each offset, the list has the offset of the first declaration
  /// that is used there, plus 1. The set has all further pairs of offsets.
  std::vector<std::uint32_t> first_noted_;
  std::unordered_set<std::uint64_t> further_noted_;
  Frame frame_;
  /// The variables of the goals for each member that enclose what is being checked.
  std::vector<std::map<std::string, Local>> goal_scopes_ = {{}};
  std::int64_t constituents_ = 0;
  std::int64_t link_work_ = 0;
  int depth_ = 0;
};

}  // namespace sosie::sos
