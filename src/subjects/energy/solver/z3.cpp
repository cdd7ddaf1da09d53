// Translates a formula for Z3, which no other file includes. A linear formula is first tried in the
// theory of integers, with a small share of the budget. Otherwise, or if that does not decide, it
// is solved with bit vectors. Each part gets as many bits as its range needs, so nothing wraps
// round, and both theories give the same answer.

#include "subjects/energy/solver/z3.hpp"

#include "support/error.hpp"

#ifdef SOSIE_Z3

#include <z3++.h>

#include <algorithm>
#include <condition_variable>
#include <thread>
#include <unordered_map>

namespace sosie::energy::solver {
namespace {

using Node = Formula::Node;

enum class Theory : std::uint8_t { integers, bits };

/// The bits that the node's range needs, including the sign.
unsigned width_of(const Node& node) {
  unsigned width = 1;
  for (Wide rest = std::max(node.high, -(node.low + 1)); rest > 0; rest /= 2) {
    ++width;
  }
  return width;
}

class Translator {
 public:
  Translator(const Formula& formula, Theory theory, z3::solver& solver)
      : formula_(formula), theory_(theory), solver_(solver), context_(solver.ctx()) {}

  void require(Part condition) {
    for (const Part part : formula_.parts_of(condition)) {
      const Node& node = formula_[part];
      if (node.kind == Node::Kind::variable) {
        add_variable(part);
      } else {
        made_.emplace(part, node.kind == Node::Kind::constant ? numeral(node.low, width_of(node))
                                                              : result_of(node));
      }
    }
    solver_.add(truth(condition));
  }

  [[nodiscard]] std::map<Part, std::int64_t> values_in(const z3::model& model) const {
    std::map<Part, std::int64_t> values;
    for (const Part part : variables_) {
      const z3::expr& variable = made_.at(part);
      const z3::expr whole = variable.is_bv() ? z3::bv2int(variable, /*is_signed=*/true) : variable;
      values[part] = model.eval(whole, /*model_completion=*/true).get_numeral_int64();
    }
    return values;
  }

 private:
  /// A value beyond 64 bits is a fault, which the unrolling has already recorded and clamped.
  [[nodiscard]] z3::expr numeral(Wide value, unsigned width) const {
    const auto narrow = static_cast<std::int64_t>(value);
    return theory_ == Theory::integers ? context_.int_val(narrow) : context_.bv_val(narrow, width);
  }

  void add_variable(Part part) {
    const Node& node = formula_[part];
    const unsigned width = width_of(node);
    const z3::expr variable = context_.constant(
        context_.int_symbol(static_cast<int>(variables_.size())),
        theory_ == Theory::integers ? context_.int_sort() : context_.bv_sort(width));
    solver_.add(variable >= numeral(node.low, width) && variable <= numeral(node.high, width));
    variables_.push_back(part);
    made_.emplace(part, variable);
  }

  [[nodiscard]] static z3::expr resized(const z3::expr& value, unsigned width) {
    const unsigned has = value.is_bv() ? value.get_sort().bv_size() : width;
    if (has == width) {
      return value;
    }
    return has < width ? z3::sext(value, width - has) : value.extract(width - 1, 0);
  }

  [[nodiscard]] z3::expr number(Part part, unsigned width) const {
    const z3::expr& made = made_.at(part);
    return made.is_bool() ? z3::ite(made, numeral(1, width), numeral(0, width))
                          : resized(made, width);
  }

  [[nodiscard]] z3::expr truth(Part part) const {
    const z3::expr& made = made_.at(part);
    return made.is_bool() ? made : made != 0;
  }

  /// The operation is computed in enough bits for both its operands and its result.
  [[nodiscard]] z3::expr result_of(const Node& node) const {
    const std::vector<Part>& operands = node.operands;
    unsigned width = width_of(node);
    if (node.kind == Node::Kind::choice) {
      return z3::ite(truth(operands[0]), number(operands[1], width), number(operands[2], width));
    }
    switch (node.operation) {
      case Op::both:
        return truth(operands[0]) && truth(operands[1]);
      case Op::either:
        return truth(operands[0]) || truth(operands[1]);
      case Op::logical_not:
        return !truth(operands[0]);
      default:
        break;
    }
    for (const Part operand : operands) {
      width = std::max(width, width_of(formula_[operand]));
    }
    return resized(
        arithmetic(node, number(operands.front(), width), number(operands.back(), width)),
        width_of(node));
  }

  /// C rounds a quotient toward 0, and Z3's integers do so only if the dividend is not negative.
  template <typename Division>
  [[nodiscard]] z3::expr divided(const Node& node, const z3::expr& dividend,
                                 const Division& divide) const {
    if (theory_ == Theory::bits || formula_[node.operands[0]].low >= 0) {
      return divide(dividend);
    }
    return z3::ite(dividend >= 0, divide(dividend), -divide(-dividend));
  }

  [[nodiscard]] z3::expr arithmetic(const Node& node, const z3::expr& left,
                                    const z3::expr& right) const {
    switch (node.operation) {
      case Op::add:
        return left + right;
      case Op::subtract:
        return left - right;
      case Op::multiply:
        return left * right;
      case Op::truncated_quotient:
        return divided(node, left, [&](const z3::expr& dividend) { return dividend / right; });
      case Op::remainder:
        return divided(node, left, [&](const z3::expr& dividend) {
          return right.is_bv() ? z3::srem(dividend, right) : z3::mod(dividend, right);
        });
      case Op::less:
        return left < right;
      case Op::less_equal:
        return left <= right;
      case Op::greater:
        return left > right;
      case Op::greater_equal:
        return left >= right;
      case Op::equal:
        return left == right;
      case Op::not_equal:
        return left != right;
      case Op::absolute:
        return z3::ite(left < 0, -left, left);
      case Op::minimum:
        return z3::ite(left < right, left, right);
      default:
        return z3::ite(left < right, right, left);
    }
  }

  const Formula& formula_;
  Theory theory_;
  z3::solver& solver_;
  z3::context& context_;
  std::unordered_map<Part, z3::expr> made_;
  std::vector<Part> variables_;
};

bool is_linear(const Formula& formula, Part condition) {
  const auto varies = [&](Part part) { return formula[part].kind != Node::Kind::constant; };
  return std::ranges::none_of(formula.parts_of(condition), [&](Part part) {
    const Node& node = formula[part];
    if (node.operation == Op::multiply) {
      return std::ranges::all_of(node.operands, varies);
    }
    return (node.operation == Op::truncated_quotient || node.operation == Op::remainder) &&
           varies(node.operands[1]);
  });
}

/// Passes the user's interrupt on to Z3, for as long as the thread exists.
std::jthread watch(z3::context& context, const std::atomic<bool>& interrupt) {
  return std::jthread([&](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any pause;
    while (!pause.wait_for(lock, stop, std::chrono::milliseconds(50),
                           [&] { return stop.stop_requested(); })) {
      if (interrupt) {
        context.interrupt();
      }
    }
  });
}

Solution solve_in(Theory theory, const Formula& formula, Part condition,
                  const SolverBudget& effort) {
  // To Z3, a limit of 0 is none.
  if (effort.budget == 0 || effort.interrupt) {
    return {};
  }
  z3::context context;
  z3::solver solver = theory == Theory::bits ? z3::solver(context, "QF_BV")
                                             : z3::solver(context, z3::solver::simple());
  solver.set("rlimit", static_cast<unsigned>(effort.budget));
  solver.set("ctrl_c", false);
  Translator translator(formula, theory, solver);
  translator.require(condition);
  try {
    const std::jthread watcher = watch(context, effort.interrupt);
    const z3::check_result result = solver.check();
    if (result == z3::sat) {
      return {Answer::yes, translator.values_in(solver.get_model())};
    }
    return {result == z3::unsat ? Answer::no : Answer::unknown};
  } catch (const z3::exception&) {
    // Some of Z3's steps report an exhausted budget by throwing.
    return {};
  }
}

}  // namespace

void require_solver() {}

Solution solve(const Formula& formula, Part condition, const SolverBudget& effort) {
  if (const std::optional<bool> truth = formula.truth_of(condition)) {
    return {*truth ? Answer::yes : Answer::no};
  }
  // Integers answer most questions much faster than bits do, and the others far more slowly.
  constexpr std::int64_t parts_of_budget = 50;
  const std::int64_t first_try =
      is_linear(formula, condition) ? effort.budget / parts_of_budget : 0;
  Solution solution = solve_in(Theory::integers, formula, condition, {first_try, effort.interrupt});
  if (solution.answer == Answer::unknown) {
    solution =
        solve_in(Theory::bits, formula, condition, {effort.budget - first_try, effort.interrupt});
  }
  return solution;
}

}  // namespace sosie::energy::solver

#else

namespace sosie::energy::solver {

void require_solver() {
  throw InputError("this Sosie was built without Z3, which decides whether mutants are equivalent",
                   "install libz3-dev and build with -DSOSIE_Z3=ON, or add --no-solver");
}

Solution solve(const Formula& /*formula*/, Part /*condition*/, const SolverBudget& /*effort*/) {
  require_solver();
  return {};
}

}  // namespace sosie::energy::solver

#endif
