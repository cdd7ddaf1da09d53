#pragma once

#include <map>
#include <unordered_map>

#include "engine/lower/place.hpp"
#include "engine/program/layout.hpp"
#include "model/model.hpp"

namespace sosie::engine {

/// What all routines of one program share.
struct Frame {
  const Model& model;
  Layout& layout;
  /// The cell of each shared variable, or its offset in a constituent's block.
  std::unordered_map<VariableId, Cell> cells = {};
  Cell most_peers = 0;
  Cell largest_group = 0;
  Cell constituents = 0;
};

class ClockCodeGenerator;

/// Lowers the expressions and statements of one routine. Functions are expanded where they are
/// called, which gives each call path its own random streams and lets constants fold across calls.
/// The methods are spread over the code_*.cpp files as the comments below say.
class CodeGenerator {
 public:
  /// In a routine of a system, `self` is the running constituent.
  CodeGenerator(Frame& frame, Builder& code, std::optional<std::size_t> system = std::nullopt,
                const Value& self = {});

  [[nodiscard]] Builder& code() const { return code_; }
  [[nodiscard]] const Model& model() const { return model_; }

  Value scalar(const Expr& expression);
  /// Gives the address of an expression that names a place in memory.
  Address address_of(const Expr& place_in_memory);
  /// Gives a local variable its value.
  void bind(VariableId id, const Value& value);
  /// Reads every cell of a value, for a tracer to see.
  void inspect(const Expr& expression);
  /// Runs a behaviour, which `return` leaves.
  void behaviour(const Block& block);
  /// Gives the loops that follow their full allowance of iterations.
  void refuel();
  void abandon_if_stopped();
  /// Writes `body` for each element of the binder's domain, which it gets with its position.
  void for_each_element(const Binder& binder,
                        const std::function<void(const Value& element, const Value& at)>& body);
  /// Reserves cells whose values outlast a step.
  Address allocate_lasting(Cell count);

  /// Whether the code being written runs before all constituents have their initial values.
  bool is_initialising = false;
  /// The value of the label "deadlock".
  Value deadlock = {};
  /// The values of the transient variables at the end of a transition, by their numbers.
  std::map<Word, Value> transients;
  /// Where each `previous` node finds its value.
  std::map<const Expr*, Place> previous_values;

  /// The ranges of a chain's variables, if more is known than they declare.
  std::vector<Range> known_ranges;

  // The rest is for timed automata.
  ClockCodeGenerator* clocks = nullptr;
  /// If set, all draws use it.
  std::optional<Address> only_stream;
  /// If set, it tells which cells a plan may have read. A write to those makes the waiting parties
  /// plan again.
  std::function<bool(const CellRange&)> is_awaited;

 private:
  /// A domain: how many elements it has, and how to reach one.
  struct Sequence {
    Value count;
    std::function<Place(const Value& index)> at;
  };

  /// A draw that is being written. Only a program that can replay has more than its stream.
  struct OpenDraw {
    Address stream;
    Value point = {};   ///< an index into `Layout::chance_points`
    Value report = {};  ///< a `DrawReport`
  };

  /// The label that `return` jumps to, and the place of its value.
  struct Activation {
    Label exit;
    std::optional<Place> result;
  };

  /// Keeps track of the loops that enclose the code being written, for as long as it lives.
  class OpenLoop {
   public:
    OpenLoop(CodeGenerator& codegen, const Span& span, double trips);
    OpenLoop(const OpenLoop&) = delete;
    OpenLoop& operator=(const OpenLoop&) = delete;
    ~OpenLoop();

   private:
    CodeGenerator& codegen_;
    double outer_trips_;
  };

  // code_expressions.cpp
  Place place(const Expr& expression);
  Place variable(const Expr& read, VariableId id);
  Value operation(const Expr& expression, Op op);
  Value checked(Op op, const Value& left, const Value& right, const Span& span);
  Place conditional(const Expr& expression);
  Place element(const Expr& expression);
  Place construct(const Expr& expression);
  Place call(const Expr& expression, const expr::Call& call);
  Value constituent(const Expr& expression);
  void require_initialised(const Value& owner, const Span& span);
  Value instance(const Expr& expression, std::size_t group);
  Value query(const Expr& expression, expr::Fact fact);
  void require_index(const Value& index, const Value& length, const Span& span, Word first = 0);
  Place argument(const Expr& value, const Variable& parameter, const Expr& call);
  /// Gives a value that stays as it is while `later` is computed.
  Place stable(const Expr& expression, const Expr& later);

  // code_draws.cpp
  [[nodiscard]] std::uint64_t stream_key(const std::string& label) const;
  Address stream(const std::string& label);
  Place draw(const Expr& expression, const expr::Draw& draw);
  Value continuous_draw(const Expr& expression, const expr::Draw& draw);
  Value standard_normal(const Address& batch);
  Value rare_draw(const Expr& expression, const expr::Draw& draw);

  // code_replays.cpp
  Value add_chance_point(const ChancePoint& point);
  OpenDraw open_draw(ChancePoint::Form form, const Expr& expression, const std::string& label);
  /// Writes what runs only if the draw is logged or overridden.
  void when_reported(const OpenDraw& open, const Emit& body);
  /// Gives the value that the draw is to have. The parameters are as for `ScalarDistribution`.
  Value settle_scalar(const OpenDraw& open, const Value& drawn, const Value& first,
                      const Value& second = {});
  void offer(const OpenDraw& open, const Place& element, const Value& position,
             const Value& weight);
  /// Lets an override replace `result` by one of the elements that were offered.
  void settle_element(const OpenDraw& open, const Place& result, const Value& position,
                      const Value& total_weight);
  Place replayed_element(const OpenDraw& open, const Expr& expression, const Sequence& domain,
                         const Value& index);

  // code_assignments.cpp
  Place assignment(const std::vector<Expr>& operands, const expr::Assign& how, const Span& span);
  Value clock_assignment(const Address& clock, const Value& value, const expr::Assign& how,
                         const Span& span);
  void write(const Place& target, const Place& value, const Expr& written);
  /// Fails unless the value is within the ranges of the type.
  void require_fit(const Place& value, const Type& type, const Span& span);
  void wake(const Address& address, Cell cells, const Value& has_changed);

  // code_collections.cpp
  Sequence sequence(const Expr& domain, const Effects& meanwhile);
  Sequence elements_of(const Place& container);
  Sequence constituents_in(const Address& list, const Type& type, Cell most);
  Value size_of(const Place& container);
  Place element_at(const Place& container, const Value& index);
  void iterate(const Sequence& sequence, const Span& span,
               const std::function<void(const Place&, const LoopLabels&)>& body);
  void burn_fuel(Word amount = 1);
  void burn_fuel_for_copy(const Type& type);
  Place collection(const Expr& expression, expr::Access access);
  Value contains(const Expr& expression);
  Place pop(const Place& queue, const Span& span);
  void add(const Expr& expression, const Place& container);
  Place aggregate(const Expr& expression, const expr::Aggregate& aggregate);
  void for_each_selected(const Expr& aggregate,
                         const std::function<void(const Place&, const Value&, Label exit)>& body);
  Value total(const Expr& expression, expr::Fold fold);
  Place best(const Expr& expression, expr::Fold fold);
  Place weighted(const Expr& expression, const std::string& label);

  // code_statements.cpp
  void block(const Block& statements);
  void statement(const Stmt& statement);
  void declare(const Stmt& statement, VariableId id);
  void branch(const Stmt& statement);
  void loop_body(const Block& body, const LoopLabels& labels);
  void while_loop(const Stmt& statement);
  void for_each(const Stmt& statement, VariableId id);
  void receive(const Stmt& statement, const stmt::Receive& receive);
  void leave(const Stmt& statement);
  /// The position of a message type among those that the system reads, or those that it sends.
  Word received_kind_of(std::size_t message);
  Word sent_kind_of(std::size_t message);
  void set_presence(const Stmt& statement, bool present);
  void send(const Stmt& statement, std::size_t message);
  void decide(const Stmt& statement);
  void set_link(const Stmt& statement, const stmt::SetLink& change);

  Frame& frame_;
  const Model& model_;
  Builder& code_;
  std::optional<std::size_t> system_;
  Value self_ = {};
  Value streams_ = {};
  Local fuel_;
  std::unordered_map<VariableId, Place> locals_;
  std::unordered_map<std::size_t, Word> received_kinds_;
  std::unordered_map<std::size_t, Word> sent_kinds_;
  std::uint64_t call_path_ = 0;
  std::vector<Activation> activations_;
  std::vector<LoopLabels> loops_;
  std::vector<Span> loop_spans_;
  /// At most how often the code being written runs for each run of its routine.
  double trips_ = 1;
  int depth_ = 0;
};

}  // namespace sosie::engine
