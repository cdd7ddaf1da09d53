#include "subjects/model/explain_causes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <tuple>

#include "runs/parallel.hpp"
#include "subjects/model/explain_comparison.hpp"
#include "subjects/model/override_file.hpp"
#include "support/error.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

/// A search makes at least about so many replays, which tells the engine whether to compile.
constexpr std::int64_t expected_replays = 1000;
constexpr std::size_t runs_per_thread_in_round = 32;

std::string on_one_line(std::string_view code) {
  if (code.ends_with(';')) {
    code.remove_suffix(1);
  }
  std::istringstream stream{std::string(code)};
  return join({std::istream_iterator<std::string>(stream), {}}, " ");
}

NamedCause named_cause(const explanation::Cause& cause, const EntityTable& entity_table,
                       const Replayer& whole) {
  const ChanceEvent& event = cause.event;
  const bool has_place = event.span.source != nullptr;
  NamedCause named{.tick = event.site.tick,
                   .kind = event.site.kind,
                   .entity = entity_of(entity_table, event),
                   .line = has_place ? std::optional(position_of(event.span).line) : std::nullopt,
                   .code = has_place ? on_one_line(event.span.text()) : "",
                   .was = whole.describe(event, event.value),
                   .instead = whole.describe(event, cause.instead),
                   .probability = event.probability,
                   .is_unlikely = explanation::is_unlikely(event),
                   .is_follow_up = cause.is_follow_up,
                   .is_uniform = event.is_uniform,
                   .is_absence = cause.is_absence};
  for (const ChanceEvent& other : cause.equivalents) {
    named.equivalents.push_back({other.site.tick, whole.describe(other, other.value),
                                 whole.describe(other, other.alternatives.front()),
                                 other.probability});
  }
  if (event.site.kind == ChanceKind::order && cause.instead.size() == 2) {
    named.was = whole.describe(event, {cause.instead[1], cause.instead[0]});
    named.probability = 0.5;
  }
  return named;
}

/// Less is better: an explanation at all, then few causes, then few ticks from the first of them to
/// the violation.
std::tuple<bool, std::size_t, double> length_of_story(const SearchedRun& run) {
  if (run.named.empty()) {
    return {true, 0, 0};
  }
  const NamedCauses& causes = run.named.front();
  const double end = run.violation ? run.violation->time : infinity;
  return {false, causes.size(), end - static_cast<double>(causes.front().tick)};
}

/// Counts in how many runs each entity and line is a cause.
class CauseTally {
 public:
  void add(const SearchedRun& run) {
    std::set<Key> counted;
    for (const NamedCauses& causes : run.named) {
      const bool is_best = &causes == &run.named.front();
      for (const NamedCause& cause : causes) {
        const Key key{cause.line, cause.entity, cause.kind, cause.code, cause.is_absence};
        RankedCause& entry = entries_
                                 .try_emplace(key, RankedCause{cause.entity, cause.kind, cause.line,
                                                               cause.code, cause.is_absence})
                                 .first->second;
        if (!counted.insert(key).second) {
          continue;
        }
        if (entry.runs == 0 && (is_best || entry.other_runs == 0)) {
          entry.example_run = run.run;
        }
        ++(is_best ? entry.runs : entry.other_runs);
      }
    }
  }

  [[nodiscard]] std::vector<RankedCause> ranking() const {
    std::vector<RankedCause> ranked;
    ranked.reserve(entries_.size());
    for (const auto& [key, entry] : entries_) {
      ranked.push_back(entry);
    }
    std::ranges::sort(ranked, {}, [](const RankedCause& cause) {
      return std::tuple(-cause.runs - cause.other_runs, -cause.runs, cause.line, cause.entity,
                        cause.kind, cause.code, cause.is_absence);
    });
    return ranked;
  }

 private:
  using Key = std::tuple<std::optional<int>, std::string, ChanceKind, std::string, bool>;

  std::map<Key, RankedCause> entries_;
};

class CauseFinder {
 public:
  CauseFinder(ExplainSetup& setup, const Execution& execution, const OnProgress& progress)
      : setup_(setup),
        threads_(execution.threads),
        stop_(or_never(execution.interrupt)),
        progress_(progress),
        slice_(setup.sliced.entity_table(), {.goals = setup.objective.goals(), .can_replay = true},
               setup.model.executor),
        whole_(setup.subject.entity_table(), {.goals = {setup.goal}, .can_replay = true},
               setup.model.executor) {}

  void explain(const std::vector<std::int64_t>& failing, ExplainReport& report) {
    total_ = std::ssize(failing);
    slice_.anticipate(total_ * expected_replays, 1);
    CauseTally tally;
    std::optional<SearchedRun> shown;
    const std::size_t round = runs_per_thread_in_round * static_cast<std::size_t>(threads_);
    for (std::size_t first = 0; first < failing.size() && !stop_; first += round) {
      const std::size_t count = std::min(round, failing.size() - first);
      for (SearchedRun& run : search_each(std::span(failing).subspan(first, count))) {
        if (run.fault) {
          report.failure = {run.run, *run.fault, setup_.replay_command(run.run)};
          return;
        }
        report.searched_runs += run.search.interrupted && run.named.empty() ? 0 : 1;
        report.explained_runs += run.named.empty() ? 0 : 1;
        tally.add(run);
        if (!shown || length_of_story(run) < length_of_story(*shown)) {
          shown = std::move(run);
        }
      }
    }
    if (setup_.options.runs) {
      report.ranking = tally.ranking();
    }
    if (shown) {
      show(*shown, report);
    }
    report.timing.compile_seconds = slice_.compile_seconds();
  }

 private:
  std::vector<SearchedRun> search_each(std::span<const std::int64_t> numbers) {
    // Finding a violation may add variables to the model, so no other thread may work meanwhile.
    std::vector<SearchedRun> runs;
    try {
      for (const std::int64_t run : numbers) {
        runs.push_back({run, violation_in(setup_.subject, setup_.failing(run), stop_)});
      }
    } catch (const Interrupted&) {
      runs.resize(std::min<std::size_t>(runs.size(), 1));
    }
    in_parallel(runs.size(), threads_, [&](std::size_t at) { search(runs[at]); });
    return runs;
  }

  void search(SearchedRun& run) {
    const std::unique_ptr<Replayer> slice = slice_.open_replayer(setup_.request, stop_);
    const std::unique_ptr<Replayer> whole = whole_.open_replayer(setup_.request, stop_);
    if (Replay replay = whole->replay(run.run, {}, {}); replay.end == RunEnd::failed) {
      run.fault = std::move(replay.failure);
      return;
    }
    const EntityTable& entity_table = setup_.subject.entity_table();
    const explanation::Violation violation = run.violation.value_or(explanation::Violation{});
    run.search = explanation::find_causes(
        {run.run, setup_.objective, *slice, *whole, [this] { count_replay(); }},
        {explanation::hops_to(entity_table, violation.constituents), setup_.options.replays,
         entity_table.constituents().size(),
         [&](const Team& team, std::int64_t runs) { return scores_of(team, run.run + 1, runs); }});
    for (const explanation::Causes& causes : run.search.explanations) {
      NamedCauses& named = run.named.emplace_back();
      for (const explanation::Cause& cause : causes) {
        named.push_back(named_cause(cause, entity_table, *whole));
      }
    }
    ++done_;
  }

  std::vector<explanation::Score> scores_of(const Team& team, std::int64_t first,
                                            std::int64_t runs) {
    Request request = setup_.request;
    request.setup.team = team;
    const std::unique_ptr<Replayer> replayer = slice_.open_replayer(request, stop_);
    std::vector<explanation::Score> scores;
    for (std::int64_t run = first; run < first + runs; ++run) {
      const Replay replay = replayer->replay(run, {}, {});
      if (replay.end == RunEnd::abandoned) {
        throw Interrupted();
      }
      scores.push_back(replay.end == RunEnd::complete
                           ? explanation::score_of(setup_.objective, replay.outcomes)
                           : explanation::Score{});
    }
    return scores;
  }

  void count_replay() {
    constexpr std::int64_t replays_per_update = 200;
    const std::int64_t replays = ++replays_;
    if (progress_ && replays % replays_per_update == 0) {
      const std::scoped_lock lock(progress_mutex_);
      progress_(total_ > 1 ? Progress{.runs = done_, .total = total_, .noun = "failing run"}
                           : Progress{.runs = replays, .noun = "replay"});
    }
  }

  /// A link that loses everything makes no chance event, so the search cannot name it.
  void note_certain_losses(std::int64_t run, double until, ExplainReport& report) {
    const EntityTable& sliced = setup_.sliced.entity_table();
    if (sliced.links().empty()) {
      return;
    }
    Replay replay;
    try {
      replay = slice_.open_replayer(setup_.request, stop_)->replay(run, {}, {.has_messages = true});
    } catch (const InputError& error) {
      report.notes.push_back("links that lose all messages were not looked for: " + error.cause());
    }
    std::set<std::size_t> links;
    for (const MessageEvent& message : replay.messages) {
      if (message.fate == MessageEvent::Fate::lost && !message.loss &&
          static_cast<double>(message.due) <= until && is_readable(sliced, message)) {
        links.insert(message.link);
      }
    }
    std::vector<std::string> names;
    names.reserve(links.size());
    for (const std::size_t link : links) {
      names.push_back(sliced.link_name(link));
    }
    if (!names.empty()) {
      report.notes.push_back(
          fmt::format("on {}, messages that the goal depends on were lost with certainty "
                      "(loss = 1), and no reversal can deliver them",
                      first_few(names)));
    }
  }

  void show(const SearchedRun& run, ExplainReport& report) {
    report.run = run.run;
    report.violation = run.violation;
    report.explanations = run.named;
    report.events = run.search.events;
    report.replays = run.search.replays;
    report.undecided_replays = run.search.undecided_replays;
    report.unconfirmed_size = run.search.unconfirmed_size;
    if (run.named.empty()) {
      report.finding = run.search.interrupted ? ExplainReport::Finding::unknown
                                              : ExplainReport::Finding::unexplained;
    } else {
      report.finding = ExplainReport::Finding::explained;
    }
    if (run.violation && !stop_) {
      note_certain_losses(run.run, run.violation->time, report);
    }
    if (setup_.options.output && !run.named.empty()) {
      std::vector<ReversedEvent> causes;
      for (const explanation::Cause& cause : run.search.explanations.front()) {
        causes.emplace_back(cause.event, cause.instead);
      }
      report.override_file =
          override_file_text(setup_.subject, setup_.settings, setup_.goal, run.run,
                             *whole_.open_replayer(setup_.request, stop_), causes);
    }
    if (setup_.options.has_page && run.violation && !stop_) {
      try {
        report.comparison = compare_runs(setup_, run, stop_);
      } catch (const InputError& error) {
        report.notes.push_back("the page has no chart: " + error.cause());
      }
    }
  }

  ExplainSetup& setup_;
  int threads_;
  const std::atomic<bool>& stop_;
  const OnProgress& progress_;
  engine::Engine slice_;
  engine::Engine whole_;
  std::int64_t total_ = 0;
  std::atomic<std::int64_t> done_ = 0;
  std::atomic<std::int64_t> replays_ = 0;
  std::mutex progress_mutex_;
};

}  // namespace

void explain_by_causes(ExplainSetup& setup, const std::vector<std::int64_t>& failing,
                       const Execution& execution, const OnProgress& progress,
                       ExplainReport& report) {
  CauseFinder(setup, execution, progress).explain(failing, report);
}

}  // namespace sosie::subjects
