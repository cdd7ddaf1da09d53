#include "commands/mutate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <future>

#include "commands/architecture.hpp"
#include "commands/mutable_model.hpp"
#include "subjects/machine/mutable_machine.hpp"
#include "subjects/machine/testing/test_files.hpp"
#include "subjects/traffic/mutable_policies.hpp"
#include "support/diff.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

using mutation::KillCriterion;
using mutation::Status;

/// A paired test of ten runs gives no p-value below 0.002, too little for more than a few tests.
constexpr KillCriterion for_policies{.runs = 10, .is_paired = false, .is_corrected = true};
constexpr KillCriterion for_models{.runs = 1000, .is_paired = true, .is_corrected = true};

KillCriterion criterion_from(const KillCriterion& usual, const MutateOptions& options) {
  return {options.runs.value_or(usual.runs), options.alpha,
          options.is_paired.value_or(usual.is_paired),
          options.is_corrected.value_or(usual.is_corrected)};
}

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

GeneratedSuite suite_of(const machines::MutableMachine& mutation_subject,
                        const MutateReport& report) {
  const std::vector<machines::TestGraph>& tests = mutation_subject.suite();
  std::vector<std::vector<std::string>> kills(tests.size());
  for (const MutateReport::Mutant& mutant : report.mutants) {
    for (const std::size_t test : mutant.verdict.killed_by) {
      kills[test].push_back(mutant.id);
    }
  }
  GeneratedSuite suite{{},
                       mutation_subject.candidates(),
                       json_of(tests, kills, report.subject.name, mutation_subject.alphabet())};
  for (std::size_t at = 0; at < tests.size(); ++at) {
    suite.files.push_back({tests[at].name, mutation_subject.given()[at] ? "given" : "search",
                           aut_of(tests[at], mutation_subject.alphabet()),
                           mutation_subject.alphabet().texts(tests[at].main_trace())});
  }
  return suite;
}

std::unique_ptr<MutableModel> mutable_model(ModelOptions subject, const TestOptions& tests,
                                            const MutateOptions& options) {
  if (options.metric && !consists_of(*options.metric, "_")) {
    throw InputError(
        fmt::format("for a model, --metric names a goal, and `{}` is no name", *options.metric),
        "-p also takes one that is written out");
  }
  if (options.metric) {
    subject.properties.push_back(*options.metric);
  }
  return std::make_unique<MutableModel>(std::move(subject), tests.paths,
                                        criterion_from(for_models, options), options.is_more_better,
                                        options.reuses);
}

class MutateCommand {
 public:
  MutateCommand(ModelOptions subject, const TestOptions& tests, const MutateOptions& options,
                MutateReport& report)
      : subject_(std::move(subject)),
        tests_(tests),
        options_(options),
        selection_(options.selection),
        report_(report) {}

  void run(mutation::Session& session) {
    if (traffic::is_policy_file(subject_.path)) {
      run_on_policies(session);
    } else if (is_architecture_file(subject_.path)) {
      run_on_architecture(session);
    } else if (machines::is_machine_file(subject_.path)) {
      run_on_machine(session);
    } else {
      run_on_model(session);
    }
  }

 private:
  void run_on_policies(mutation::Session& session) {
    const Source& source = sources_.load(subject_.path);
    traffic::Policies policies = traffic::read_policies(source);
    if (tests_.paths.empty() && !report_.only_lists) {
      throw InputError("policies need tests to run in",
                       "name .sumocfg files, or a folder of them, with --tests");
    }
    const traffic::Metric metric =
        options_.metric ? traffic::Metric::named(*options_.metric) : traffic::Metric{};
    traffic::Testbed testbed(tests_.paths, tests_.conditions, session);
    if (!session.is_stopping()) {
      traffic::MutablePolicies mutation_subject(source, std::move(policies), testbed,
                                                criterion_from(for_policies, options_), metric);
      run_in(mutation_subject, session);
    }
  }

  void run_on_model(mutation::Session& session) {
    const std::unique_ptr<MutableModel> made = mutable_model(subject_, tests_, options_);
    MutableModel& mutation_subject = *made;
    for (std::string& name : selection_.only) {
      name = mutation_subject.system_named(name);
    }
    try {
      run_in(mutation_subject, session);
    } catch (const OriginalFailed& failed) {
      report_.failure = failed.failure;
    }
    if (mutation_subject.criterion().is_paired && mutation_subject.has_pass_or_fail_goal() &&
        !report_.only_lists) {
      report_.detectable =
          detectable_effect(mutation_subject.criterion(), comparisons_in(mutation_subject));
    }
  }

  void run_on_architecture(mutation::Session& session) {
    const energy::LoadedArchitecture design =
        load_design(subject_.path, sources_, report_.warnings);
    const bool has_solver = options_.uses_solver && !report_.only_lists;
    if (tests_.paths.empty() && !report_.only_lists && !options_.generation) {
      throw InputError("an architecture needs tests to be judged by",
                       "name CSV files, or a folder of them, with --tests; `generate` makes some");
    }
    if (has_solver || options_.generation) {
      require_samples(design);
    }
    if (has_solver) {
      energy::solver::require_solver();
    }
    const mutation::SignalThreshold threshold =
        report_.only_lists
            ? design.architecture.testing.threshold.value_or(mutation::SignalThreshold{})
            : threshold_for(design, options_.threshold);
    energy::MutantChecker checker(design, threshold,
                                  has_solver ? std::optional(options_.budget) : std::nullopt,
                                  subject_.seed);
    energy::MutableArchitecture mutation_subject(
        checker, threshold,
        read_tests(tests_.paths, &design.architecture, sources_, report_.warnings),
        options_.generation);
    try {
      run_in(mutation_subject, session);
    } catch (const energy::OriginalFault& fault) {
      report_.failure = {0, fault.diagnostic, ""};
    }
    if (options_.generation && !report_.failure && !session.is_stopping()) {
      report_.suite = {{}, mutation_subject.suite().candidates};
      for (const energy::SignalTest& test : mutation_subject.suite().tests) {
        constexpr std::array origins = {"given", "random", "solver"};
        report_.suite->files.push_back({test.name,
                                        origins.at(static_cast<std::size_t>(test.origin)),
                                        csv_of(test, design.architecture)});
      }
    }
  }

  void run_on_machine(mutation::Session& session) {
    machines::MutableMachine mutation_subject(
        sources_.load(subject_.path),
        {options_.machine.for_reading(), options_.machine.for_exploring(&session.interrupt()),
         tests_.paths, options_.generation ? options_.generation->next_name : nullptr});
    if (tests_.paths.empty() && !report_.only_lists && !options_.generation) {
      throw InputError("a machine needs tests to be judged by",
                       "name .aut files, or a folder of them, with --tests; `generate` makes some");
    }
    run_in(mutation_subject, session);
    if (options_.generation && !session.is_stopping()) {
      report_.suite = suite_of(mutation_subject, report_);
    }
  }

  static std::size_t comparisons_in(const mutation::MutationSubject& mutation_subject) {
    return mutation_subject.tests().size() * mutation_subject.outcomes().size();
  }

  void run_in(mutation::MutationSubject& mutation_subject, mutation::Session& session) {
    report_.subject = mutation_subject.source();
    report_.criterion = mutation_subject.criterion();
    report_.outcomes = mutation_subject.outcomes();
    report_.other_kills = mutation_subject.other_kills();
    if (!report_.only_lists) {
      mutation_subject.criterion().require_power(comparisons_in(mutation_subject));
    }
    std::vector<mutation::Mutant> mutants =
        select_mutants(mutation_subject, selection_, sources_, mutation_subject.warnings);
    if (options_.shown) {
      show(mutants);
    } else {
      const mutation::Plan plan{selection_.excluded, options_.sample,     subject_.seed,
                                tests_.confidence,   options_.only_lists, options_.shard};
      if (options_.shard.count > 1) {
        mutation_subject.notes.push_back(
            fmt::format("this is shard {} of {}, which counts as a sample", options_.shard.number,
                        options_.shard.count));
      }
      take(run_campaign(mutation_subject, std::move(mutants), plan, session), mutation_subject);
    }
    report_.notes = mutation_subject.notes;
    report_.warnings.insert(report_.warnings.begin(), mutation_subject.warnings.begin(),
                            mutation_subject.warnings.end());
  }

  void show(const std::vector<mutation::Mutant>& mutants) {
    const auto found = std::ranges::find(mutants, *options_.shown, &mutation::Mutant::id);
    if (found == mutants.end()) {
      throw InputError(fmt::format("--show: no mutant has the id `{}`", *options_.shown),
                       "--list shows the ids; give the same --values and --mutants as there");
    }
    report_.mutants.push_back(row_of(*found, {}, 3));
    if (found->file != nullptr && found->elsewhere) {
      report_.own_file = found->file->name;
    }
    report_.shown_file = {found->original().name, text_of(*found).text};
  }

  void take(mutation::Findings findings, mutation::MutationSubject& mutation_subject) {
    const std::vector<std::string> tests = mutation_subject.tests();
    const auto subsumed = findings.subsumed(tests.size());
    report_.score = findings.score();
    report_.population = findings.population;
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
      if (auto plot = mutation_subject.plots.extract(entry.mutant.id)) {
        report_.mutants.back().plot = std::move(plot.mapped());
      }
    }
  }

  ModelOptions subject_;
  const TestOptions& tests_;
  const MutateOptions& options_;
  mutation::Selection selection_;
  MutateReport& report_;
  Sources sources_;
};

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
  // Less a hair, since a percentage is seldom exact as a fraction.
  const double least = min_score.value_or(0) - 1e-12;
  if (possible.low >= least) {
    return "holds";
  }
  return possible.high < least ? "fails" : "undecided";
}

ranks::Service service_for_mutants(const ModelOptions& subject, const TestOptions& tests,
                                   const MutateOptions& options) {
  const std::shared_future mutation_subject =
      std::async(std::launch::deferred, mutable_model, subject, tests, options).share();
  return [mutation_subject](const std::string& request, const ranks::Say& say,
                            const std::atomic<bool>& stop) {
    mutation_subject.get()->serve(request, say, stop);
  };
}

MutateReport run_mutate(const ModelOptions& subject, const TestOptions& tests,
                        const MutateOptions& options, const Execution& execution,
                        const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  MutateReport report{.subject = {subject.path, ""},
                      .seed = subject.seed,
                      .only_lists = options.only_lists || options.shown,
                      .confidence = tests.confidence,
                      .min_score = options.min_score};
  // A store is not made for a subject that does not exist.
  Sources().load(subject.path);
  mutation::Store store(report.only_lists ? std::nullopt : options.store, subject.path);
  for (const std::string& path : options.merged_stores) {
    store.merge(path);
  }
  mutation::Session session(session_options(execution, progress, options.reuses), store);
  MutateCommand(subject, tests, options, report).run(session);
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

}  // namespace sosie::commands
