#include "subjects/model/simulate_messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "model/value_text.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using MessageFate = MessageEvent::Fate;

const std::map<std::string, std::set<MessageFate>>& fates_by_name() {
  static const std::map<std::string, std::set<MessageFate>> fates = {
      {"lost", {MessageFate::lost}},
      {"undelivered", {MessageFate::undelivered}},
      {"delivered", {MessageFate::read, MessageFate::unread}},
      {"read", {MessageFate::read}},
      {"unread", {MessageFate::unread}},
      {"under_way", {MessageFate::under_way}}};
  return fates;
}

std::string name_of_fate(MessageFate fate) {
  return std::ranges::find_if(fates_by_name(),
                              [&](const auto& named) { return named.second == std::set{fate}; })
      ->first;
}

void count_fate(MessageFate fate, MessageCounts& counts) {
  ++counts.listed;
  counts.lost += fate == MessageFate::lost ? 1 : 0;
  counts.undelivered += fate == MessageFate::undelivered ? 1 : 0;
  counts.read += fate == MessageFate::read ? 1 : 0;
  counts.unread += fate == MessageFate::unread ? 1 : 0;
  counts.under_way += fate == MessageFate::under_way ? 1 : 0;
}

}  // namespace

MessageLister::MessageLister(const EntityTable& entity_table, const Source& model,
                             const std::vector<std::string>& only)
    : entity_table_(entity_table), lines_(model) {
  for (const std::string& item : only) {
    if (!item.empty()) {
      select(item);
    }
  }
}

void MessageLister::select(const std::string& item) {
  const SystemOfSystems& sos = entity_table_.model().sos();
  std::vector<std::string> known;
  for (const Message& message : sos.messages) {
    if (message.type->name == item) {
      types_.insert(known.size());
      return;
    }
    known.push_back(message.type->name);
  }
  if (select_ticks(item)) {
    return;
  }
  if (!consists_of(item, "_") ||
      std::ranges::find(sos.groups, item, &Group::name) != sos.groups.end()) {
    select_entity(item);
    return;
  }
  if (const auto fate = fates_by_name().find(item); fate != fates_by_name().end()) {
    fates_.insert(fate->second.begin(), fate->second.end());
    return;
  }
  std::ranges::transform(sos.groups, std::back_inserter(known), &Group::name);
  for (const auto& named : fates_by_name()) {
    known.push_back(named.first);
  }
  const std::string hint = suggest(item, known);
  throw InputError(fmt::format("--only: `{}` is no type of message, constituent or fate", item),
                   hint.empty() ? "it takes ticks as in 40..60, and " + join(known, ", ") : hint);
}

bool MessageLister::select_ticks(const std::string& item) {
  if (std::isdigit(static_cast<unsigned char>(item.front())) == 0) {
    return false;
  }
  const std::size_t dots = item.find("..");
  const std::int64_t first = parse_integer(item.substr(0, dots)).value_or(-1);
  const std::int64_t end = dots == std::string::npos
                               ? std::min(first, limits::count) + 1
                               : parse_integer(item.substr(dots + 2)).value_or(-1);
  if (first < 0 || end <= first) {
    throw InputError(fmt::format("--only: `{}` is no tick or range of ticks", item),
                     "40..60 stands for the ticks from 40 up to, not including, 60");
  }
  ticks_.emplace_back(first, end);
  return true;
}

void MessageLister::select_entity(const std::string& item) {
  const Team named = parse_team(entity_table_, {item});
  if (named.links.empty()) {
    constituents_.insert(named.constituents.begin(), named.constituents.end());
  }
  links_.insert(named.links.begin(), named.links.end());
}

bool MessageLister::is_selected(const MessageEvent& message) const {
  const bool has_entity = (constituents_.empty() && links_.empty()) ||
                          constituents_.contains(message.sender) ||
                          constituents_.contains(message.receiver) || links_.contains(message.link);
  const bool has_tick = ticks_.empty() || std::ranges::any_of(ticks_, [&](const auto& range) {
                          return message.sent >= range.first && message.sent < range.second;
                        });
  return has_entity && has_tick && (types_.empty() || types_.contains(message.message)) &&
         (fates_.empty() || fates_.contains(message.fate));
}

MessageRow MessageLister::row_of(const MessageEvent& message) const {
  constexpr int digits_for_the_eye = 7;
  const Type& type = *entity_table_.model().sos().messages[message.message].type;
  MessageRow row{
      .sent = message.sent,
      .from = entity_table_.constituent_name(message.sender),
      .to = entity_table_.constituent_name(message.receiver),
      .type = type.name,
      .brief = format_message(entity_table_, message.message, message.content, digits_for_the_eye),
      .fate = name_of_fate(message.fate),
      .due = message.due,
      .read = message.read,
      .line = lines_.line_at(message.span.begin)};
  // The last field is the sender.
  for (const Field& field : std::span(type.fields).first(type.fields.size() - 1)) {
    const std::span cells =
        std::span(message.content).subspan(static_cast<std::size_t>(field.offset));
    row.fields.push_back({field.name, format_cells(entity_table_, *field.type, cells),
                          !field.type->is_number() && !field.type->is(TypeKind::boolean)});
  }
  return row;
}

MessageCounts MessageLister::list(std::span<const MessageEvent> messages, TraceSink& sink) const {
  MessageCounts counts{.sent = std::ssize(messages)};
  for (const MessageEvent& message : messages) {
    if (is_selected(message)) {
      count_fate(message.fate, counts);
      sink.message(row_of(message));
    }
  }
  return counts;
}

}  // namespace sosie::subjects
