// Lowering of random draws, with common random numbers. Each draw site on each call path has a
// stream of its own, keyed by names. So a change in one part of a model leaves the draws of the
// other parts as they are.

#include "engine/lower/code_generator.hpp"
#include "engine/runtime/normal_draws.hpp"
#include "engine/runtime/services.hpp"
#include "engine/runtime/team_runtime.hpp"
#include "support/random.hpp"

namespace sosie::engine {

std::uint64_t CodeGenerator::stream_key(const std::string& label) const {
  return random::derive(call_path_, random::key_of(label));
}

// Each site is written once for each call path, so every key is new.
Address CodeGenerator::stream(const std::string& label) {
  if (only_stream) {
    return *only_stream;
  }
  const std::uint64_t key = stream_key(label);
  if (!system_) {
    return {frame_.layout.streams.emplace_back(StreamCell{code_.allocate(1), key}).cell};
  }
  std::vector<std::uint64_t>& keys = frame_.layout.stream_keys[*system_];
  keys.push_back(key);
  return {std::ssize(keys) - 1, streams_};
}

Place CodeGenerator::draw(const Expr& expression, const expr::Draw& draw) {
  using Form = ChancePoint::Form;
  const Span& span = expression.span;
  if (draw.distribution == expr::Distribution::element) {
    const Sequence domain = sequence(expression.operands[0], {});
    code_.require(code_.compute(Op::greater, domain.count, code_.integer(0)),
                  {span, "there is nothing to draw from: the range or collection is empty"});
    const bool is_range = expression.operands[0].as<expr::Interval>() != nullptr;
    const OpenDraw open =
        open_draw(is_range ? Form::integer : Form::element, expression, draw.label);
    const Value index = code_.draw(Opcode::draw_below, open.stream, domain.count);
    return frame_.layout.can_replay ? replayed_element(open, expression, domain, index)
                                    : domain.at(index).snapshot(code_);
  }
  if (draw.distribution == expr::Distribution::chance) {
    const Value probability = scalar(expression.operands[0]);
    code_.require(code_.is_within(probability, {0, 1}),
                  {span, "a chance must lie between 0 and 1, but is {0}", FaultSite::Shown::real},
                  probability);
    const OpenDraw open = open_draw(Form::chance, expression, draw.label);
    const Value point = code_.draw(Opcode::draw_unit, open.stream);
    const Value drawn = code_.compute(Op::less, point, probability);
    return Place::of(*expression.type, settle_scalar(open, drawn, probability));
  }
  const bool is_rare = draw.distribution > expr::Distribution::element;
  return Place::of(*expression.type,
                   is_rare ? rare_draw(expression, draw) : continuous_draw(expression, draw));
}

Value CodeGenerator::rare_draw(const Expr& expression, const expr::Draw& draw) {
  const Address parameters{code_.allocate(3)};
  Cell count = 0;
  for (const Expr& operand : expression.operands) {
    code_.store(parameters.plus(count++), scalar(operand));
  }
  const Value is_drawn = code_.ask(
      services::draw_rare, {code_.integer(static_cast<Word>(draw.distribution)),
                            code_.number_of(stream(draw.label)), code_.number_of(parameters)});
  code_.require(is_drawn, {expression.span, "this distribution cannot have these parameters"});
  return code_.load(parameters, {}, true);
}

Value CodeGenerator::standard_normal(const Address& batch) {
  // More cells for the streams of all constituents would not stay in the processor's cache.
  constexpr Cell most_cells_with_batches = 1 << 15;
  if (!system_ || is_initialising || frame_.layout.can_replay ||
      (batch.offset + normal_batch::cells) * frame_.constituents > most_cells_with_batches) {
    return code_.draw(Opcode::draw_normal, batch);
  }
  std::vector<std::uint64_t>& keys = frame_.layout.stream_keys[*system_];
  keys.insert(keys.end(), normal_batch::cells - 1, no_stream_key);

  const Address counter = batch.plus(normal_batch::left);
  const Range sizes{0, normal_batch::size};
  const Local left = code_.local(code_.load(counter, sizes));
  code_.when(code_.compute(Op::equal, code_.get(left, sizes), code_.integer(0)), [&] {
    code_.service(services::draw_normals, {code_.number_of(batch)});
    code_.set(left, code_.integer(normal_batch::size));
  });
  const Value next = code_.get(left, sizes);
  code_.store(counter, code_.compute(Op::subtract, next, code_.integer(1)));
  return code_.load(code_.element(counter, next, 1), {}, true);
}

Value CodeGenerator::continuous_draw(const Expr& expression, const expr::Draw& draw) {
  using Form = ChancePoint::Form;
  const Span& span = expression.span;
  const Value first = scalar(expression.operands[0]);
  if (draw.distribution == expr::Distribution::exponential) {
    code_.require(code_.compute(Op::greater, first, code_.real(0)),
                  {span, "a rate must be positive, but is {0}", FaultSite::Shown::real}, first);
    const OpenDraw open = open_draw(Form::exponential, expression, draw.label);
    const Value point = code_.draw(Opcode::draw_exponential, open.stream);
    return settle_scalar(open, checked(Op::checked_divide, point, first, span), first);
  }
  const Value second = scalar(expression.operands[1]);
  const bool is_normal = draw.distribution == expr::Distribution::normal;
  const Value scale = is_normal ? second : checked(Op::subtract, second, first, span);
  code_.require(code_.compute(Op::greater_equal, scale, code_.real(0)),
                {span,
                 is_normal ? "a standard deviation cannot be negative, but is {1}"
                           : "the lower end, {0}, is above the upper end, {1}",
                 FaultSite::Shown::real},
                first, second);
  const OpenDraw open = open_draw(is_normal ? Form::normal : Form::uniform, expression, draw.label);
  const Value point =
      is_normal ? standard_normal(open.stream) : code_.draw(Opcode::draw_unit, open.stream);
  const Value drawn = checked(Op::add, first, code_.compute(Op::multiply, scale, point), span);
  return settle_scalar(open, drawn, first, second);
}

}  // namespace sosie::engine
