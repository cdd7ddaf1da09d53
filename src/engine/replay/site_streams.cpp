// Common random numbers for each decision, not only for each stream. An override may make a stream
// be used more or less often, which would shift all its later draws. So the original run is
// recorded as the state of the stream before each decision, and a replay sets that state again when
// it comes to the same site. A site that the original lacks is seeded from its own name.

#include "engine/replay/site_streams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::engine {
namespace {

constexpr std::int64_t most_recorded_decisions = 50'000'000;

auto by_stream(const ChanceSite& site) {
  return std::tuple(site.stream, site.tick, site.rank, site.kind);
}

}  // namespace

void SiteStreams::begin(Mode mode, StreamRecord& record, std::uint64_t run_key,
                        std::span<const Override> overrides) {
  mode_ = mode;
  record_ = &record;
  fresh_key_ = random::derive(run_key, random::key_of("new site"));
  ++runs_;
  sorted_.clear();
  for (const Override& change : overrides) {
    sorted_.emplace_back(change.site, sorted_.size());
  }
  std::ranges::sort(sorted_, {},
                    [](const auto& each) { return std::pair(by_stream(each.first), each.second); });
}

SiteStreams::Cursor& SiteStreams::cursor_of(std::uint64_t key) {
  Cursor& cursor = cursors_[key];
  if (cursor.run != runs_) {
    const auto first = std::ranges::lower_bound(sorted_, key, {},
                                                [](const auto& each) { return each.first.stream; });
    cursor = {.run = runs_,
              .entries = mode_ == Mode::ordinary ? nullptr : &record_->streams[key],
              .next_override = static_cast<std::size_t>(first - sorted_.begin())};
  }
  return cursor;
}

SiteStreams::Decision SiteStreams::open(ChanceKind kind, std::uint64_t key, std::int64_t tick,
                                        random::Stream& stream) {
  Cursor& cursor = cursor_of(key);
  if (cursor.tick != tick) {
    cursor.tick = tick;
    cursor.rank = 0;
  }
  const ChanceSite site{tick, kind, key, cursor.rank++};
  if (mode_ == Mode::following) {
    stream = recorded_state(cursor, site);
    return {site, override_at(cursor, site)};
  }
  if (mode_ == Mode::recording) {
    record(cursor, stream);
  }
  return {site};
}

void SiteStreams::record(Cursor& cursor, random::Stream state) {
  // A longer recording of the same run repeats the entries of the shorter one.
  if (cursor.next_entry++ < cursor.entries->size()) {
    return;
  }
  if (++record_->entries > most_recorded_decisions) {
    throw InputError(fmt::format("this run is too long to replay: it makes more than {} draws",
                                 with_commas(most_recorded_decisions)));
  }
  cursor.entries->push_back({cursor.tick, state});
}

random::Stream SiteStreams::recorded_state(Cursor& cursor, const ChanceSite& site) {
  if (site.tick > record_->last_tick) {
    record_->extend(site.tick);
  }
  const std::vector<StreamRecord::Entry>& entries = *cursor.entries;
  std::size_t& next = cursor.next_entry;
  while (next < entries.size() && entries[next].tick < site.tick) {
    ++next;
  }
  if (next < entries.size() && entries[next].tick == site.tick) {
    return entries[next++].state;
  }
  const std::uint64_t of_stream = random::derive(fresh_key_, site.stream);
  return random::derive(random::derive(of_stream, static_cast<std::uint64_t>(site.tick)),
                        static_cast<std::uint64_t>(site.rank));
}

std::optional<std::size_t> SiteStreams::override_at(Cursor& cursor, const ChanceSite& site) const {
  std::size_t& next = cursor.next_override;
  while (next < sorted_.size() && by_stream(sorted_[next].first) < by_stream(site)) {
    ++next;
  }
  if (next < sorted_.size() && sorted_[next].first == site) {
    return sorted_[next].second;
  }
  return std::nullopt;
}

}  // namespace sosie::engine
