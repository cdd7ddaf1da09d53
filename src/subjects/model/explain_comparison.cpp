#include "subjects/model/explain_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/explanation/message_choice.hpp"
#include "model/value_text.hpp"
#include "subjects/model/watches.hpp"

namespace sosie::subjects {
namespace {

constexpr std::size_t most_curves = 8;
constexpr std::int64_t most_points = 1000;
constexpr std::size_t most_chart_messages = 20;
constexpr std::size_t most_chart_constituents = 8;
constexpr std::size_t most_chart_marks = 10;
constexpr int digits_in_message = 3;

using Side = RunComparison::Side;

/// From a little before the first cause to a little after the violation, which is among them.
std::vector<std::int64_t> ticks_to_plot(const SearchedRun& run, const Model& model) {
  const auto violation = static_cast<std::int64_t>(run.violation->time);
  const std::int64_t start = run.named.empty() ? 0 : run.named.front().front().tick;
  const std::int64_t margin = std::max<std::int64_t>(10, (violation - start) / 2);
  const std::int64_t first = std::max<std::int64_t>(0, start - margin);
  const std::int64_t end = run.violation->is_timeout ? violation : violation + margin;
  const std::int64_t last = std::max(violation, std::min(end, model.last_tick().value_or(end)));
  const std::int64_t stride = 1 + (last - first) / most_points;
  std::vector<std::int64_t> ticks;
  for (std::int64_t tick = first + (violation - first) % stride; tick <= last; tick += stride) {
    ticks.push_back(tick);
  }
  return ticks;
}

class RunComparer {
 public:
  RunComparer(ExplainSetup& setup, const SearchedRun& run)
      : setup_(setup),
        entity_table_(setup.subject.entity_table()),
        run_(run),
        watches_(
            goal_watches(setup.subject, std::span(&setup.goal, 1), run.violation->constituents)) {
    watches_.erase(watches_.begin() + std::min(std::ssize(watches_), std::ptrdiff_t{most_curves}),
                   watches_.end());
    result_.ticks = ticks_to_plot(run, setup.subject.model());
    for (const Watch& watch : watches_) {
      result_.curves.push_back({watch.name});
      if (watch.value.type->is(TypeKind::boolean)) {
        result_.curves.back().categories = {"false", "true"};
      }
    }
  }

  RunComparison compare(const std::atomic<bool>& stop) {
    engine::Observation observation{.goals = {setup_.goal},
                                    .reports_rows = true,
                                    .until = static_cast<double>(result_.ticks.back()),
                                    .can_replay = true};
    std::ranges::transform(watches_, std::back_inserter(observation.watches), &Watch::value);
    engine::Engine engine(entity_table_, std::move(observation), setup_.model.executor);
    Request request = setup_.request;
    request.rows = [this](double time, std::span<const Word> values) { add_row(time, values); };
    const std::unique_ptr<Replayer> replayer = engine.open_replayer(request, stop);

    const bool is_explained = !run_.named.empty();
    const Replay failing = replayer->replay(run_.run, {}, {.has_messages = is_explained});
    if (is_explained) {
      is_in_mended_run_ = true;
      const Replay mended =
          replayer->replay(run_.run, explanation::overrides_of(run_.search.explanations.front()),
                           {.has_messages = true});
      add_marks();
      add_messages(failing, mended);
    }
    return std::move(result_);
  }

 private:
  void add_row(double time, std::span<const Word> values) {
    if (!std::ranges::binary_search(result_.ticks, static_cast<std::int64_t>(time))) {
      return;
    }
    for (std::size_t at = 0; at < watches_.size(); ++at) {
      RunComparison::Curve& curve = result_.curves[at];
      (is_in_mended_run_ ? curve.mended : curve.failing)
          .push_back(plotted(*watches_[at].value.type, values[at], curve.categories));
    }
  }

  double plotted(const Type& type, Word value, std::vector<std::string>& categories) const {
    if (type.is_number()) {
      return type.is(TypeKind::real) ? as_real(value) : static_cast<double>(value);
    }
    return static_cast<double>(
        position_in(categories, format_cells(entity_table_, type, std::span(&value, 1))));
  }

  /// Adds the name if it is new.
  static std::size_t position_in(std::vector<std::string>& names, const std::string& name) {
    const auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (position == names.size()) {
      names.push_back(name);
    }
    return position;
  }

  void add_mark(const NamedCause& cause, std::int64_t tick, const std::string& text) {
    const bool is_in_time = static_cast<double>(tick) <= run_.violation->time;
    if (cause.kind == ChanceKind::loss || !is_in_time || result_.marks.size() >= most_chart_marks) {
      return;
    }
    const std::string what = cause.kind == ChanceKind::draw ? cause.code + ": " : "";
    const auto later =
        std::ranges::upper_bound(result_.marks, tick, {}, &RunComparison::Mark::tick);
    result_.marks.insert(later, {tick, position_in(result_.lifelines, cause.entity), what + text});
  }

  /// The causes get their room before their equivalents.
  void add_marks() {
    for (const NamedCause& cause : run_.named.front()) {
      add_mark(cause, cause.tick,
               cause.is_absence ? "missing from the team"
                                : fmt::format("{}, not {}", cause.was, cause.instead));
    }
    for (const NamedCause& cause : run_.named.front()) {
      for (const NamedCause::Equivalent& other : cause.equivalents) {
        add_mark(cause, other.tick, other.was);
      }
    }
  }

  [[nodiscard]] explanation::MessageFocus focus() const {
    explanation::MessageFocus focus{
        .violation_tick = static_cast<std::int64_t>(run_.violation->time),
        .members = run_.violation->constituents,
        .most_messages = most_chart_messages,
        .most_constituents = most_chart_constituents};
    for (const explanation::Cause& cause : run_.search.explanations.front()) {
      focus.causes.insert(cause.event.site);
    }
    for (const explanation::Cause& cause : run_.search.explanations.front()) {
      for (const ChanceEvent& other : cause.equivalents) {
        if (focus.causes.size() < most_chart_marks) {
          focus.causes.insert(other.site);
        }
      }
    }
    for (const explanation::Causes& causes : run_.search.explanations) {
      for (const explanation::Cause& cause : causes) {
        const ChanceEvent& event = cause.event;
        if (event.link) {
          const EntityTable::Link& link = entity_table_.links()[*event.link];
          focus.involved.insert({link.from, link.to});
        } else if (event.constituent) {
          focus.involved.insert(*event.constituent);
        }
      }
    }
    return focus;
  }

  /// A broadcast also reaches those who have no use for its type, and that cannot matter.
  [[nodiscard]] std::vector<MessageEvent> readable_in(const Replay& replay) const {
    std::vector<MessageEvent> messages = replay.messages;
    std::erase_if(messages, [&](const MessageEvent& message) {
      return !is_readable(entity_table_, message);
    });
    return messages;
  }

  void add_messages(const Replay& failing, const Replay& mended) {
    const explanation::MessageFocus chosen_by = focus();
    const explanation::MessageChoice choice =
        explanation::choose_messages(readable_in(failing), readable_in(mended), chosen_by);
    result_.messages_left_out = choice.left_out;
    for (const explanation::MessagePair& pair : choice.messages) {
      if (pair.failing) {
        add_message(*pair.failing, Side::failing, chosen_by);
      }
      if (pair.mended && pair.differs()) {
        add_message(*pair.mended, Side::mended, chosen_by);
      }
    }
  }

  void add_message(const MessageEvent& message, Side side,
                   const explanation::MessageFocus& chosen_by) {
    std::vector<std::string>& lifelines = result_.lifelines;
    result_.messages.push_back(
        {side, message.sent, position_in(lifelines, entity_table_.constituent_name(message.sender)),
         position_in(lifelines, entity_table_.constituent_name(message.receiver)),
         format_message(entity_table_, message.message, message.content, digits_in_message),
         message.fate, message.read, message.loss && chosen_by.causes.contains(*message.loss)});
  }

  ExplainSetup& setup_;
  const EntityTable& entity_table_;
  const SearchedRun& run_;
  std::vector<Watch> watches_;
  RunComparison result_;
  bool is_in_mended_run_ = false;
};

}  // namespace

bool is_readable(const EntityTable& entity_table, const MessageEvent& message) {
  const SystemOfSystems& sos = entity_table.model().sos();
  const Group& group = sos.groups[entity_table.constituents()[message.receiver].group];
  return sos.systems[group.system].received_messages.contains(message.message);
}

RunComparison compare_runs(ExplainSetup& setup, const SearchedRun& run,
                           const std::atomic<bool>& stop) {
  return RunComparer(setup, run).compare(stop);
}

}  // namespace sosie::subjects
