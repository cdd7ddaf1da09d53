// Overrides of draws and orders. The program makes each decision just as an ordinary run does, and
// only then is asked to take another value. So a replay without overrides has the same bits, and an
// overridden decision uses up the same random numbers.

#include "engine/replay/decisions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/replay/alternatives.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::engine {
namespace {

constexpr std::int64_t most_logged_events = 4'000'000;

}  // namespace

Decisions::Decisions(const EntityTable& entity_table, const Layout& layout, Word* memory)
    : entity_table_(entity_table),
      layout_(layout),
      memory_(memory),
      open_draws_(layout.chance_points.size()),
      messages_(entity_table.model().sos()) {
  for (std::size_t number = 0; number < entity_table.constituents().size(); ++number) {
    name_keys_.push_back(random::key_of(entity_table.constituent_name(number)));
  }
  for (const Message& message : entity_table.model().sos().messages) {
    loss_keys_.push_back(random::key_of("loss " + message.type->name));
  }
}

void Decisions::begin(SiteStreams::Mode mode, StreamRecord& record, std::uint64_t run_key,
                      std::span<const Override> overrides, ReplayLogs logs, Replay& replay) {
  streams_.begin(mode, record, run_key, overrides);
  messages_.clear();
  overrides_ = overrides;
  logs_ = logs;
  replay_ = &replay;
}

bool Decisions::names_sites() const {
  return streams_.mode() != SiteStreams::Mode::ordinary || logs_.has_events || logs_.has_messages;
}

const ChanceValue* Decisions::wanted_by(const SiteStreams::Decision& decision) const {
  return decision.override_index ? &overrides_[*decision.override_index].value : nullptr;
}

void Decisions::mark_used(const SiteStreams::Decision& decision) {
  replay_->is_used[decision.override_index.value()] = true;
}

void Decisions::log(ChanceEvent event) {
  if (event.alternatives.empty()) {
    return;
  }
  if (std::ssize(replay_->events) >= most_logged_events) {
    throw InputError(
        fmt::format("this run is too long to list its draws: it has made {} by tick {}",
                    with_commas(most_logged_events), with_commas(tick())));
  }
  replay_->events.push_back(std::move(event));
}

void Decisions::log_draw(std::size_t point, ChanceEvent event) {
  if (const Cell actor = memory_[cells::actor]; actor != 0) {
    event.constituent = number_at(actor);
  }
  const ChancePoint& place = layout_.chance_points[point];
  event.span = place.span;
  event.is_uniform =
      place.form == ChancePoint::Form::integer || place.form == ChancePoint::Form::element;
  log(std::move(event));
}

DrawReport Decisions::open_draw(std::size_t point, random::Stream& stream) {
  if (!names_sites()) {
    return DrawReport::nothing;
  }
  const Cell actor = memory_[cells::actor];
  const std::uint64_t own_key = layout_.chance_points[point].key;
  const std::uint64_t key =
      actor == 0 ? own_key : random::derive(name_keys_[number_at(actor)], own_key);
  const SiteStreams::Decision decision = streams_.open(ChanceKind::draw, key, tick(), stream);
  if (!decision.override_index && !logs_.has_events) {
    return DrawReport::nothing;
  }
  open_draws_[point].decision = decision;
  open_draws_[point].candidates.clear();
  return decision.override_index ? DrawReport::complete : DrawReport::sample;
}

void Decisions::settle_scalar(std::size_t point, Word* value, Word first, Word second) {
  const SiteStreams::Decision& decision = open_draws_[point].decision;
  const ScalarDistribution distribution{layout_.chance_points[point].form, first, second};
  const ChanceValue* const wanted = wanted_by(decision);
  if (wanted != nullptr && wanted->size() == 1 && distribution.leaves_open(wanted->front())) {
    *value = wanted->front();
    mark_used(decision);
  }
  if (logs_.has_events && distribution.leaves_open(*value)) {
    log_draw(point, {decision.site,
                     {*value},
                     distribution.probability_of(*value),
                     distribution.alternatives_to(*value)});
  }
}

Candidates::Candidate Decisions::candidate(std::size_t point, const Word* element, Word position,
                                           double weight) const {
  const Type& type = *layout_.chance_points[point].type;
  return {position, weight, {element, element + type.cells}, detached(type, element, memory_)};
}

void Decisions::offer(std::size_t point, const Word* element, Word position, double weight) {
  open_draws_[point].candidates.add(candidate(point, element, position, weight));
}

void Decisions::settle_element(std::size_t point, Word* element, Word position,
                               double total_weight) {
  const auto& [decision, candidates] = open_draws_[point];
  const Type& type = *layout_.chance_points[point].type;
  Candidates::Candidate chosen = candidate(point, element, position, 0);
  if (const ChanceValue* const wanted = wanted_by(decision)) {
    if (const Candidates::Candidate* const found = candidates.find(type, *wanted)) {
      chosen = *found;
      std::ranges::copy(chosen.cells, element);
      mark_used(decision);
    }
  }
  if (logs_.has_events) {
    // A sample of a large domain, whose weights are all 1, may lack the chosen element.
    const double weight = candidates.weight_of(chosen);
    log_draw(point, {decision.site, Candidates::value_of(type, chosen),
                     std::min((weight > 0 ? weight : 1) / total_weight, 1.0),
                     candidates.alternatives_to(type, chosen)});
  }
}

// Those who are named share out their places anew, and all others keep theirs. So an order that was
// found in a slice, where fewer act, means the same in the whole model.
bool Decisions::reorder(std::span<Word> turns, const ChanceValue& wanted) const {
  std::unordered_map<Word, std::size_t> wanted_places;
  for (const Word number : wanted) {
    wanted_places.emplace(number, wanted_places.size());
  }
  const auto is_named = [&](Cell turn) {
    return wanted_places.contains(memory_[turn + block::number]);
  };
  std::vector<Word> named;
  std::ranges::copy_if(turns, std::back_inserter(named), is_named);
  std::ranges::sort(named, {},
                    [&](Cell turn) { return wanted_places.at(memory_[turn + block::number]); });
  auto next = named.begin();
  for (Word& turn : turns) {
    if (is_named(turn)) {
      turn = *next++;
    }
  }
  return named.size() > 1;
}

void Decisions::settle_order(Word* turns) {
  if (!names_sites()) {
    return;
  }
  std::size_t count = 0;
  while (turns[count] != 0) {
    ++count;
  }
  // An order depends on the tick alone, and on no earlier draw.
  random::Stream unused = 0;
  constexpr std::uint64_t key = random::key_of("order");
  const SiteStreams::Decision decision = streams_.open(ChanceKind::order, key, tick(), unused);
  const ChanceValue* const wanted = wanted_by(decision);
  if (wanted != nullptr && reorder({turns, count}, *wanted)) {
    mark_used(decision);
  }
  if (!logs_.has_events) {
    return;
  }
  ChanceEvent event{.site = decision.site, .value = {}, .is_uniform = true};
  for (const Cell turn : std::span(turns, count)) {
    event.value.push_back(memory_[turn + block::number]);
    event.probability /= static_cast<double>(event.value.size());
  }
  event.alternatives = other_orders(event.value);
  log(std::move(event));
}

}  // namespace sosie::engine
