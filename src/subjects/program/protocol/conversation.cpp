// States are asked for in portions that grow with the run, so a long run costs few round trips and
// a quarter more states than its goals need, at most. The portions depend on the tick alone, and
// all that was asked for is read. So whether a run fails does not depend on any timing.

#include "subjects/program/protocol/conversation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::external {
namespace {

constexpr std::int64_t smallest_portion = 2;
constexpr std::int64_t largest_portion = 100;
constexpr const char* empty_run = "the program has ended a run that has no state";

}  // namespace

std::unique_ptr<engine::StateStream> Binding::open(const EntityTable& entity_table,
                                                   const std::vector<engine::Slot>& slots,
                                                   const Request& request,
                                                   const std::atomic<bool>& stop) const {
  return std::make_unique<Conversation>(*this, entity_table, slots, request, stop);
}

Conversation::Conversation(const Binding& program, const EntityTable& entity_table,
                           const std::vector<engine::Slot>& slots, const Request& request,
                           const std::atomic<bool>& stop)
    : pool_(*program.pool),
      seed_of_job_(request.seed),
      stop_(stop),
      writer_(entity_table, request.setup, program.parameters),
      reader_(slots),
      values_(slots.size()),
      ahead_(slots.size()) {}

Conversation::~Conversation() {
  if (process_ && (has_ended_ || received_ == asked_)) {
    pool_.give_back(std::move(process_));
  }
}

template <typename Work>
void Conversation::guarded(const Work& work) {
  try {
    work();
  } catch (const ChildFailure& trouble) {
    fail(trouble.cause());
  } catch (const Interrupted&) {
    end_ = RunEnd::abandoned;
    process_.reset();
  }
}

void Conversation::fail(const std::string& cause) {
  const std::string moment =
      received_ == 0 ? "before its first state" : fmt::format("after tick {}", received_ - 1);
  failure_ = error_at(
      pool_.launch().command.span, fmt::format("{} ({}, with the seed {})", cause, moment, seed_),
      process_->exit_code() == 0 ? R"(a run that is over needs the line {"end": true})" : "");
  if (const std::string note = note_on_messages(*process_, "standard error"); !note.empty()) {
    failure_->notes.emplace_back(note);
  }
  end_ = RunEnd::failed;
  process_.reset();
}

std::int64_t Conversation::ask_more() {
  const std::int64_t usual = std::clamp(asked_ / 4, smallest_portion, largest_portion);
  const std::int64_t portion = std::clamp<std::int64_t>(last_tick_ + 1 - asked_, 1, usual);
  asked_ += portion;
  return portion;
}

std::string Conversation::receive_line() {
  const double patience = pool_.launch().patience;
  const Child::Clock::time_point deadline = Child::deadline_in(patience);
  do {
    if (std::optional<std::string> line = process_->read_line(deadline);
        line && !trim(*line).empty()) {
      return std::move(*line);
    }
  } while (Child::Clock::now() < deadline);
  if (has_ended_) {
    throw ChildFailure(empty_run);
  }
  throw ChildFailure(fmt::format(
      "the program has written no line for {:g} s: it hangs, does not flush its output, or needs "
      "more `patience`",
      patience));
}

void Conversation::fetch() {
  if (received_ == asked_) {
    process_->write_line(RequestWriter::continuation(ask_more()),
                         Child::deadline_in(pool_.launch().patience));
  }
  has_ahead_ = reader_.read(receive_line(), received_, ahead_);
  has_ended_ = !has_ahead_;
  received_ += has_ahead_ ? 1 : 0;
}

void Conversation::open(const Team& team) {
  asked_ = received_ = 0;
  has_ended_ = false;
  process_->forget_messages();
  process_->write_line(writer_.opening(seed_, team, ask_more()),
                       Child::deadline_in(pool_.launch().patience));
  fetch();
  // Up to two ends of the previous run may still come: one that the program wrote unasked after its
  // last state, and one in answer to the next request.
  for (int stale_ends = 0; has_ended_; ++stale_ends) {
    if (stale_ends == 2) {
      throw ChildFailure(empty_run);
    }
    fetch();
  }
}

void Conversation::begin(std::int64_t run, const Team& team, std::int64_t last_tick) {
  seed_ = seed_of_run(seed_of_job_, run);
  last_tick_ = last_tick;
  has_ahead_ = false;
  end_ = RunEnd::complete;
  failure_.reset();
  reader_.set_team(team);
  guarded([&] {
    process_ = process_ ? std::move(process_) : pool_.take(stop_);
    try {
      open(team);
    } catch (const ChildFailure&) {
      // A simulator that cannot be reset may make one run and leave.
      if (process_->exit_code() != 0) {
        throw;
      }
      process_ = pool_.start(stop_);
      open(team);
    }
  });
}

Conversation::Step Conversation::next() noexcept {
  const auto look_ahead = [&] {
    if (end_ != RunEnd::complete || has_ended_ || has_ahead_) {
      return;
    }
    // The caller may be native code, through which no exception can unwind.
    try {
      guarded([&] { fetch(); });
    } catch (const std::exception& error) {
      fail(fmt::format("the program's answer could not be read: {}", error.what()));
    }
  };
  look_ahead();
  if (!std::exchange(has_ahead_, false)) {
    return has_ended_ && end_ == RunEnd::complete ? Step::last_state : Step::none;
  }
  std::swap(values_, ahead_);
  if (received_ <= last_tick_) {
    look_ahead();
  }
  return has_ended_ ? Step::last_state : Step::state;
}

RunEnd Conversation::finish() {
  while (end_ == RunEnd::complete && !has_ended_ && received_ < asked_) {
    guarded([&] { fetch(); });
  }
  return end_;
}

}  // namespace sosie::external
