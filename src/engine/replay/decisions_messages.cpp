// Messages in a replay. The loss of each is decided here, from its channel's own stream. What is
// not lost then takes the ordinary way, over a copy of the channel that loses nothing.

#include <algorithm>

#include "engine/replay/alternatives.hpp"
#include "engine/replay/decisions.hpp"

namespace sosie::engine {
namespace {

double loss_of(const Channel& channel) {
  return static_cast<double>(channel.loss) * 0x1p-53;
}

}  // namespace

TeamRuntime::Delivery Decisions::send(TeamRuntime& team, std::size_t point, const Word* content,
                                      std::size_t kind, Cell receiver) {
  using Delivery = TeamRuntime::Delivery;
  const Cell sender = memory_[cells::actor];
  if (!names_sites()) {
    return receiver == 0 ? team.broadcast(sender, content, kind)
                         : team.send(sender, content, kind, receiver);
  }
  const ChancePoint& place = layout_.chance_points[point];
  const auto system = static_cast<std::size_t>(memory_[sender + block::system]);
  MessageEvent message{.sent = tick(),
                       .sender = number_at(sender),
                       .message = layout_.sent_messages[system][kind],
                       .span = place.span};
  if (logs_.has_messages) {
    message.content = detached(*place.type, content, memory_);
  }

  const std::span all_routes = team.routes_of(message.sender);
  const std::span routes = receiver == 0
                               ? all_routes
                               : std::span(std::ranges::equal_range(all_routes, number_at(receiver),
                                                                    {}, &EntityTable::Route::to));
  for (const EntityTable::Route& route : routes) {
    message.receiver = route.to;
    message.link = route.link;
    Channel& channel = team.channel_of(message.sender, route, kind);
    if (carry(team, channel, content, team.is_open(route), message) == Delivery::overflow) {
      return Delivery::overflow;
    }
  }
  if (receiver == 0 || !routes.empty()) {
    return Delivery::fine;
  }

  // The receiver or the link is not in the team, or the model lacks the link.
  message.receiver = number_at(receiver);
  const auto link = entity_table_.link_between(message.sender, message.receiver);
  if (link && logs_.has_messages) {
    message.link = *link;
    message.due = tick() + team.initial_delay_of(*link);
    message.fate = MessageEvent::Fate::undelivered;
    messages_.note_sent(std::move(message));
  }
  return link ? Delivery::fine : Delivery::no_such_link;
}

TeamRuntime::Delivery Decisions::carry(TeamRuntime& team, Channel& channel, const Word* content,
                                       bool is_reachable, MessageEvent& message) {
  using Fate = MessageEvent::Fate;
  message.loss.reset();
  const bool is_dropped =
      channel.mailbox->is_open && channel.loss != 0 && is_lost(channel, message);
  if (logs_.has_messages) {
    const auto [group, index] = entity_table_.constituents()[message.receiver];
    const bool gets_mail = is_reachable && !entity_table_.model().groups()[group].is_idle(index);
    // The last turn of a receiver that is out may lie far back.
    message.due = std::max(*channel.clock + channel.delay, tick());
    message.fate = gets_mail ? Fate::under_way : Fate::undelivered;
    // No loss is drawn for a type that the receiver never reads, but a certain loss needs no draw.
    const bool is_surely_lost = gets_mail && loss_of(channel) >= 1;
    message.fate = is_dropped || is_surely_lost ? Fate::lost : message.fate;
    messages_.note_sent(message);
  }
  if (is_dropped) {
    return TeamRuntime::Delivery::fine;
  }
  Channel lossless = channel;
  lossless.loss = 0;
  return team.carry(lossless, content);
}

bool Decisions::is_lost(Channel& channel, MessageEvent& message) {
  const std::uint64_t key =
      random::derive(random::derive(name_keys_[message.sender], loss_keys_[message.message]),
                     name_keys_[message.receiver]);
  const SiteStreams::Decision decision =
      streams_.open(ChanceKind::loss, key, tick(), channel.stream);
  Word lost = channel.draws_loss() ? 1 : 0;
  const double loss = loss_of(channel);
  const ScalarDistribution distribution{ChancePoint::Form::chance, to_word(loss)};
  if (loss >= 1) {
    return true;
  }
  message.loss = decision.site;
  const ChanceValue* const wanted = wanted_by(decision);
  if (wanted != nullptr && wanted->size() == 1 && distribution.leaves_open(wanted->front())) {
    lost = wanted->front();
    mark_used(decision);
  }
  if (logs_.has_events) {
    log({.site = decision.site,
         .value = {lost},
         .probability = distribution.probability_of(lost),
         .alternatives = distribution.alternatives_to(lost),
         .link = message.link,
         .span = message.span});
  }
  return lost != 0;
}

void Decisions::note_read(std::size_t message) {
  if (logs_.has_messages) {
    messages_.note_read(number_at(memory_[cells::actor]), message, tick());
  }
}

void Decisions::note_absence(Cell constituent) {
  if (logs_.has_messages) {
    messages_.note_absence(number_at(constituent), tick());
  }
}

}  // namespace sosie::engine
