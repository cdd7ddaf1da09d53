#pragma once

#include <algorithm>

#include "engine/simulated_model.hpp"
#include "runs/replay.hpp"
#include "subjects/model/sliced_model.hpp"

namespace sosie::test {

using WordRows = std::vector<std::vector<Word>>;

/// A model that has been read, with replayers that keep the rows of their last run.
class ReplayedModel {
 public:
  explicit ReplayedModel(const std::string& text, const Questions& questions = {})
      : file_("model.sos", text), model_(options_, inputs_, {}) {
    for (const std::string& goal : questions.goals) {
      observation_.goals.push_back(model_.property(goal));
    }
    observation_.reports_rows = !questions.watches.empty();
    if (observation_.reports_rows) {
      for (const Watch& watch : subjects::read_watches(model_, questions.watches)) {
        observation_.watches.push_back(watch.value);
      }
    }
    observation_.until = questions.until;
    request_.rows = [this](double /*time*/, std::span<const Word> values) {
      rows_.emplace_back(values.begin(), values.end());
    };
  }

  std::unique_ptr<Worker> worker() {
    return engine_of(model_.entity_table(), false, engine::Executor::interpret)
        .start(request_, never_set);
  }

  std::unique_ptr<Replayer> whole(engine::Executor executor = engine::Executor::interpret) {
    return engine_of(model_.entity_table(), true, executor).open_replayer(request_, never_set);
  }

  std::unique_ptr<Replayer> slice() {
    slice_.emplace(model_, observation_.goals, request_.setup);
    return engine_of(slice_->entity_table(), true, engine::Executor::interpret)
        .open_replayer(request_, never_set);
  }

  /// The rows since this was last called.
  WordRows take_rows() { return std::exchange(rows_, {}); }
  [[nodiscard]] const EntityTable& entity_table() const { return model_.entity_table(); }

 private:
  engine::Engine& engine_of(const EntityTable& entity_table, bool can_replay,
                            engine::Executor executor) {
    observation_.can_replay = can_replay;
    return *engines_.emplace_back(
        std::make_unique<engine::Engine>(entity_table, observation_, executor));
  }

  TempFile file_;
  subjects::ModelOptions options_{.path = file_.path()};
  subjects::Inputs inputs_{options_};
  subjects::LoadedModel model_;
  std::optional<subjects::SlicedModel> slice_;
  engine::Observation observation_;
  Request request_;
  WordRows rows_;
  std::vector<std::unique_ptr<engine::Engine>> engines_;
};

constexpr ReplayLogs all_logs{.has_events = true, .has_messages = true};

/// It is null if the replay has no event at the site.
inline const ChanceEvent* event_at(const Replay& replay, const ChanceSite& site) {
  const auto found = std::ranges::find(replay.events, site, &ChanceEvent::site);
  return found == replay.events.end() ? nullptr : &*found;
}

}  // namespace sosie::test
