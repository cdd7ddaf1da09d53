// A tree-walking interpreter for constant expressions, including calls of the model's functions.
// The reader needs one because the size of an array may be the result of a function, and types must
// be known before the engine can compile anything. A limit on its steps stops an endless loop.

#include "formats/uppaal/constants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "model/effects.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/overloaded.hpp"

namespace sosie::uppaal {
namespace {

using Cells = std::vector<Word>;

Word applied(Op op, const Type& operands, Word left, Word right, const Span& span) {
  const bool on_reals = operands.is(TypeKind::real);
  Word result = 0;
  if (!apply(op, on_reals, left, right, result)) {
    throw InputError(span, describe_fault(op, on_reals, left, right));
  }
  return result;
}

class Evaluator {
 public:
  explicit Evaluator(const Model& model) : model_(model) {}

  Cells value(const Expr& expression) {
    const DepthGuard guard(depth_, limits::expanded_depth, expression.span);
    if (++work_ > limits::while_iterations) {
      throw InputError(expression.span, "this constant takes too long to work out");
    }
    const std::vector<Expr>& operands = expression.operands;
    const Overloaded compute{
        [&](const expr::Literal& literal) { return Cells{literal.value}; },
        [&](const expr::Operation& node) { return Cells{operation(expression, node.op)}; },
        [&](const expr::Conditional&) { return value(operands[scalar(operands[0]) != 0 ? 1 : 2]); },
        [&](const expr::Construct&) {
          Cells cells;
          for (const Expr& operand : operands) {
            std::ranges::copy(value(operand), std::back_inserter(cells));
          }
          return cells;
        },
        [&](const expr::Call& node) { return call(expression, model_.functions[node.function]); },
        [&](const expr::Aggregate& node) { return Cells{fold(expression, node)}; },
        [&](const expr::Assign& node) { return assign(expression, node); },
        [&](const auto&) {
          const ValueAddress address = place(expression);
          return Cells(address.cells(), address.cells() + expression.type->cells);
        }};
    return std::visit(compute, expression.node);
  }

 private:
  enum class Exit : std::uint8_t { none, next_round, loop, function };

  /// The address of a value, which lies either in a constant of the model or in cells that the
  /// evaluator owns.
  struct ValueAddress {
    std::shared_ptr<Cells> own;
    const Cells* constant = nullptr;
    std::int64_t offset = 0;

    [[nodiscard]] const Word* cells() const { return (own ? *own : *constant).data() + offset; }
  };

  static ValueAddress new_storage(Cells cells) {
    return {std::make_shared<Cells>(std::move(cells))};
  }

  Word scalar(const Expr& expression) { return value(expression).front(); }

  ValueAddress place(const Expr& expression) {
    if (const auto* read = expression.as<expr::Read>()) {
      const Variable& variable = model_.variables[read->variable];
      return variable.storage == Storage::constant ? ValueAddress{nullptr, &variable.image}
                                                   : locals_.at(read->variable);
    }
    const auto* field = expression.as<expr::FieldOf>();
    if (field == nullptr && expression.as<expr::ElementOf>() == nullptr) {
      return new_storage(value(expression));
    }
    const Type& whole = *expression.operands[0].type;
    ValueAddress address = place(expression.operands[0]);
    if (field != nullptr) {
      address.offset += whole.fields[field->field].offset;
      return address;
    }
    const Word index = scalar(expression.operands[1]);
    if (index < whole.first_index || index >= whole.first_index + whole.length) {
      throw InputError(expression.span,
                       fmt::format("index {} is out of range: it must be from {} to {}", index,
                                   whole.first_index, whole.first_index + whole.length - 1));
    }
    address.offset += (index - whole.first_index) * expression.type->cells;
    return address;
  }

  Word operation(const Expr& expression, Op op) {
    const std::vector<Expr>& operands = expression.operands;
    if (!operands[0].type->is_scalar()) {
      return (value(operands[0]) == value(operands[1])) == (op == Op::equal) ? 1 : 0;
    }
    const Word left = scalar(operands[0]);
    if (op == Op::multiply_add) {
      const double factor = as_real(scalar(operands[1]));
      return to_word(std::fma(as_real(left), factor, as_real(scalar(operands[2]))));
    }
    if ((op == Op::both && left == 0) || (op == Op::either && left != 0)) {
      return left;
    }
    const Word right = operands.size() > 1 ? scalar(operands[1]) : 0;
    return applied(op, *operands[0].type, left, right, expression.span);
  }

  Cells assign(const Expr& expression, const expr::Assign& how) {
    const Type& type = *expression.operands[0].type;
    const ValueAddress target = place(expression.operands[0]);
    Cells cells = value(expression.operands[1]);
    const Word old = *target.cells();
    if (how.op && type.is(TypeKind::boolean)) {
      const Type& number = *expression.operands[1].type;
      const Word left = number.holds_real ? to_word(static_cast<double>(old)) : old;
      const Word result = applied(*how.op, number, left, cells[0], expression.span);
      cells[0] = applied(Op::not_equal, number, result, 0, expression.span);
    } else if (how.op) {
      cells[0] = applied(*how.op, type, old, cells[0], expression.span);
    }
    require_in_range(type, cells.data(), expression.span);
    std::ranges::copy(cells, target.own->begin() + target.offset);
    return how.gives_old_value ? Cells{old} : cells;
  }

  Word fold(const Expr& expression, const expr::Aggregate& aggregate) {
    const Range& range = model_.variables[aggregate.variable].type->range;
    const bool is_sum = aggregate.fold == expr::Fold::sum;
    const Word start = aggregate.fold == expr::Fold::all ? 1 : 0;
    Word result = start;
    for (auto at = static_cast<Word>(range.low);
         at <= static_cast<Word>(range.high) && (is_sum || result == start); ++at) {
      locals_[aggregate.variable] = new_storage({at});
      const Word term = scalar(expression.operands[2]);
      result = is_sum ? applied(Op::add, *expression.type, result, term, expression.span) : term;
    }
    return result;
  }

  Cells call(const Expr& expression, const Function& function) {
    std::vector<ValueAddress> arguments;
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
      const Variable& parameter = model_.variables[function.parameters[at]];
      const Expr& argument = expression.operands[at];
      arguments.push_back(parameter.storage == Storage::reference ? place(argument)
                                                                  : new_storage(value(argument)));
      require_in_range(*parameter.type, arguments.back().cells(), argument.span);
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      locals_[function.parameters[at]] = arguments[at];
    }
    run(function.body);
    require_in_range(*function.result, result_.data(), expression.span);
    return result_;
  }

  Exit run(const Block& block) {
    for (const Stmt& statement : block) {
      if (const Exit exit = run(statement); exit != Exit::none) {
        return exit;
      }
    }
    return Exit::none;
  }

  /// Runs a loop. `begin_round` prepares the next iteration, and returns false if there is none.
  template <typename Begin>
  Exit loop(const Stmt& statement, const Begin& begin_round) {
    while (begin_round()) {
      for (const Block& part : statement.blocks) {
        if (const Exit exit = run(part); exit >= Exit::loop) {
          return exit == Exit::loop ? Exit::none : exit;
        }
      }
    }
    return Exit::none;
  }

  Exit for_each(const Stmt& statement, VariableId id) {
    Word next = scalar(statement.operands[0].operands[0]);
    return loop(statement, [&] {
      locals_[id] = new_storage({next});
      return next++ < scalar(statement.operands[0].operands[1]);
    });
  }

  Exit declare(const Stmt& statement, VariableId id) {
    const Type& type = *model_.variables[id].type;
    locals_[id] = new_storage(statement.operands.empty() ? default_cells(type)
                                                         : value(statement.operands[0]));
    require_in_range(type, locals_[id].cells(), statement.span);
    return Exit::none;
  }

  Exit run(const Stmt& statement) {
    const std::vector<Expr>& operands = statement.operands;
    const Overloaded execute{
        [&](const stmt::Declare& node) { return declare(statement, node.variable); },
        [&](const stmt::If&) {
          const std::size_t arm = scalar(operands[0]) != 0 ? 0 : 1;
          return arm < statement.blocks.size() ? run(statement.blocks[arm]) : Exit::none;
        },
        [&](const stmt::While&) {
          return loop(statement, [&] { return scalar(operands[0]) != 0; });
        },
        [&](const stmt::ForEach& node) { return for_each(statement, node.variable); },
        [&](const stmt::Return&) {
          result_ = operands.empty() ? Cells{} : value(operands[0]);
          return Exit::function;
        },
        [](const stmt::Break&) { return Exit::loop; },
        [](const stmt::Continue&) { return Exit::next_round; },
        [&](const stmt::Require& node) {
          return scalar(operands[0]) != 0 ? Exit::none
                                          : throw InputError(statement.span, node.complaint);
        },
        [&](const auto&) {
          value(operands[0]);
          return Exit::none;
        }};
    return std::visit(execute, statement.node);
  }

  const Model& model_;
  std::map<VariableId, ValueAddress> locals_;
  Cells result_;
  std::int64_t work_ = 0;
  int depth_ = 0;
};

void add_default_cells(const Type& type, Cells& cells) {
  if (type.device == Device::clock) {
    std::array<Word, clock_cell::count> clock{};
    clock[clock_cell::rate] = clock[clock_cell::wanted_rate] = to_word(1);
    cells.insert(cells.end(), clock.begin(), clock.end());
  } else if (type.is_scalar()) {
    cells.push_back(type.range.contains(0) ? 0 : static_cast<Word>(type.range.low));
  } else {
    std::ranges::for_each(type.fields,
                          [&](const Field& field) { add_default_cells(*field.type, cells); });
    for (std::int64_t index = 0; index < type.length; ++index) {
      add_default_cells(*type.element, cells);
    }
  }
}

}  // namespace

bool is_constant(const Model& model, const Expr& expression) {
  std::set<VariableId> quantified;
  bool reads_local = false;
  for_each_node(expression, [&](const Expr& node) {
    if (const auto* aggregate = node.as<expr::Aggregate>()) {
      quantified.insert(aggregate->variable);
    } else if (const auto* read = node.as<expr::Read>()) {
      reads_local |= model.variables[read->variable].storage >= Storage::local &&
                     !quantified.contains(read->variable);
    }
  });
  const Effects effects = effects_of(model, expression);
  return !reads_local && !effects.reads_state && !effects.draws && effects.writes.empty();
}

Cells cells_of(const Model& model, const Expr& expression) {
  return Evaluator(model).value(expression);
}

void require_in_range(const Type& type, const Word* cells, const Span& span) {
  if (type.range.bounded() && !type.range.contains(static_cast<double>(*cells))) {
    throw InputError(span, fmt::format("the value {} is outside the range from {:.0f} to {:.0f}",
                                       *cells, type.range.low, type.range.high));
  }
  for (const Field& field : type.fields) {
    require_in_range(*field.type, cells + field.offset, span);
  }
  for (std::int64_t index = 0; index < type.length; ++index) {
    require_in_range(*type.element, cells + index * type.element->cells, span);
  }
}

Cells default_cells(const Type& type) {
  Cells cells;
  add_default_cells(type, cells);
  return cells;
}

}  // namespace sosie::uppaal
