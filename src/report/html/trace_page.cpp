#include <fmt/core.h>

#include <algorithm>

#include "report/html/chart.hpp"
#include "report/html/page.hpp"
#include "report/trace_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using namespace html;

constexpr std::size_t most_runs = 50;
constexpr std::size_t most_columns = 40;
constexpr std::size_t most_named_runs = 8;
constexpr std::int64_t most_listed_messages = 2000;

/// A trajectory of any length in bounded memory. A stretch of states is drawn by its lowest and its
/// highest, so that no spike is lost.
class Trajectory {
 public:
  void add(Point point) {
    if (count_++ % stride_ == 0) {
      thin_if_full();
      stretches_.push_back({point, point});
    }
    stretches_.back().join({point, point});
    last_ = point;
  }

  void hold_until(double time) {
    if (count_ > 0) {
      add({time, last_.y});
    }
  }

  [[nodiscard]] bool is_thinned() const { return stride_ > 1; }

  [[nodiscard]] std::vector<Point> points() const {
    std::vector<Point> points;
    for (const auto& [lowest, highest] : stretches_) {
      points.push_back(lowest.x <= highest.x ? lowest : highest);
      points.push_back(lowest.x <= highest.x ? highest : lowest);
    }
    if (!points.empty()) {
      points.push_back(last_);
    }
    return points;
  }

 private:
  struct Stretch {
    Point lowest;
    Point highest;

    void join(const Stretch& other) {
      lowest = other.lowest.y < lowest.y ? other.lowest : lowest;
      highest = other.highest.y > highest.y ? other.highest : highest;
    }
  };

  void thin_if_full() {
    constexpr std::size_t most_stretches = 600;
    if (stretches_.size() < most_stretches) {
      return;
    }
    for (std::size_t at = 0; at < most_stretches / 2; ++at) {
      stretches_[at] = stretches_[2 * at];
      stretches_[at].join(stretches_[2 * at + 1]);
    }
    stretches_.resize(most_stretches / 2);
    stride_ *= 2;
  }

  std::vector<Stretch> stretches_;
  Point last_;
  std::size_t count_ = 0;
  std::size_t stride_ = 1;
};

struct Plot {
  Axis axis;
  bool moves = false;
  std::vector<Trajectory> runs = {};

  void add(double time, const std::string& cell, bool is_text) {
    std::vector<std::string>& categories = axis.categories;
    if (categories.empty() && !is_text && (cell == "true" || cell == "false")) {
      categories = {"false", "true"};
    }
    std::optional<double> value = parse_real(cell);
    if (is_text || !categories.empty()) {
      const auto position = std::ranges::find(categories, cell) - categories.begin();
      if (position == std::ssize(categories)) {
        categories.push_back(cell);
      }
      value = static_cast<double>(position);
    }
    if (value) {
      axis.range = axis.range.joined({*value, *value});
      axis.is_whole &= *value == std::floor(*value);
      runs.back().add({time, *value});
    }
  }
};

class PageTrace final : public subjects::TraceSink {
 public:
  PageTrace(std::ostream& out, std::unique_ptr<subjects::TraceSink> next)
      : out_(out), next_(std::move(next)) {}

  void begin(const subjects::TraceHead& head) override {
    next_->begin(head);
    head_ = head;
    for (std::size_t column = 1; column < head.columns.size() && column <= most_columns; ++column) {
      plots_.push_back({{head.columns[column].name, {infinity, -infinity}, {}, true},
                        head.columns[column].moves});
    }
  }

  void begin_run(std::int64_t run) override {
    next_->begin_run(run);
    run_ = run;
    if (++runs_ <= most_runs) {
      summaries_.push_back({std::to_string(run)});
      for (Plot& plot : plots_) {
        plot.runs.emplace_back();
      }
    }
  }

  void row(const Row& cells) override {
    next_->row(cells);
    if (runs_ > most_runs) {
      return;
    }
    const double time = parse_real(cells[0]).value_or(last_time_);
    last_time_ = std::max(last_time_, time);
    for (std::size_t plot = 0; plot < plots_.size(); ++plot) {
      plots_[plot].add(time, cells[plot + 1], head_.columns[plot + 1].is_text);
    }
  }

  void message(const subjects::MessageRow& message) override {
    next_->message(message);
    if (++message_count_ <= most_listed_messages) {
      Row& cells = messages_.emplace_back(row_of(message));
      cells.insert(cells.begin(), std::to_string(run_));
    }
  }

  void end_run(const subjects::RunSummary& summary) override {
    next_->end_run(summary);
    if (runs_ > most_runs) {
      return;
    }
    if (head_.until && summary.is_complete) {
      last_time_ = std::max(last_time_, *head_.until);
      for (Plot& plot : plots_) {
        plot.runs.back().hold_until(*head_.until);
      }
    }
    std::vector<std::string> remarks = remarks_on(summary);
    remarks.insert(remarks.end(), summary.notes.begin(), summary.notes.end());
    summaries_.back().insert(summaries_.back().end(),
                             {join(remarks, "; "), join(summary.team, ", ")});
    has_summaries_ |= !remarks.empty() || !summary.team.empty();
  }

  void end(const subjects::SimulateEnd& how) override {
    next_->end(how);
    Page page(out_, "simulate", head_.model);
    page.paragraph(describe_call(head_.seed, head_.settings));
    page.notes(render_each(head_.warnings));
    if (runs_ > most_runs) {
      page.notes({fmt::format("the first {} of {} runs are drawn", most_runs, runs_)});
    }
    if (plots_.size() + 1 < head_.columns.size()) {
      page.notes(
          {fmt::format("the first {} columns are drawn; --watch names others", most_columns)});
    }
    page.begin_row();
    for (const Plot& plot : plots_) {
      draw(page, plot);
    }
    page.end_row();
    if (has_summaries_) {
      page.table({"run", "outcome", "team"}, {false, true, true}, summaries_);
    }
    if (!messages_.empty()) {
      list_messages(page);
    }
    page.finish();
  }

 private:
  void list_messages(Page& page) const {
    Grid grid = message_grid();
    page.heading(grid.title);
    if (message_count_ > most_listed_messages) {
      page.notes({fmt::format("the first {} of {} messages are listed; --only chooses others",
                              with_commas(most_listed_messages), with_commas(message_count_))});
    }
    Row& headings = grid.rows.front();
    headings.insert(headings.begin(), "run");
    grid.is_text.insert(grid.is_text.begin(), false);
    page.table(headings, grid.is_text, messages_);
  }

  void draw(Page& page, const Plot& plot) const {
    if (plot.axis.range.low > plot.axis.range.high) {
      return;
    }
    const bool names_runs = summaries_.size() <= most_named_runs;
    std::vector<std::string> legend;
    for (std::size_t run = 0; run < summaries_.size() && names_runs; ++run) {
      legend.push_back("run " + summaries_[run][0]);
    }
    const std::string& time_name = head_.columns[0].name;
    Chart chart({time_name, {0, last_time_}, {}, time_name != "time"}, plot.axis, legend);
    for (std::size_t run = 0; run < plot.runs.size(); ++run) {
      // But for a clock, a value lasts until the next state begins.
      std::vector<Point> steps;
      for (const Point point : plot.runs[run].points()) {
        const Point place = chart.at(point.x, point.y);
        if (!steps.empty() && steps.back().y != place.y && !plot.moves) {
          steps.push_back({place.x, steps.back().y});
        }
        if (steps.empty() || steps.back().x != place.x || steps.back().y != place.y) {
          steps.push_back(place);
        }
      }
      const Stroke stroke{series_colour(names_runs ? run : 0), 1.5, names_runs ? 0.9 : 0.35};
      chart.svg().line(steps, stroke, "run " + summaries_[run][0]);
      if (!steps.empty()) {
        chart.svg().circle(steps.back(), 2, stroke.colour, stroke);
      }
    }
    const bool is_thinned = std::ranges::any_of(plot.runs, &Trajectory::is_thinned);
    page.figure(chart.svg().finish(),
                is_thinned ? "Of a long run, the extremes of each stretch are drawn." : "");
  }

  std::ostream& out_;
  std::unique_ptr<subjects::TraceSink> next_;
  subjects::TraceHead head_;
  std::vector<Plot> plots_;
  std::vector<Row> summaries_;
  bool has_summaries_ = false;
  std::vector<Row> messages_;
  std::int64_t message_count_ = 0;
  std::int64_t run_ = 0;
  std::size_t runs_ = 0;
  double last_time_ = 0;
};

}  // namespace

std::unique_ptr<subjects::TraceSink> page_trace(std::ostream& page,
                                                std::unique_ptr<subjects::TraceSink> next) {
  return std::make_unique<PageTrace>(page, std::move(next));
}

}  // namespace sosie::report
