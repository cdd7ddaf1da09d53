// Lowering of draws for a program that can replay. Each draw is written as in any program, between
// two calls. The first sets its stream, and says whether the draw is logged or overridden. Only
// then does the second show it the value and the domain, and take back what the value is to be.

#include "engine/lower/code_generator.hpp"
#include "engine/replay/decisions.hpp"
#include "engine/runtime/services.hpp"

namespace sosie::engine {

Value CodeGenerator::add_chance_point(const ChancePoint& point) {
  std::vector<ChancePoint>& points = frame_.layout.chance_points;
  points.push_back(point);
  return code_.integer(std::ssize(points) - 1);
}

CodeGenerator::OpenDraw CodeGenerator::open_draw(ChancePoint::Form form, const Expr& expression,
                                                 const std::string& label) {
  OpenDraw open{stream(label)};
  if (frame_.layout.can_replay) {
    open.point =
        add_chance_point({form, expression.span, expression.type.get(), stream_key(label)});
    open.report = code_.service(services::open_draw, {open.point, code_.number_of(open.stream)});
  }
  return open;
}

void CodeGenerator::when_reported(const OpenDraw& open, const Emit& body) {
  if (frame_.layout.can_replay) {
    const Value nothing = code_.integer(static_cast<Word>(DrawReport::nothing));
    code_.when(code_.compute(Op::not_equal, open.report, nothing), body);
  }
}

Value CodeGenerator::settle_scalar(const OpenDraw& open, const Value& drawn, const Value& first,
                                   const Value& second) {
  if (!frame_.layout.can_replay) {
    return drawn;
  }
  const Local result = code_.local(drawn);
  when_reported(open, [&] {
    const Address cell{code_.allocate(1)};
    code_.store(cell, drawn);
    code_.service(services::settle_scalar, {open.point, code_.number_of(cell), first, second});
    code_.set(result, code_.load(cell, {}, drawn.is_real));
  });
  // The range of a real may rest on how it is computed, which an override need not respect.
  return code_.get(result, drawn.is_real ? Range{} : drawn.range);
}

void CodeGenerator::offer(const OpenDraw& open, const Place& element, const Value& position,
                          const Value& weight) {
  code_.service(services::offer_element,
                {open.point, code_.number_of(element.in_memory(code_)), position, weight});
}

void CodeGenerator::settle_element(const OpenDraw& open, const Place& result, const Value& position,
                                   const Value& total_weight) {
  const Place copy(result.type(), Address{code_.allocate(result.type().cells)});
  copy.assign(code_, result);
  code_.service(services::settle_element,
                {open.point, code_.number_of(*copy.address()), position, total_weight});
  result.assign(code_, copy);
}

Place CodeGenerator::replayed_element(const OpenDraw& open, const Expr& expression,
                                      const Sequence& domain, const Value& index) {
  if (expression.operands[0].as<expr::Interval>() != nullptr) {
    const Value first = domain.at(code_.integer(0)).read(code_);
    const Value drawn = domain.at(index).read(code_);
    return Place::of(*expression.type, settle_scalar(open, drawn, first, domain.count));
  }
  constexpr Word most_sampled = 64;
  Place result = Place::fresh(code_, *expression.type);
  result.assign(code_, domain.at(index));
  when_reported(open, [&] {
    const Value one = code_.integer(1);
    const Value last = code_.compute(Op::subtract, domain.count, one);
    const auto parts_of = [&](const Value& size) {
      return code_.compute(Op::add, code_.compute(Op::quotient, last, size), one);
    };
    const Value is_sample =
        code_.compute(Op::equal, open.report, code_.integer(static_cast<Word>(DrawReport::sample)));
    const Value stride = code_.select(is_sample, parts_of(code_.integer(most_sampled)), one);
    code_.for_each_below(parts_of(stride), [&](const Value& step, const LoopLabels&) {
      const Value position = code_.compute(Op::multiply, step, stride);
      offer(open, domain.at(position), position, code_.real(1));
    });
    settle_element(open, result, index, code_.compute(Op::to_real, domain.count));
  });
  return result.snapshot(code_);
}

}  // namespace sosie::engine
