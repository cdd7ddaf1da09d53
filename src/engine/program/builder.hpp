#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>

#include "engine/program/program.hpp"
#include "engine/program/value_table.hpp"
#include "support/range.hpp"

namespace sosie::engine {

/// A scalar that has been computed and will not change. It may be used only where its computation
/// is sure to have run: not after the branch or loop in which it was made.
struct Value {
  Register reg = zero_register;
  bool is_real = false;
  Range range = {0, 0};
  std::optional<Word> known = 0;

  [[nodiscard]] bool is(Word value) const { return known == value; }
};

/// A scalar variable of a routine.
struct Local {
  Register reg = zero_register;
  bool is_real = false;
};

/// The cell `base + offset`. The base is 0 unless it is given.
struct Address {
  Cell offset = 0;
  Value base = {};

  [[nodiscard]] Address plus(Cell cells) const { return {offset + cells, base}; }
  /// Gives all cells that an access of this length may touch, whatever the base is.
  [[nodiscard]] CellRange reach(Cell cells) const;
};

struct Label {
  std::size_t number = 0;
};

struct LoopLabels {
  Label next;
  Label exit;
};

/// The weights of some alternatives, with their running sums.
struct Weights {
  Value total;
  std::vector<Value> each = {};
  std::vector<Value> running_sums = {};
};

using Emit = std::function<void()>;
using EmitValue = std::function<Value()>;

/// Writes one routine. It folds constants, drops the checks that ranges prove needless, reuses
/// what is sure to have been computed, and turns short harmless branches into selections, so that
/// both executors gain alike. The methods for labels, branches and choices are in
/// builder_control.cpp.
class Builder {
 public:
  /// While it lives, the instructions that are written have this origin.
  class Attribution {
   public:
    Attribution(Builder& code, std::uint32_t origin);
    /// The origin is a statement, whose start is marked if the program is to be traced.
    Attribution(Builder& code, const Origin& statement);
    Attribution(const Attribution&) = delete;
    Attribution& operator=(const Attribution&) = delete;
    ~Attribution() { code_.origin_ = outer_; }

   private:
    Builder& code_;
    std::uint32_t outer_;
  };

  explicit Builder(Program& program);

  /// If set, the first is told of the cells that are read, and the second of each value that is
  /// copied into a cell, a local or a selection.
  std::function<void(const CellRange&)> on_read;
  std::function<void(const Value&)> on_copy;

  /// Adds the routine to the program, and returns its number.
  std::size_t complete();

  [[nodiscard]] bool is_traced() const { return !program_.origins.empty(); }
  /// A size limit that is passed from now on is reported at this place.
  void note_place(const Span& span) { place_ = span; }
  /// Reserves cells for the whole run, and gives the first.
  Cell allocate(Cell count);

  Value integer(Word value);
  Value real(double value);
  Value truth(bool value) { return integer(value ? 1 : 0); }
  Value constant(bool is_real, Word bits);
  static Value argument() { return {argument_register, false, {}, std::nullopt}; }

  /// A fault of the operation is reported at `span`.
  Value compute(Op op, const Value& left, const Value& right = {}, const Span& span = {});
  Value select(const Value& condition, const Value& if_true, const Value& if_false);
  Value both(const Value& left, const Value& right) { return compute(Op::both, left, right); }
  Value either(const Value& left, const Value& right) { return compute(Op::either, left, right); }
  Value negation(const Value& condition) { return compute(Op::logical_not, condition); }
  /// Whether `value` lies in the range, whose ends must be numbers of its kind.
  Value is_within(const Value& value, const Range& range);

  Local local(const Value& initial);
  Local unset_local(bool is_real);
  /// All locals that have been declared so far.
  [[nodiscard]] std::vector<Local> locals() const;
  Value get(const Local& local, const Range& range = {});
  void set(const Local& local, const Value& value);
  /// Writes `local = op(local, operand)`.
  void update(const Local& local, Op op, const Value& operand, const Span& span = {});

  Value load(const Address& address, const Range& range = {}, bool is_real = false);
  Value load_truth(const Address& address) { return load(address, {0, 1}); }
  void store(const Address& address, const Value& value);
  void copy(const Address& to, const Address& from, Cell count);
  void clear(const Address& address, Cell count);
  Value number_of(const Address& address);
  /// The address of element `index`, which must be in range.
  Address element(const Address& first, const Value& index, Cell element_cells);

  Label label();
  void place(Label label);
  void jump(Label label);
  void jump_if(const Value& condition, Label label);
  void jump_unless(const Value& condition, Label label);
  void jump_unless_handing_over(Label label);
  void when(const Value& condition, const Emit& body);
  /// Computes only the side that is taken, unless computing both is harmless and cheaper.
  Value conditional(const Value& condition, const EmitValue& if_true, const EmitValue& if_false);
  void for_each_below(const Value& count,
                      const std::function<void(const Value&, const LoopLabels&)>& body);
  /// Runs `body(value)` for a value from `first` to just before `end`.
  void dispatch(const Value& value, std::size_t first, std::size_t end,
                const std::function<void(std::size_t)>& body);

  void require(const Value& condition, FaultSite site, const Value& first = {},
               const Value& second = {});
  void finish(Status status = Status::done);
  void call(std::size_t routine, const Value& argument);
  Value service(Service function, const std::array<Value, 4>& arguments = {});
  /// Calls a service that answers yes or no.
  Value ask(Service function, const std::array<Value, 4>& arguments = {});

  Value draw(Opcode opcode, const Address& stream, const Value& count = {});
  /// Adds two weights. The sign of a zero may be wrong, which does not matter for a weight.
  Value sum_of_weights(const Value& one, const Value& other);
  void add_weight(Weights& weights, const Value& weight);
  /// Runs `body` for one alternative, chosen in proportion to its weight.
  void pick(const Weights& weights, const Address& stream,
            const std::function<void(std::size_t)>& body);

 private:
  Register add_register(RegisterInfo info);
  [[nodiscard]] std::optional<Value> reused(const Instruction& instruction, bool is_real,
                                            const Range& range) const;
  Value emit_value(Instruction instruction, bool is_real, const Range& range);
  void note_copy(const Value& value) const;
  void count_instruction();
  void emit(const Instruction& instruction);
  std::uint32_t add_site(FaultSite site);
  std::optional<Value> simplified(Op op, const Value& left, const Value& right, const Span& span);
  /// Places a label that only the code since the mark jumps to.
  void place_after(ValueTable::Mark fork, Label label);
  [[nodiscard]] bool is_harmless_since(std::size_t first) const;
  /// Joins the side just written with the one that starts at `otherwise`.
  Value merge(ValueTable::Mark fork, const Value& taken, Label otherwise,
              const EmitValue& other_side);

  Program& program_;
  Routine routine_;
  ValueTable values_;
  std::map<std::pair<bool, Word>, Register> constants_;
  std::vector<std::size_t> label_positions_;
  Span place_;
  std::uint32_t origin_ = no_origin;
};

}  // namespace sosie::engine
