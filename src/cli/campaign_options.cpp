#include "cli/campaign_options.hpp"

#include "support/text.hpp"

namespace sosie::cli {
namespace {

/// As a share.
double read_percent(const char* option, const std::string& value) {
  const double percent =
      parse_real(value.ends_with('%') ? value.substr(0, value.size() - 1) : value).value_or(-1);
  if (!Range{0, 100}.contains(percent)) {
    refuse_value(option, "a percentage from 0 to 100", value);
  }
  if (percent > 0 && percent < 1 && !value.ends_with('%')) {
    refuse_value(option, "a percentage, and one below 1 with its `%`", value);
  }
  return percent / 100;
}

mutation::SampleSize read_sample(const std::string& value) {
  const std::optional<std::int64_t> count = parse_integer(value);
  if (count > 0) {
    return {.count = count};
  }
  const double share =
      value.ends_with('%') ? read_percent("--sample", value) : parse_real(value).value_or(0);
  if (share <= 0 || share > 1) {
    refuse_value("--sample", "a share of the mutants, such as 10%, or their number", value);
  }
  return {.share = share};
}

}  // namespace

void declare_traffic(Options& options, Arguments& arguments, const std::string& reference_time) {
  traffic::Conditions& conditions = arguments.tests.conditions;
  options.real("--timeout", {1, 1e6}, "End a run after so many times " + reference_time,
               conditions.timeout_factor);
  options.real("--amber", {0, 3600},
               "Seconds of amber when a policy takes a light or hands it back",
               conditions.amber_seconds);
  options.real("--patience", {0.1, 1e6},
               "Real seconds without a tick after which SUMO counts as hung", conditions.patience);
}

void declare_mutants(Options& options, Arguments& arguments) {
  commands::MutateOptions& mutate = arguments.mutate;
  mutation::Selection& selection = mutate.selection;
  options.begin_group("Mutants");
  options.items(
      "--operators", "LIST",
      "Among AR,VR,VD,NCR,ROR,AOR,FR,NVE, for a machine also FG,MC,MS,MT,CS,CT, or for an "
      "EAXML file ERO,PRO,ETO,CRO,CIO,TRO; by "
      "default all, and none with --mutants",
      selection.operators);
  options.items("--values", "LIST",
                "What replaces a number x (default 0,x/2,x*2, and x-1,x+1 if it is whole)",
                selection.values);
  options.items("--only", "NAME",
                "Mutate only this policy, system, module, function, component or state",
                selection.only);
  options.items("--exclude", "ID", "Leave this mutant out", selection.excluded);
  options.file("--mutants", "A folder of your own faulty versions", selection.own_folder)
      .value_name = "DIR";
  options.text("--sample", "SIZE", "Run a random share of them, as in 10%, or so many",
               [&mutate](const std::string& value) { mutate.sample = read_sample(value); });
  options.real("--confidence", {0.5, 1 - 1e-12}, "Confidence of a sample's interval",
               arguments.tests.confidence);
}

void declare_criterion(Options& options, Arguments& arguments) {
  commands::MutateOptions& mutate = arguments.mutate;
  options.begin_group("Kills");
  options.whole("--runs", 1, limits::campaign_runs,
                "Runs of each version in each test (default 10; 1,000 for a model)", mutate.runs);
  options.real("--alpha", {1e-300, 0.5},
               "Bound on the chance of killing a mutant with the same distribution", mutate.alpha);
  options.flag("--paired", "Test pairs of runs with one seed (the default for a model)",
               [&mutate] { mutate.is_paired = true; });
  options
      .flag("--unpaired", "The Mann-Whitney U test (the default for policies)",
            [&mutate] { mutate.is_paired = false; })
      .excludes = {"--paired"};
  options.text("--correction", "NAME",
               "holm over tests and outcomes (the default), or none, as in Yun et al.",
               [&mutate](const std::string& value) {
                 mutate.is_corrected = is_second("--correction", value, "none", "holm");
               });
  options.text("--metric", "NAME",
               "travel-time (the default), total-time, teleports or collisions, perhaps with :TYPE",
               [&mutate](const std::string& value) { mutate.metric = value; });
}

void declare_min_score(Options& options, Arguments& arguments) {
  commands::MutateOptions& mutate = arguments.mutate;
  options
      .text("--min-score", "PERCENT", "Exit with status 1 unless the score reaches this",
            [&mutate](const std::string& value) {
              mutate.min_score = read_percent("--min-score", value);
            })
      .excludes = {"--list", "--show"};
}

void declare_threshold(Options& options, Arguments& arguments, const std::string& usual) {
  options.text("--threshold", "ENERGY",
               "A greater difference counts, as in 4 or 1% (default: " + usual + ")",
               [&mutate = arguments.mutate](const std::string& value) {
                 mutate.threshold = mutation::SignalThreshold::parse(value);
                 if (!mutate.threshold) {
                   refuse_value("--threshold", "an energy from 0, or a percentage", value);
                 }
               });
}

void declare_energy(Options& options, Arguments& arguments) {
  commands::MutateOptions& mutate = arguments.mutate;
  options.begin_group("Architectures");
  declare_threshold(options, arguments, "the side file's");
  options.whole("--budget", 1, std::numeric_limits<std::uint32_t>::max(),
                "Z3's units of work for each mutant (default " + with_commas(mutate.budget) + ")",
                mutate.budget);
  options
      .flag("--no-solver", "Ask Z3 nothing, so that equivalent mutants count as survivors",
            [&mutate] { mutate.uses_solver = false; })
      .excludes = {"--budget"};
}

void declare_store(Options& options, Arguments& arguments) {
  commands::MutateOptions& mutate = arguments.mutate;
  options.file("--store", "Keep results in this SQLite file, and use those that it has",
               mutate.store);
  options.flag("--no-reuse", "Share no runs or native code between mutants, and read no store",
               [&mutate] { mutate.reuses = false; });
}

void declare_shards(Options& options, Arguments& arguments) {
  commands::MutateOptions& mutate = arguments.mutate;
  options.text("--shard", "K/N", "Run only the Kth of N parts of the mutants, from 1",
               [&mutate](const std::string& value) {
                 const std::vector<std::string> parts = split(value, '/');
                 const auto number_at = [&](std::size_t at) {
                   return parts.size() == 2 ? parse_integer(parts[at]).value_or(0) : 0;
                 };
                 mutate.shard = {number_at(0), number_at(1)};
                 if (mutate.shard.number < 1 || mutate.shard.number > mutate.shard.count) {
                   refuse_value("--shard", "K/N with K from 1 to N, as in 2/8", value);
                 }
               });
  Option& merged = options.list("--merge", "STORE",
                                "First copy the results of these stores into that of --store",
                                mutate.merged_stores);
  merged.values = Option::Values::many;
  merged.excludes = {"--no-reuse", "--list", "--show"};
}

void declare_campaign_output(Options& options, Arguments& arguments) {
  options.whole("--top", 1, limits::count, "Mutants in each list (default 10)", arguments.top);
  options.file("--junit", "Also write JUnit XML", arguments.junit_file);
  options.file("--stryker", "Also write JSON for the report viewers of Stryker",
               arguments.stryker_file);
}

}  // namespace sosie::cli
