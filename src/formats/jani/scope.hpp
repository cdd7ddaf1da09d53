#pragma once

#include <deque>

#include "formats/common/reader.hpp"
#include "formats/jani/expressions.hpp"
#include "formats/jani/operators.hpp"

namespace sosie::jani {

/// The names that the model, or one instance of an automaton, declares.
struct Names {
  /// A value that a location gives to a transient variable.
  struct LocationValue {
    Expr is_there;
    syntax::Expr value;
    const Names* names = nullptr;
  };

  struct Entry {
    enum class Kind : std::uint8_t { constant, variable, transient };

    Kind kind = Kind::constant;
    const json::Node* declaration = nullptr;
    /// For a constant, its value once it is known. For a variable, the expression that reads it.
    /// For a transient variable, its default value.
    std::optional<Expr> value = {};
    std::vector<LocationValue> location_values = {};

    [[nodiscard]] const std::string& name() const { return declaration->at("name").text; }
  };

  const Names* outer = nullptr;
  std::map<std::string, Entry*> entries = {};
  std::map<std::string, const json::Node*> functions = {};

  /// Looks a name up here and then in the outer scopes. Returns null if none has it.
  [[nodiscard]] Entry* find(const std::string& name) const;
};

using Entries = std::set<const Names::Entry*>;
using TransientValues = std::map<const Names::Entry*, Expr>;

/// What the names in an expression refer to at the place where it is evaluated.
struct Context {
  const Names* names = nullptr;
  /// Within a transition, the transient variables that it has set so far; the others have their
  /// defaults. If this is null, transient variables have the values that the locations give them.
  const TransientValues* transients = nullptr;
  /// The values that the transition has assigned so far.
  const std::map<VariableId, Expr>* written = nullptr;
  /// If not null, this collects the variables that are read, transient or not.
  Entries* read = nullptr;
  /// The parameters of a function, and the counters of array constructors.
  std::map<std::string, Expr> bound = {};
};

/// Types expressions. Functions are expanded at their calls, and an array is the list of its
/// elements, each a variable of its own. All functions throw `InputError`.
class Scope {
 public:
  Scope(Model& model, GivenConstants& given) : model_(model), given_(given) {}

  [[nodiscard]] Names& globals() { return globals_; }
  Names& new_names() { return locals_.emplace_back(Names{&globals_}); }

  void declare_constants(const std::vector<json::Node>& declarations);
  void declare_function(const json::Node& declaration, Names& names);
  /// `title` is the name that the variable has in the model and in properties.
  void declare_variable(const json::Node& declaration, const syntax::Expr& initial, Names& names,
                        const std::string& title);
  /// Adds an int variable from 0 to `count - 1` that the file does not declare, such as an
  /// automaton's location. Returns the expression that reads it.
  Expr add_counter(const std::string& title, const Span& span, Word count, Word initial);

  Expr check(const syntax::Expr& written, const Context& context);
  Expr condition(const syntax::Expr& written, const Context& context);
  Expr number(const syntax::Expr& written, const Context& context);
  /// The context of a property, which may also name the local variables of automata.
  [[nodiscard]] Context in_property(const TransientValues* transients = nullptr) const {
    return {&titles_, transients};
  }
  /// An element of an array; the run faults if the index is out of range.
  Expr element(Expr array, Expr index, const Span& span);
  /// The conditions under which `value`, or each of its elements, is within the declared bounds of
  /// the variable.
  std::vector<Requirement> bounds_on(const Expr& value, const Names::Entry& variable);
  /// The typed value that a location gives to a transient variable.
  Expr location_value(const Names::Entry& variable, const Names::LocationValue& given);
  /// Copies an expression, and counts its nodes toward the limit on the size of a model.
  Expr copy_of(const Expr& value);

 private:
  static Expr array_of(std::vector<Expr> elements, const Span& span);
  void count(const Expr& value);
  Names::Entry& declare(Names::Entry entry, Names& names);
  Expr as_declared(Expr value, const json::Node& type);
  Expr cells_for(const Expr& initial, const json::Node& type, const std::string& title);
  Range range_of(const json::Node& type, const Expr& initial);
  Expr check_name(const syntax::Expr& written, const Context& context);
  Expr check_dotted_name(const syntax::Expr& written, const Context& context);
  Expr check_operator(const syntax::Expr& written, const Context& context);
  Expr check_label(const syntax::Expr& written, const Context& context);
  [[nodiscard]] Expr is_initial(const Span& span, VariableId first, VariableId end) const;
  void require_in_range(const Expr& value, const json::Node& type, const std::string& title);
  [[nodiscard]] std::string setting_for(const std::string& constant) const;
  Expr constant_value(Names::Entry& entry);
  Expr transient_value(const Names::Entry& entry, const Context& context);
  Expr with_writes(Expr cells, const Context& context);
  Expr check_array(const syntax::Expr& written, const Context& context);
  Expr check_call(const syntax::Expr& written, const Context& context);
  Expr expand_function(const syntax::Expr& call, std::vector<Expr> arguments,
                       const Context& context);

  Model& model_;
  GivenConstants& given_;
  Names globals_;
  Names titles_{&globals_};
  std::deque<Names> locals_;
  std::deque<Names::Entry> entries_;
  /// The body of each function that has been called, by its declaration.
  std::map<const json::Node*, syntax::Expr> bodies_;
  int depth_ = 0;
  std::int64_t nodes_ = 0;
};

}  // namespace sosie::jani
