// Reads the outcome of each team: counts of passes and runs, a probability, a verdict or a margin.
// Columns that say the same thing twice must agree. A value with two readings, such as `5.000`, is
// accepted only if other cells settle it, which is checked after the last row.

#include "formats/spectra/outcomes.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/spectra/values.hpp"
#include "formats/table/values.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

/// A probability that is given beside counts may be rounded to one decimal.
constexpr double rounding = 0.0501;

class OutcomeReader {
 public:
  OutcomeReader(const table::Table& table, const Columns& columns)
      : table_(table), columns_(columns) {}

  [[nodiscard]] Spectra::Outcomes kind() const {
    if (!has(Role::probability) && !has(Role::failure_probability) && !has(Role::passes) &&
        !has(Role::failures)) {
      return Spectra::Outcomes::measures;
    }
    return has(Role::runs) || (has(Role::passes) && has(Role::failures))
               ? Spectra::Outcomes::counts
               : Spectra::Outcomes::probabilities;
  }

  [[nodiscard]] bool has_margins() const { return has(Role::margin) || has(Role::time_margin); }

  Record read(const Row& row) {
    row_ = &row;
    Record record;
    if (kind() == Spectra::Outcomes::counts) {
      read_counts(record);
    } else if (kind() == Spectra::Outcomes::probabilities) {
      record.passes = read_lone_probability();
    }
    if (has_margins()) {
      read_margins(record);
    }
    return record;
  }

  /// Refuses the ambiguous values that no other row has settled. Call it after the last row.
  void require_no_doubt() const {
    if (doubtful_count_ && !has_plain_count_) {
      throw InputError(doubtful_count_->span,
                       fmt::format("`{}` could have thousands or decimals", doubtful_count_->text),
                       "write counts as plain digits");
    }
    if (small_percentage_ && !has_plain_percentage_) {
      throw InputError(small_percentage_->span,
                       "the heading says percent, but no value in this column is above 1",
                       "write % after each value, or take it out of the heading");
    }
  }

 private:
  [[nodiscard]] bool has(Role role) const { return columns_.single.contains(role); }
  [[nodiscard]] const std::string& heading(Role role) const {
    return table_.header().cells[columns_.single.at(role)].text;
  }

  [[nodiscard]] Cell cell(Role role) const {
    Cell found = row_->at(columns_.single.at(role));
    if (table::is_missing(found.text)) {
      throw InputError(found.span, fmt::format("this team has no `{}`", heading(role)),
                       "fill it in, or remove the row");
    }
    return found;
  }

  /// Reads a count. `1.200` can only be 1200, and `5.000` is 5000 if other counts have no decimals.
  double count(Role role) {
    const Cell written = cell(role);
    const auto as_count = [](std::optional<double> number) {
      const bool fits = number >= 0 && number <= limits::count && *number == std::floor(*number);
      return fits ? number : std::nullopt;
    };
    const table::Readings readings = table::readings_of(written.text);
    const table::Readings counts{as_count(readings.with_point), as_count(readings.with_comma)};
    const std::optional<double> number = std::max(counts.with_point, counts.with_comma);
    if (!number) {
      throw InputError(written.span, fmt::format("`{}` must be a whole number from 0, not `{}`",
                                                 heading(role), written.text));
    }
    // `0.000` is not ambiguous itself, but it is no evidence that counts are written without
    // decimals.
    has_plain_count_ |= !counts.is_ambiguous() && !written.text.ends_with(".000") &&
                        !written.text.ends_with(",000");
    if (counts.is_ambiguous() && !doubtful_count_) {
      doubtful_count_ = written;
    }
    return *number;
  }

  /// Returns the probability of a pass, even if the column gives that of a failure.
  double probability(Role role) {
    const Cell written = cell(role);
    const bool is_reversed = role == Role::failure_probability || role == Role::failures;
    if (const std::optional<bool> verdict = parse_verdict(written.text)) {
      // `yes` in a column `failed` is a failure, and so is `fail`.
      const bool answers_heading = parse_mark(written.text).has_value();
      return *verdict != (is_reversed && answers_heading) ? 1 : 0;
    }
    const bool has_sign = written.text.ends_with('%') || written.text.starts_with('%');
    const std::string name = lower_case(heading(role));
    const bool says_percent = name.find('%') != name.npos || name.find("percent") != name.npos ||
                              name.find("pct") != name.npos;
    const double number = parse_share(written.text).value_or(-1);
    const double share = has_sign || says_percent ? number / 100 : number;
    // A sum of fractions may exceed 1 by a rounding error.
    if (share < 0 || share > 1 + 1e-12) {
      refuse_probability(written, role, !has_sign && share > 1);
    }
    has_plain_percentage_ |= says_percent && number > 1;
    if (says_percent && !has_sign && number > 0 && !small_percentage_) {
      small_percentage_ = written;
    }
    return is_reversed ? 1 - std::min(share, 1.0) : std::min(share, 1.0);
  }

  [[noreturn]] static void refuse_probability(const Cell& written, Role role, bool is_too_large) {
    const bool may_be_count = role == Role::passes || role == Role::failures;
    const char* const hint = may_be_count ? "a count needs a column `runs` beside it"
                                          : "if these are percentages, add % to the heading";
    throw InputError(written.span,
                     fmt::format("`{}` is not a probability from 0 to 1", written.text),
                     is_too_large ? hint : "");
  }

  double read_lone_probability() {
    if (has(Role::probability) && has(Role::failure_probability) &&
        std::fabs(probability(Role::probability) - probability(Role::failure_probability)) >
            rounding) {
      throw InputError(row_->span,
                       "this team's probabilities of passing and of failing do not add up to 1");
    }
    for (const Role role : {Role::probability, Role::failure_probability, Role::passes}) {
      if (has(role)) {
        return probability(role);
      }
    }
    return probability(Role::failures);
  }

  [[nodiscard]] bool holds_counts(Role role) const {
    return has(role) && heading(role).find('%') == std::string::npos;
  }

  void read_counts(Record& record) {
    record.runs = has(Role::runs) ? count(Role::runs) : count(Role::passes) + count(Role::failures);
    if (record.runs == 0) {
      throw InputError(row_->span, "this team has no runs", "remove the row");
    }
    if (!holds_counts(Role::passes) && !holds_counts(Role::failures)) {
      record.passes = read_lone_probability() * record.runs;
      return;
    }
    record.passes =
        holds_counts(Role::passes) ? count(Role::passes) : record.runs - count(Role::failures);
    if (record.passes < 0 || record.passes > record.runs) {
      throw InputError(row_->span, fmt::format("this team has more {} than runs",
                                               record.passes < 0 ? "failures" : "passes"));
    }
    if (holds_counts(Role::failures) && record.passes + count(Role::failures) != record.runs) {
      throw InputError(row_->span, "this team's passes and failures do not add up to its runs",
                       fmt::format("if `{}` also counts runs without a verdict, give {}",
                                   heading(Role::runs), option_for(heading(Role::runs), "ignore")));
    }
    if (has(Role::probability) &&
        std::fabs(probability(Role::probability) - record.probability()) > rounding) {
      throw InputError(
          cell(Role::probability).span,
          fmt::format("this does not agree with {} passes in {} runs", record.passes, record.runs));
    }
  }

  void read_margins(Record& record) {
    if (record.runs != 1 || (record.passes != 0 && record.passes != 1)) {
      throw InputError(row_->span, "a margin belongs to one run, and this row has several",
                       "give each run a row, or rename the margin's column");
    }
    record.margin = has(Role::margin) ? margin_in(cell(Role::margin)) : 0;
    record.time_margin = has(Role::time_margin) ? margin_in(cell(Role::time_margin)) : 0;
  }

  [[nodiscard]] double margin_in(const Cell& written) const {
    const std::string word = lower_case(written.text);
    if (word == "inf" || word == "-inf") {
      return word == "inf" ? infinity : -infinity;
    }
    return table_.number_in(written);
  }

  const table::Table& table_;
  const Columns& columns_;
  const Row* row_ = nullptr;
  std::optional<Cell> doubtful_count_;
  bool has_plain_count_ = false;
  std::optional<Cell> small_percentage_;
  bool has_plain_percentage_ = false;
};

}  // namespace

void read_outcomes(const Teams& teams, const Columns& columns, Spectra& spectra) {
  OutcomeReader reader(teams.all_rows(), columns);
  spectra.outcomes = reader.kind();
  spectra.has_margins = reader.has_margins();
  teams.for_each_team([&](const Row& row) { spectra.records.push_back(reader.read(row)); });
  reader.require_no_doubt();
}

}  // namespace sosie::spectra
