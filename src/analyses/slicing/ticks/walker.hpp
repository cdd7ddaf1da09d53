#pragma once

#include <memory>
#include <variant>

#include "analyses/slicing/ticks/analysis.hpp"
#include "analyses/slicing/ticks/definitions.hpp"

namespace sosie::slicing {

/// Builds the dependence graph of a `.sos` model. It walks every behaviour of every instance class,
/// with functions inlined at their calls as in lowering.
///
/// A statement needs every value that it computes with, so a kept statement never gets a wrong
/// value that could make it fail. A value that it only copies is needed only if the copy is, leaf
/// by leaf. So a record can pass through a call or a message without all its fields being kept.
///
/// The methods are spread over the walk_*.cpp files as the comments below say.
class Walker {
 public:
  Walker(const Model& model, const SlicingCriterion& criterion, const AnalysisOptions& options,
         Analysis& analysis);

  void walk_model();

 private:
  struct Known {
    Word value = 0;
    AssumedConstants::Basis basis = AssumedConstants::none;
  };

  struct Value {
    std::vector<Node> leaves = {Dependences::nothing};
    std::optional<Known> known = {};
    /// The constituent that the value names or, for a received message, its sender.
    std::optional<InstanceRef> instance_ref = {};
  };

  /// A variable of a constituent that need not be the running one.
  struct Foreign {
    InstanceRef owner;
    VariableId variable = 0;
  };

  /// Where a value is: some leaves of a variable, or of a value that cannot change.
  struct AccessPath {
    std::variant<Slot, Foreign, std::shared_ptr<const Value>> root;
    const Type* type = nullptr;
    /// The offset of its first leaf. There are several candidates if an index is not known.
    std::vector<std::size_t> starts = {0};
    /// Whether a write surely replaces what was there.
    bool is_certain = true;
    /// Whether it lies within a set or a queue, whose elements all share one leaf.
    bool is_inside_leaf = false;
  };

  /// A function or behaviour that is being walked.
  struct Activation {
    Definitions::Junction exit = 0;
    const Stmt* last = nullptr;
    std::optional<Value> result = {};
  };

  struct Jump {
    Node statement = Dependences::nothing;
    const Stmt* written = nullptr;
  };

  /// What a statement takes from its surroundings.
  struct Context {
    Node statement = Dependences::criterion;  ///< the statement that is being walked
    Node parent = Dependences::criterion;     ///< if this runs, so do the kept statements in it
    Node control = Dependences::nothing;      ///< decides whether the next statement is reached
    Reason control_reason = Reason::control;
    std::uint64_t call_path = 0;
    bool is_asked = false;  ///< the statement is in the criterion, or called by one that is
    bool is_within_asked = false;
  };

  // walk_model.cpp
  void behaviour(Phase phase, const Context& context, const Block& body);
  void walk_class(InstanceClassId instance_class);
  void walk_event(const Event& event);
  void observe();
  void note_changed_attributes();

  // walk_statements.cpp
  Node begin_statement(const Span& span);
  std::optional<Value> body(const Block& statements);
  void block(const Block& statements);
  void nested(const Block& statements);
  void statement(const Stmt& statement);
  void declare(const Stmt& statement, VariableId variable);
  void assign(const Stmt& statement, std::optional<Op> op);
  void branch(const Stmt& statement);
  void decide(const Stmt& statement);
  void loop(const std::function<void()>& start_round, const Block& statements);
  void receive(const Stmt& statement, const stmt::Receive& receive);
  void return_statement(const Stmt& statement);
  void break_or_continue(const Stmt& statement);
  void send(const Stmt& statement, std::size_t message);
  void set_presence(const Stmt& statement);
  void set_link(const Stmt& statement, bool must_exist);

  // walk_expressions.cpp
  Value value(const Expr& expression);
  /// Walks an expression that the current statement computes with, and so needs.
  Value operand(const Expr& expression);
  void use(const Value& used);
  Value computed(const Type& type);
  /// Returns the value if it is known, and records that the slice relies on it.
  std::optional<Word> settle(const Value& decisive);
  Value either_of(const Value& left, const Value& right);
  Value literal(const Expr& expression, Word word);
  void note_compared(const Type& type);
  Value operation(const Expr& expression, Op op);
  Value short_circuit(const Expr& expression, Op op);
  Value conditional(const Expr& expression);
  /// Walks an argument of a call or a record, which the slice may drop while the statement stays.
  void walk_argument(const Expr& call, const Expr& argument, const std::function<void()>& walk);
  Value argument_value(const Expr& call, const Expr& argument);
  Value construct(const Expr& expression);
  Value call(const Expr& expression, const expr::Call& call);
  Value draw(const Expr& expression, expr::Distribution distribution);
  Value aggregate(const Expr& expression, const expr::Aggregate& aggregate);
  /// Walks the domain of a loop or an aggregate, and returns a value that stands for any element.
  Value element_of(const Expr& domain);
  Value collection(const Expr& expression, expr::Access access);
  InstanceRef constituent(const Expr& expression);
  Value instance(const Expr& expression, std::size_t group);
  Value query(const Expr& expression, expr::Fact fact);
  void use_presence(const InstanceRef& instance_ref);

  // walk_places.cpp
  AccessPath place(const Expr& expression);
  AccessPath variable(const Expr& read, VariableId id);
  std::optional<Known> own_attribute(VariableId id);
  AccessPath field(AccessPath record, const Expr& expression, std::size_t number);
  AccessPath element(AccessPath container, const Expr* index);
  static AccessPath held(const Type& type, Value content);
  Node read_leaf(const AccessPath& source, std::size_t leaf);
  Value read(const AccessPath& source);
  /// Adds a node for `content` as the current statement stores it in the slot.
  Node stored(Slot slot, Node content);
  /// With `builds_on_old`, each leaf also needs what it held.
  void write(const AccessPath& target, const Value& content, bool builds_on_old = false);
  /// Binds an immutable variable to its value.
  void bind(VariableId id, Value content);

  const Model& model_;
  const SlicingCriterion& criterion_;
  const AnalysisOptions& options_;
  Analysis& analysis_;
  Dependences& graph_;
  const InstanceClasses& classes_;
  Memory& memory_;
  Shapes& shapes_;
  AssumedConstants& assumed_constants_;
  Network network_;
  Definitions definitions_;

  InstanceClassId instance_class_;
  Context context_;
  std::unordered_map<VariableId, AccessPath> bound_;
  std::vector<Activation> activations_;
  std::vector<Definitions::Junction> round_ends_;
  /// The jumps whose targets the walk has not reached yet.
  std::vector<Jump> jumps_;
  std::set<VariableId> changed_attributes_;
  /// The value of an attribute, if all members of the instance class have the same.
  std::map<std::pair<InstanceClassId, VariableId>, std::optional<Known>> shared_attributes_;
  int depth_ = 0;
};

}  // namespace sosie::slicing
