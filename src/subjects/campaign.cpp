#include "subjects/campaign.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "support/diff.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using mutation::Status;

MutateReport::Mutant row_of(const mutation::Mutant& mutant, mutation::MutantVerdict verdict,
                            std::size_t context) {
  const Span& span = mutant.span;
  return {mutant.id,
          mutant.op,
          join(mutant.scopes, "."),
          position_of(span),
          position_of({span.source, span.end, span.end}),
          mutant.before(),
          mutant.replacement,
          mutant.exchanged,
          unified_diff(mutant.original(), text_of(mutant), context),
          std::move(verdict)};
}

}  // namespace

std::int64_t MutateReport::count(Status status) const {
  return std::ranges::count(mutants, status,
                            [](const Mutant& mutant) { return mutant.verdict.status; });
}

std::string_view MutateReport::min_score_verdict() const {
  if (!score) {
    return "undecided";
  }
  const auto killed = static_cast<double>(count(Status::killed));
  const auto open = static_cast<double>(count(Status::unknown));
  const double all = killed + open + static_cast<double>(count(Status::survived));
  const Range possible = interval.value_or(Range{killed / all, (killed + open) / all});
  // The small margin is there because a percentage is seldom exact as a fraction.
  const double least = min_score.value_or(0) - 1e-12;
  if (possible.low >= least) {
    return "holds";
  }
  return possible.high < least ? "fails" : "undecided";
}

void Campaign::run(mutation::MutationSubject& subject) {
  report_.subject = subject.source();
  report_.criterion = subject.criterion();
  report_.outcomes = subject.outcomes();
  if (!only_lists()) {
    subject.require_power();
  }
  const mutation::Catalogue mutants =
      select_mutants(subject, options_.selection, sources_, subject.warnings);
  if (options_.shown) {
    show(mutants);
  } else {
    const mutation::Plan plan{options_.selection.excluded, options_.sample,     report_.seed,
                              options_.confidence,         options_.only_lists, options_.shard};
    if (options_.shard.count > 1) {
      subject.notes.push_back(fmt::format("this is shard {} of {}, which counts as a sample",
                                          options_.shard.number, options_.shard.count));
    }
    take(run_campaign(subject, mutants, plan, session_), subject);
  }
  report_.notes = subject.notes;
  report_.warnings.insert(report_.warnings.begin(), subject.warnings.begin(),
                          subject.warnings.end());
}

void Campaign::show(const mutation::Catalogue& mutants) {
  const std::optional<std::size_t> position = mutants.find(*options_.shown);
  if (!position) {
    throw InputError(fmt::format("--show: no mutant has the id `{}`", *options_.shown),
                     "--list shows the ids; give the same --values and --mutants as there");
  }
  const mutation::Mutant found = mutants[*position];
  report_.mutants.push_back(row_of(found, {}, 3));
  if (found.file != nullptr && found.elsewhere) {
    report_.own_file = found.file->name;
  }
  report_.shown_file = {found.original().name, text_of(found).text};
}

void Campaign::take(mutation::Findings findings, mutation::MutationSubject& subject) {
  const std::vector<std::string> tests = subject.tests();
  const auto subsumed = findings.subsumed(tests.size());
  report_.score = findings.score();
  report_.population = findings.population;
  report_.is_population_exact = findings.is_population_exact;
  report_.drawn = findings.drawn;
  report_.interval = findings.interval;
  report_.is_subset_smallest = findings.subset.is_smallest;
  for (std::size_t test = 0; test < tests.size(); ++test) {
    report_.tests.push_back({tests[test], findings.score_of(test), findings.kills_of(test),
                             findings.sole_kills_of(test),
                             std::ranges::binary_search(findings.subset.tests, test),
                             subsumed[test]});
  }
  for (mutation::Entry& entry : findings.entries) {
    if (entry.mutant.file != nullptr &&
        (entry.verdict.status == Status::invalid || entry.verdict.status == Status::equivalent)) {
      report_.warnings.push_back(
          fmt::format("{} is set apart: {}", entry.mutant.file->name, entry.verdict.reason));
    }
    report_.mutants.push_back(row_of(entry.mutant, std::move(entry.verdict), 1));
    if (auto plot = subject.plots.extract(entry.mutant.id)) {
      report_.mutants.back().plot = std::move(plot.mapped());
    }
  }
}

MutateReport with_campaign(const Call& call, const CampaignOptions& options,
                           const std::function<void(Campaign&)>& conduct) {
  const Stopwatch stopwatch;
  MutateReport report{.subject = {call.file.path(), ""},
                      .seed = call.seed,
                      .only_lists = options.only_lists || options.shown,
                      .confidence = options.confidence,
                      .min_score = options.min_score};
  // A store is not made for a subject that does not exist.
  Sources sources;
  call.file.load(sources);
  mutation::Store store(report.only_lists ? std::nullopt : options.store, call.file.path());
  for (const std::string& path : options.merged_stores) {
    store.merge(path);
  }
  mutation::Session session(session_options(call.execution, call.on_progress, options.reuses),
                            store);
  Campaign campaign(options, session, report);
  conduct(campaign);
  store.save();
  report.effort = SessionCost::of(session, stopwatch);
  if (!options.merged_stores.empty() && report.effort.steps > 0 &&
      report.effort.recalled_runs == 0) {
    report.warnings.emplace_back(
        "the merged stores had no run of this campaign; were they made with another seed or other "
        "options?");
  }
  return report;
}

}  // namespace sosie::subjects
