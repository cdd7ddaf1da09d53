// Type-checks a property and reduces it to the few forms that the engine monitors.
//
// Temporal operators and named patterns are rewritten to until and negation, by the usual
// identities of temporal logic: `F a` is `true U a`, `G a` is `!F !a`, and `a R b` is `!(!a U !b)`.
// In discrete time, `X a` is `F[1,1] a`. A strict time bound becomes a closed one at the next tick
// or the next floating-point number. Expectations become measures over rewards.

#include "formats/common/property_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/common/member_goals.hpp"
#include "formats/common/path_formulas.hpp"
#include "formats/common/typing.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

using syntax::Kind;
using Form = syntax::Property::Form;
using Path = PathFormula::Kind;

/// The named arguments that each pattern and each measure takes after its first.
using Signatures = std::map<std::string, std::vector<std::string>>;

const Signatures& patterns() {
  static const Signatures table = {
      {"existence", {"from", "until"}},        {"absence", {"from", "until"}},
      {"universality", {"from", "until"}},     {"transient", {"at", "from", "share", "until"}},
      {"steady", {"share", "after", "until"}}, {"duration", {"length", "until"}}};
  return table;
}

const Signatures& measures() {
  static const Signatures table = {{"total", {"until"}},
                                   {"average", {"until"}},
                                   {"highest", {"until"}},
                                   {"lowest", {"until"}},
                                   {"time_to", {}}};
  return table;
}

bool calls_one_of(const syntax::Expr& written, const Signatures& signatures) {
  return written.is(Kind::call) && signatures.contains(written.text);
}

class NamedArguments {
 public:
  NamedArguments(const syntax::Expr& call, const Signatures& signatures) : call_(call) {
    const std::vector<std::string>& allowed = signatures.at(call.text);
    if (call.operands.empty() || call.operands[0].is(Kind::named)) {
      throw InputError(call.span, fmt::format("`{}` needs an expression first", call.text));
    }
    for (std::size_t at = 1; at < call.operands.size(); ++at) {
      const syntax::Expr& argument = call.operands[at];
      const bool is_allowed =
          argument.is(Kind::named) && std::ranges::find(allowed, argument.text) != allowed.end();
      if (!is_allowed || !values_.emplace(argument.text, argument.operands.data()).second) {
        throw InputError(argument.span, fmt::format("`{}` does not take this argument", call.text),
                         allowed.empty() ? ""
                                         : fmt::format("it takes `{}: ...`, each at most once",
                                                       join(allowed, ": ...`, `")));
      }
    }
  }

  [[nodiscard]] const syntax::Expr& subject() const { return call_.operands[0]; }
  [[nodiscard]] const Span& span() const { return call_.span; }

  [[nodiscard]] const syntax::Expr* find(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? nullptr : found->second;
  }

  [[nodiscard]] const syntax::Expr& require(const std::string& name) const {
    if (find(name) == nullptr) {
      throw InputError(call_.span, fmt::format("`{}` needs `{}: ...`", call_.text, name));
    }
    return *find(name);
  }

 private:
  const syntax::Expr& call_;
  std::map<std::string, const syntax::Expr*> values_;
};

PathFormula atom(Expr condition) {
  return {Path::atom, std::move(condition)};
}

PathFormula negated(PathFormula operand) {
  if (operand.condition) {
    return atom(negation_of(std::move(*operand.condition)));
  }
  return operand.kind == Path::negation ? std::move(operand.operands[0])
                                        : formula_of(Path::negation, std::move(operand));
}

PathFormula until(PathFormula holds, PathFormula target, const Range& window) {
  PathFormula made = formula_of(Path::until, std::move(holds), std::move(target));
  made.window = window;
  return made;
}

PathFormula eventually(PathFormula target, const Range& window, const Span& span) {
  return until(atom(bool_literal(true, span)), std::move(target), window);
}

PathFormula always(PathFormula holds, const Range& window, const Span& span) {
  return negated(eventually(negated(std::move(holds)), window, span));
}

bool is_temporal(const syntax::Expr& written) {
  return written.is(Kind::temporal) || calls_one_of(written, patterns()) ||
         std::ranges::any_of(written.operands, is_temporal);
}

class PropertyChecker {
 public:
  explicit PropertyChecker(const PropertyScope& scope) : scope_(scope), model_(scope.model) {}

  Property run(const syntax::Property& written) {
    if (written.asks_for_optimum && model_.is_resolved_uniformly()) {
      throw InputError(written.span, "`min` and `max` over the choices of an mdp are not supported",
                       "with --uniform, ask for plain `P` or `R`");
    }
    Property property{"", on_one_line(written.span.text()), written.span, subject(written)};
    if (written.threshold) {
      property.threshold = threshold(*written.threshold, property.is_expectation());
    }
    return property;
  }

 private:
  Property::Subject subject(const syntax::Property& written) {
    if (written.form == Form::expectation) {
      return expectation(written);
    }
    if (written.form != Form::probability) {
      return reward(written);
    }
    const syntax::Expr& body = written.body.value();
    if (body.is(Kind::call, "duration")) {
      return duration(NamedArguments(body, patterns()));
    }
    if (is_share(body)) {
      return share(NamedArguments(body, patterns()), body.text == "steady");
    }
    PathFormula checked = path(body);
    require_monitor(checked, body.span);
    complete_member_goals(checked);
    require_monitor(checked, body.span);
    return checked;
  }

  static void require_monitor(const PathFormula& checked, const Span& span) {
    const PathFormula& top = checked.kind == Path::negation ? checked.operands[0] : checked;
    const bool is_lone_jump = top.kind == Path::next_jump && top.operands[0].condition;
    if (has_next_jump(top) && !is_lone_jump) {
      throw InputError(span, "in a ctmc, `X` together with other operators is not supported");
    }
    if (atoms_of(checked).size() > limits::conditions_in_nested_goal) {
      throw InputError(span, fmt::format("this formula has more conditions than the limit of {}",
                                         limits::conditions_in_nested_goal));
    }
    if (instances_of(checked) > limits::members_in_goal) {
      throw InputError(span,
                       fmt::format("this formula follows more members than the limit of {}",
                                   with_commas(limits::members_in_goal)),
                       "the sizes of nested `all` and `any` multiply, whatever `where` says");
    }
  }

  Expr condition(const syntax::Expr& written) {
    return convert(scope_.check(written), bool_type(), "a condition");
  }

  double number(const syntax::Expr& written, std::string_view role) {
    const Expr value = convert(scope_.check(written), real_type(), role);
    const double real = as_real(evaluate(value, model_.arithmetic));
    if (!std::isfinite(real)) {
      throw InputError(written.span, fmt::format("{} must be finite", role));
    }
    return real;
  }

  double time(const syntax::Expr& written) {
    const double value = number(written, "a time");
    const bool counts_steps = model_.is_discrete();
    if (value < 0 || (counts_steps && value != std::floor(value))) {
      throw InputError(written.span, fmt::format("a time must be a {}number from 0, but this is {}",
                                                 counts_steps ? "whole " : "", value));
    }
    if (model_.last_tick() && value > static_cast<double>(*model_.last_tick())) {
      throw InputError(written.span, fmt::format("tick {} is after the model's last tick, {}",
                                                 value, *model_.last_tick()));
    }
    return value;
  }

  /// The next representable time after `time` if `direction` is 1, or before it if it is -1.
  [[nodiscard]] double next_to(double time, double direction) const {
    return model_.is_discrete() ? time + direction : std::nextafter(time, direction * infinity);
  }

  static Range nonempty(const Range& window, const Span& span) {
    if (window.low > window.high) {
      throw InputError(span, "this window of time is empty");
    }
    return window;
  }

  Range window(const syntax::Expr& temporal) {
    const syntax::Expr& bound = temporal.operands.back();
    if (!bound.is(Kind::bound)) {
      return {0, infinity};
    }
    const double first = time(bound.operands[0]);
    if (bound.text == "[" || bound.text == "=") {
      return nonempty({first, time(bound.operands.back())}, bound.span);
    }
    if (bound.text.starts_with('>')) {
      return {bound.text == ">" ? next_to(first, 1) : first, infinity};
    }
    return {0, bound.text == "<" ? next_to(first, -1) : first};
  }

  PathFormula path(const syntax::Expr& written) {
    if (!is_temporal(written)) {
      return atom(condition(written));
    }
    if (written.is(Kind::temporal)) {
      return temporal(written);
    }
    if (calls_one_of(written, patterns())) {
      return pattern(written);
    }
    if (written.is(Kind::unary, "not")) {
      return negated(path(written.operands[0]));
    }
    if (written.is(Kind::call) && written.operands[0].is(Kind::binder) && scope_.bind) {
      return for_each_member(written);
    }
    return connective(written);
  }

  PathFormula for_each_member(const syntax::Expr& written) {
    const bool is_any = written.text == "any";
    if (!is_any && written.text != "all") {
      throw InputError(written.span,
                       fmt::format("a temporal formula inside `{}` is not supported", written.text),
                       "`all` and `any` take one, as in `all(r in robot: F r.done)`");
    }
    const syntax::Expr& binder = written.operands[0];
    for (const syntax::Expr& part : std::span(binder.operands).first(2)) {
      if (is_temporal(part)) {
        throw InputError(part.span, "a temporal formula can stand only after the colon",
                         "in place of `where`, write `(...) => (...)` there");
      }
    }
    PathFormula made{Path::for_all};
    made.binder = scope_.bind(binder, [&] {
      made.operands.push_back(atom(condition(binder.operands[1])));
      PathFormula body = path(binder.operands[2]);
      made.operands.push_back(is_any ? negated(std::move(body)) : std::move(body));
    });
    return is_any ? negated(std::move(made)) : std::move(made);
  }

  PathFormula connective(const syntax::Expr& written) {
    const std::string& name = written.text;
    if (!written.is(Kind::binary) ||
        (name != "and" && name != "or" && name != "=>" && name != "<=>")) {
      throw InputError(written.span, "temporal formulas can be joined only by logical operators");
    }
    PathFormula left = path(written.operands[0]);
    PathFormula right = path(written.operands[1]);
    if (name == "<=>") {
      PathFormula both = formula_of(Path::conjunction, left, right);
      // Each nested `<=>` doubles the size of the formula, so the limit is checked at every level.
      require_monitor(both, written.span);
      return formula_of(
          Path::disjunction, std::move(both),
          formula_of(Path::conjunction, negated(std::move(left)), negated(std::move(right))));
    }
    return formula_of(name == "and" ? Path::conjunction : Path::disjunction,
                      name == "=>" ? negated(std::move(left)) : std::move(left), std::move(right));
  }

  PathFormula temporal(const syntax::Expr& written) {
    const std::string& letter = written.text;
    PathFormula first = path(written.operands[0]);
    if (letter == "X") {
      if (written.operands.back().is(Kind::bound)) {
        throw InputError(written.span, "a bound on `X` is not supported");
      }
      return model_.is_discrete() ? eventually(std::move(first), {1, 1}, written.span)
                                  : formula_of(Path::next_jump, std::move(first));
    }
    const Range within = window(written);
    if (letter == "F" || letter == "G") {
      return (letter == "F" ? eventually : always)(std::move(first), within, written.span);
    }
    PathFormula second = path(written.operands[1]);
    if (letter == "U") {
      return until(std::move(first), std::move(second), within);
    }
    if (letter == "R") {
      return negated(until(negated(std::move(first)), negated(std::move(second)), within));
    }
    return weak_until(first, std::move(second), within, written.span);
  }

  /// `a W b` fails when `a and not b` holds until `not a and not b` does.
  static PathFormula weak_until(const PathFormula& holds, PathFormula target, const Range& within,
                                const Span& span) {
    const auto unless_target = [&](PathFormula other) {
      if (!other.condition || !target.condition) {
        return formula_of(Path::conjunction, std::move(other), negated(target));
      }
      return atom(make_expr(expr::Operation{Op::both}, bool_type(), span,
                            std::move(*other.condition), negation_of(*target.condition)));
    };
    PathFormula failure = until(unless_target(holds), unless_target(negated(holds)), within);
    // Each nested `W` doubles the size of the formula, so the limit is checked at every level.
    require_monitor(failure, span);
    return negated(std::move(failure));
  }

  static bool is_share(const syntax::Expr& written) {
    return written.is(Kind::call, "steady") ||
           (written.is(Kind::call, "transient") &&
            NamedArguments(written, patterns()).find("at") == nullptr);
  }

  double time_or(const syntax::Expr* written, double otherwise) {
    return written == nullptr ? otherwise : time(*written);
  }

  PathFormula pattern(const syntax::Expr& written) {
    if (is_share(written) || written.text == "duration") {
      throw InputError(written.span,
                       fmt::format("`{}` inside another formula is not supported", written.text));
    }
    const NamedArguments arguments(written, patterns());
    PathFormula subject = path(arguments.subject());
    if (written.text == "transient") {
      if (written.operands.size() > 2) {
        throw InputError(written.span, "`at` does not go with `from`, `share` or `until`");
      }
      const double at = time(arguments.require("at"));
      return eventually(std::move(subject), {at, at}, written.span);
    }
    const Range within =
        nonempty({time_or(arguments.find("from"), 0), time_or(arguments.find("until"), infinity)},
                 written.span);
    if (written.text == "universality") {
      return always(std::move(subject), within, written.span);
    }
    PathFormula exists = eventually(std::move(subject), within, written.span);
    return written.text == "absence" ? negated(std::move(exists)) : std::move(exists);
  }

  /// The time given, or else the model's last tick.
  double end_time(const syntax::Expr* written, const Span& span, std::string_view spelling) {
    if (written == nullptr && !model_.last_tick()) {
      const bool has_ticks = model_.scheduling() == Scheduling::ticks;
      throw InputError(span, "this needs to know where a run ends",
                       fmt::format("add `{} 100`{}", spelling,
                                   has_ticks ? ", or declare `ticks 100;` in the model" : ""));
    }
    return time_or(written, static_cast<double>(model_.last_tick().value_or(0)));
  }

  Share share(const NamedArguments& arguments, bool is_steady) {
    const syntax::Expr& written_share = arguments.require("share");
    const double part = number(written_share, "a share");
    if (part < 0 || part > 1) {
      throw InputError(written_share.span, "a share must lie between 0 and 1");
    }
    const double from = is_steady ? next_to(time_or(arguments.find("after"), 0), 1)
                                  : time(arguments.require("from"));
    const double to = end_time(arguments.find("until"), arguments.span(), "until:");
    return {condition(arguments.subject()), nonempty({from, to}, arguments.span()), part};
  }

  Duration duration(const NamedArguments& arguments) {
    const syntax::Expr& written_length = arguments.require("length");
    const double length = number(written_length, "a length");
    if (length <= 0) {
      throw InputError(written_length.span, "a length must be positive");
    }
    const double last = model_.last_tick() ? static_cast<double>(*model_.last_tick()) : infinity;
    return {condition(arguments.subject()), length, time_or(arguments.find("until"), last)};
  }

  static std::vector<RewardItem> state_reward(Expr value) {
    const Span span = value.span;
    if (value.type->is(TypeKind::boolean)) {
      return {{false, "", std::move(value), real_literal(1, span)}};
    }
    return {{false, "", bool_literal(true, span),
             convert(std::move(value), real_type(), "what is averaged")}};
  }

  Measure expectation(const syntax::Property& written) {
    const syntax::Expr& body = written.body.value();
    if (written.time || !calls_one_of(body, measures())) {
      const double at = end_time(written.time ? &*written.time : nullptr, body.span, "at");
      return {Measure::Kind::instant, state_reward(scope_.check(body)), {at, at}};
    }
    const NamedArguments arguments(body, measures());
    if (body.text == "time_to") {
      return {Measure::Kind::until_target,
              state_reward(real_literal(1, body.span)),
              {0, infinity},
              condition(arguments.subject())};
    }
    const double to = end_time(arguments.find("until"), body.span, "until:");
    std::vector<RewardItem> value = state_reward(scope_.check(arguments.subject()));
    if (body.text == "average") {
      if (to == 0) {
        throw InputError(body.span, "an average needs a time above 0",
                         "for the value at the start, write `E=? [ x at 0 ]`");
      }
      Expr& each = value.front().value;
      each = make_expr(expr::Operation{Op::checked_divide}, real_type(), body.span, each,
                       real_literal(to, body.span));
    }
    if (body.text == "total" || body.text == "average") {
      // The value of a tick is that of the state at its end, so the initial state is not counted.
      const double first = model_.is_discrete() ? 1 : 0;
      return {Measure::Kind::cumulative, std::move(value), {first, to + first}};
    }
    return {body.text == "highest" ? Measure::Kind::highest : Measure::Kind::lowest,
            std::move(value),
            {0, to}};
  }

  Measure reward(const syntax::Property& written) {
    std::vector<RewardItem> items = scope_.rewards(written);
    const double to = written.time ? time(*written.time) : infinity;
    if (written.form == Form::reward_instant) {
      std::erase_if(items, [](const RewardItem& item) { return item.on_transition; });
      return {Measure::Kind::instant, std::move(items), {to, to}};
    }
    if (written.form == Form::reward_cumulative) {
      return {Measure::Kind::cumulative, std::move(items), {0, to}};
    }
    const syntax::Expr& body = written.body.value();
    if (!body.is(Kind::temporal, "F") || body.operands.size() > 1 ||
        is_temporal(body.operands[0])) {
      throw InputError(body.span, "a reward over this path formula is not supported",
                       "`R` takes `C<=T`, `C`, `I=T` or `F target` without a bound");
    }
    return {Measure::Kind::until_target, std::move(items), {0, to}, condition(body.operands[0])};
  }

  Threshold threshold(const syntax::Expr& written, bool is_expectation) {
    static const std::map<std::string, Op> relations = {
        {"<", Op::less}, {"<=", Op::less_equal}, {">", Op::greater}, {">=", Op::greater_equal}};
    const double bound = number(written.operands[0], "a threshold");
    if (!is_expectation && (bound < 0 || bound > 1)) {
      throw InputError(written.operands[0].span,
                       fmt::format("a probability lies between 0 and 1, but this is {}", bound));
    }
    return {relations.at(written.text), bound};
  }

  const PropertyScope& scope_;
  const Model& model_;
};

}  // namespace

bool is_measure(const std::string& name) {
  return measures().contains(name);
}

Property check_property(const syntax::Property& written, const PropertyScope& scope) {
  return PropertyChecker(scope).run(written);
}

}  // namespace sosie
