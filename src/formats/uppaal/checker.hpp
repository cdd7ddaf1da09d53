#pragma once

#include <deque>
#include <functional>
#include <map>
#include <utility>

#include "formats/common/mutation_sites.hpp"
#include "formats/common/reader.hpp"
#include "formats/uppaal/syntax.hpp"

namespace sosie::uppaal {

struct Symbol {
  enum class Kind : std::uint8_t { value, type, function };

  Kind kind = Kind::value;
  Span declared;
  /// A literal, or the place that the name refers to. For a typedef or a function, only
  /// `value.type` is used.
  Expr value = {};
  bool is_const = false;
  std::size_t function = 0;
};

struct Scope {
  const Scope* outer = nullptr;
  Span reach;
  std::map<std::string, Symbol, std::less<>> names = {};
};

/// What slicing and mutation need to know of the names in the text.
struct Notes {
  std::vector<Use> uses;
  /// The declared names, by source offset. For a name in a template, the entry describes its first
  /// process.
  std::map<std::uint32_t, MutationSites::Declared> declared;
  std::set<const TemplateSyntax*> used_templates;
  /// The initial values that the command line has replaced.
  std::map<const syntax::Expr*, std::string> given;
};

/// Turns a document into a model. A template is checked once for each of its processes, with the
/// arguments in the place of the parameters, since even the types may depend on them. The methods
/// are spread over the check_*.cpp files as the comments below say, and throw `InputError`.
class Checker {
 public:
  Checker(const Source& source, const Document& document, Model& model, GivenConstants& given);

  [[nodiscard]] const Notes& notes() const { return notes_; }

  /// Adds a warning to the model, at most once for each place in the text.
  void warn(const Warning& warning);

  /// Must be called before each query or watched expression is checked. From then on, expressions
  /// can name processes.
  void begin_query();
  /// Checks an expression that must neither assign nor draw a random number. `what` names it in an
  /// error message.
  Expr pure(const syntax::Expr& written, std::string_view what);
  double constant_number(const syntax::Expr& written);
  Word constant_int(const syntax::Expr& written);
  /// Calls `body` with the binder's name standing for each of its values in turn.
  void for_each_value(const syntax::Expr& binder, const std::function<void()>& body);

 private:
  /// A type, and whether it is `const`, directly or through a typedef.
  struct Declared {
    TypeRef type;
    bool is_const = false;
  };

  /// A template, or an instance that gives one some arguments.
  struct PartialInstance {
    Name name;
    const TemplateSyntax* template_syntax = nullptr;
    const Declaration* instance = nullptr;
    const PartialInstance* base = nullptr;
    const Scope* scope = nullptr;

    [[nodiscard]] const std::vector<Declaration>& parameters() const {
      return instance != nullptr ? instance->parameters : template_syntax->parameters;
    }
  };

  struct Argument {
    Expr value;
    bool is_const = false;
  };

  struct Process {
    std::size_t automaton = 0;
    Scope scope;
  };

  /// Makes a scope the current one for the lifetime of this object.
  class ScopeGuard {
   public:
    ScopeGuard(Checker& checker, Scope& scope)
        : checker_(checker), before_(std::exchange(checker.scope_, &scope)) {}
    ScopeGuard(const ScopeGuard&) = delete;
    ScopeGuard& operator=(const ScopeGuard&) = delete;
    ~ScopeGuard() { checker_.scope_ = before_; }

   private:
    Checker& checker_;
    Scope* before_;
  };

  // check_names.cpp
  [[nodiscard]] const Symbol* find(std::string_view name) const;
  /// Evaluates a constant expression to its cells, and notes the functions that it calls.
  std::vector<Word> fold(const Expr& constant);
  void note_use(const Span& use, const Span& declared);
  void add_symbol(const Name& name, Symbol symbol);
  VariableId add_variable(const Name& name, const TypeRef& type, Storage storage);
  VariableId add_local(const Name& name, const Declared& declared,
                       Storage storage = Storage::local);
  [[noreturn]] void refuse_unknown(const std::string& name, const Span& span,
                                   std::string_view what) const;
  Expr value_of(const Symbol& symbol, const syntax::Expr& written);
  Expr name(const syntax::Expr& written);
  /// The process that the expression names, or null if it does not name one.
  const Process* process_named(const syntax::Expr& written);
  const Symbol& member_of(const Process& process, std::string_view member, const Span& span);
  [[nodiscard]] bool is_read_only(const syntax::Expr& place) const;

  // check_types.cpp
  Expr constant(const syntax::Expr& written, const TypeRef& type);
  TypeRef domain(const syntax::Expr& written);
  Declared type_of(const TypeSyntax& written);
  TypeRef struct_of(const TypeSyntax& written);
  Declared type_of(const Declared& base, const Declarator& declarator);

  // check_expressions.cpp
  void count_node(const Span& span);
  Expr check(const syntax::Expr& written);
  Expr unary(const syntax::Expr& written);
  Expr writable(const syntax::Expr& written);
  /// Calls `write` to build the assignment to a target. For a target `c ? a : b`, it is called for
  /// both `a` and `b`.
  Expr assign_to(const syntax::Expr& target, const Span& span,
                 const std::function<Expr(Expr)>& write);
  Expr element(const syntax::Expr& written);
  Expr field(const syntax::Expr& written);
  [[nodiscard]] Expr folded(Expr place) const;
  Expr quantifier(const syntax::Expr& written);
  Expr call(const syntax::Expr& written);
  Expr call_of(const Symbol& function, const syntax::Expr& written, std::size_t first_argument);

  // check_declarations.cpp
  /// Checks a declaration, and appends to `init` the statements that set its initial values.
  void declare(const Declaration& declaration, Block& init);
  Expr initial_value(const syntax::Expr& written, const TypeRef& type);
  std::optional<Expr> given_value(const Declarator& declarator, const TypeRef& type);
  void define(const Declarator& declarator, const Declared& declared, std::optional<Expr> initial,
              Block& init);
  void declare_function(const Declaration& declaration);
  void require_global(const Span& span, std::string_view what) const;
  void declare_priorities(const Declaration& declaration);

  // check_hooks.cpp
  void declare_update_hook(const Declaration& declaration);
  /// If the function that was just declared has a name that UPPAAL calls by itself, adds that call
  /// to the start of a run.
  void call_if_special(const Name& name);

  // check_statements.cpp
  void add_effects(std::span<const syntax::Expr> items, Block& block);
  Expr condition_of(const Statement& written);
  Block block_of(const Statement& written);
  void add_statement(const Statement& written, Block& block);
  Stmt loop_of(const Statement& written, Block& before);
  Stmt return_of(const Statement& written);

  // check_system.cpp
  void add_partial_instance(PartialInstance partial_instance);
  const PartialInstance& partial_instance_named(const std::string& name, const Span& use);
  void declare_instance(const Declaration& declaration);
  void add_processes(const Listed& listed);
  /// Replaces the indices in a place by literals; they must be constant. `what` names the place in
  /// an error message.
  void fix_indices(Expr& place, std::string_view what);
  void bind(const Declaration& parameter, Argument argument, Block& init);
  void instantiate(const PartialInstance& partial_instance, std::vector<Argument> arguments,
                   Automaton& automaton);

  // check_automata.cpp
  void add_locations(const TemplateSyntax& template_syntax, Automaton& automaton);
  void add_invariant(const syntax::Expr& written, const Expr& condition, Location& location,
                     std::vector<Expr>& bounds);
  void add_quantified(const syntax::Expr& binder, const syntax::Expr& body,
                      const std::function<void(const syntax::Expr&)>& add);
  Location location_of(const LocationSyntax& written);
  Expr guard_of(const EdgeSyntax& written);
  std::optional<Synchronisation> synchronisation_of(const EdgeSyntax& written);
  Edge edge_of(const TemplateSyntax& template_syntax, const EdgeSyntax& written);
  std::vector<EdgeBranch> endings_of(const TemplateSyntax& template_syntax,
                                     const EdgeSyntax& written);
  /// Adds to `all` the endings of an edge that leaves a branchpoint, for each combination of values
  /// of its `select` variables from position `selected` on.
  void add_branch(const TemplateSyntax& template_syntax, const EdgeSyntax& edge,
                  std::size_t selected, std::vector<EdgeBranch>& all);
  std::vector<EdgeBranch> branches_of(const TemplateSyntax& template_syntax,
                                      std::size_t branchpoint);

  Model& model_;
  GivenConstants& given_;
  Notes notes_;
  std::set<std::pair<const Source*, std::uint32_t>> noted_uses_;
  std::set<std::pair<const Source*, std::uint32_t>> warned_;
  Scope global_;
  Scope system_;
  Scope* scope_ = &global_;
  /// The scope of the process whose edges are being checked.
  Scope* process_scope_ = nullptr;
  std::deque<PartialInstance> partial_instances_;
  std::map<std::string, const PartialInstance*> partial_instances_by_name_;
  std::map<std::string, Process> processes_;
  std::map<std::string, Span> listed_;
  /// The prefix of the variables of the process that is being instantiated, such as `Train(2).`.
  std::string owner_;
  /// The call of that process's `__ON_CONSTRUCT__`. It is held back until all its variables have
  /// their initial values.
  std::optional<Stmt> process_hook_;
  /// The result type of the function that is being checked, or null outside a function.
  TypeRef result_;
  std::string function_name_;
  int loops_ = 0;
  bool is_in_query_ = false;
  bool has_channel_priorities_ = false;
  /// How many copies the quantifiers around the present expression have made of it.
  double copies_ = 1;
  std::int64_t nodes_ = 0;
  std::int64_t cells_ = 0;
  int depth_ = 0;
  int branch_depth_ = 0;
};

}  // namespace sosie::uppaal
