#pragma once

#include "runs/simulator.hpp"
#include "subjects/program/protocol/answer.hpp"
#include "subjects/program/protocol/pool.hpp"
#include "subjects/program/protocol/request.hpp"
#include "support/diagnostic.hpp"

namespace sosie::external {

/// Gets the states of runs from one process of a pool, for one thread.
class Conversation final : public engine::StateStream {
 public:
  /// All arguments must outlive it.
  Conversation(const Binding& program, const EntityTable& entity_table,
               const std::vector<engine::Slot>& slots, const Request& request,
               const std::atomic<bool>& stop);
  ~Conversation() override;

  void begin(std::int64_t run, const Team& team, std::int64_t last_tick) override;
  Step next() noexcept override;
  [[nodiscard]] const std::vector<Word>& values() const override { return values_; }
  /// Reads the states that were asked for and not needed.
  RunEnd finish() override;
  [[nodiscard]] const std::optional<Diagnostic>& failure() const override { return failure_; }

 private:
  template <typename Work>
  void guarded(const Work& work);
  void open(const Team& team);
  std::int64_t ask_more();
  std::string receive_line();
  void fetch();
  void fail(const std::string& cause);

  Pool& pool_;
  std::uint64_t seed_of_job_;
  const std::atomic<bool>& stop_;
  RequestWriter writer_;
  AnswerReader reader_;
  /// Null after a run that did not complete, whose process may be anywhere in its answer.
  std::unique_ptr<Child> process_;

  std::int64_t seed_ = 0;
  std::int64_t last_tick_ = 0;
  std::int64_t asked_ = 0;
  std::int64_t received_ = 0;
  bool has_ended_ = false;
  std::vector<Word> values_;
  /// A goal must know whether a state is the last, so the next state is read ahead.
  std::vector<Word> ahead_;
  bool has_ahead_ = false;
  RunEnd end_ = RunEnd::complete;
  std::optional<Diagnostic> failure_;
};

}  // namespace sosie::external
