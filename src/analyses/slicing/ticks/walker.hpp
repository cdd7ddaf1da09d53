#pragma once

#include <memory>
#include <variant>

#include "analyses/slicing/ticks/analysis.hpp"
#include "analyses/slicing/ticks/definitions.hpp"

namespace sosie::slicing {

/// Walks every behaviour of every instance class, with functions expanded at their calls as
/// lowering does, and adds what each statement needs to the graph.
///
/// A statement needs all that it computes with, so a kept one meets no value that could make it
/// fail. What it only copies is needed when the copy is, leaf by leaf: that is how a record passes
/// through a call or a message without bringing all of its fields along.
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
    /// Of a constituent; of a received message, its sender.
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
    /// Its first leaf; several if an index is not known.
    std::vector<std::size_t> starts = {0};
    /// Whether a write surely replaces what was there.
    bool is_certain = true;
    /// Whether it is within a set or queue, which has one leaf for all.
    bool is_inside_leaf = false;
  };

  /// A function or behaviour that is under way.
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
    Node statement = Dependences::criterion;  ///< whose operands are being walked
    Node parent = Dependences::criterion;     ///< if this runs, so do the kept statements in it
    Node control = Dependences::nothing;      ///< decides whether the next statement is reached
    Reason control_reason = Reason::control;
    std::uint64_t call_path = 0;
    bool is_asked = false;  ///< the statement is of the criterion, or called by one that is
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
  void leave(const Stmt& statement);
  void leave_round(const Stmt& statement);
  void send(const Stmt& statement, std::size_t message);
  void set_presence(const Stmt& statement);
  void set_link(const Stmt& statement, bool must_exist);

  // walk_expressions.cpp
  Value value(const Expr& expression);
  /// The statement computes with it.
  Value operand(const Expr& expression);
  void use(const Value& used);
  Value computed(const Type& type);
  std::optional<Word> settle(const Value& decisive);
  Value either_of(const Value& left, const Value& right);
  Value literal(const Expr& expression, Word word);
  void note_compared(const Type& type);
  Value operation(const Expr& expression, Op op);
  Value short_circuit(const Expr& expression, Op op);
  Value conditional(const Expr& expression);
  /// Walks an operand of a call or a record, which may go while the statement stays.
  void walk_argument(const Expr& call, const Expr& argument, const std::function<void()>& walk);
  Value argument_value(const Expr& call, const Expr& argument);
  Value construct(const Expr& expression);
  Value call(const Expr& expression, const expr::Call& call);
  Value draw(const Expr& expression, expr::Distribution distribution);
  Value aggregate(const Expr& expression, const expr::Aggregate& aggregate);
  /// Goes through a domain, and gives any one of its elements.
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
  /// A node for `content` as the running statement stores it in the slot.
  Node stored(Slot slot, Node content);
  /// With `builds_on_old`, each leaf also needs what it held.
  void write(const AccessPath& target, const Value& content, bool builds_on_old = false);
  /// Gives a variable that cannot change its value.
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
  /// Those whose targets are still ahead.
  std::vector<Jump> jumps_;
  std::set<VariableId> changed_attributes_;
  /// The value of an attribute, if all members of the instance class have the same.
  std::map<std::pair<InstanceClassId, VariableId>, std::optional<Known>> shared_attributes_;
  int depth_ = 0;
};

}  // namespace sosie::slicing
