#include "commands/campaign_options.hpp"

#include <filesystem>
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

/// Gives the percentage as a share, from 0 to 1.
double read_percent(const char* option, const std::string& value) {
  const double percent =
      parse_real(value.ends_with('%') ? value.substr(0, value.size() - 1) : value).value_or(-1);
  if (!Range{0, 100}.contains(percent)) {
    subjects::refuse_value(option, "a percentage from 0 to 100", value);
  }
  if (percent > 0 && percent < 1 && !value.ends_with('%')) {
    subjects::refuse_value(option, "a percentage, and one below 1 with its `%`", value);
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
    subjects::refuse_value("--sample", "a share of the mutants, such as 10%, or their number",
                           value);
  }
  return {.share = share};
}

mutation::Shard read_shard(const std::string& value) {
  const std::vector<std::string> parts = split(value, '/');
  const auto number_at = [&](std::size_t at) {
    return parts.size() == 2 ? parse_integer(parts[at]).value_or(0) : 0;
  };
  const mutation::Shard shard{number_at(0), number_at(1)};
  if (shard.number < 1 || shard.number > shard.count) {
    subjects::refuse_value("--shard", "K/N with K from 1 to N, as in 2/8", value);
  }
  return shard;
}

}  // namespace

void declare_mutants(Options& options, subjects::CampaignOptions& campaign) {
  mutation::Selection& selection = campaign.selection;
  options.begin_group("Mutants");
  options.items("--operators", "LIST", "Which to apply (default: all; none with --mutants)",
                selection.operators);
  options.items("--values", "LIST",
                "What replaces a number x (default 0,x/2,x*2, and x-1,x+1 if it is whole)",
                selection.values);
  options.items("--only", "NAME",
                "Mutate only this policy, system, module, function, component or state",
                selection.only);
  options.items("--exclude", "ID", "Leave this mutant out", selection.excluded);
  Option& own =
      options.file("--mutants", "A folder of your own faulty versions", selection.own_folder);
  own.value_name = "DIR";
  own.names_inputs = true;
  options.text("--sample", "SIZE", "Run a random share of them, as in 10%, or so many",
               [&campaign](const std::string& value) { campaign.sample = read_sample(value); });
  options.real("--confidence", {0.5, 1 - 1e-12}, "Confidence of a sample's interval",
               campaign.confidence);
}

void declare_min_score(Options& options, subjects::CampaignOptions& campaign) {
  options.begin_group("Kills");
  Option& least =
      options.text("--min-score", "PERCENT", "Exit with status 1 unless the score reaches this",
                   [&campaign](const std::string& value) {
                     campaign.min_score = read_percent("--min-score", value);
                   });
  least.excludes = {"--list", "--show"};
}

void declare_store(Options& options, subjects::CampaignOptions& campaign) {
  options.begin_group(Options::running);
  Option& store = options.file(
      "--store", "Keep results in this SQLite file, and use those that it has", campaign.store);
  store.names_inputs = true;
  options.flag("--no-reuse", "Share no runs or native code between mutants, and read no store",
               [&campaign] { campaign.reuses = false; });
}

void declare_shards(Options& options, subjects::CampaignOptions& campaign) {
  options.text("--shard", "K/N", "Run only the Kth of N parts of the mutants, from 1",
               [&campaign](const std::string& value) { campaign.shard = read_shard(value); });
  Option& merged =
      options.paths("--merge", "First copy the results of these stores into that of --store",
                    campaign.merged_stores);
  merged.value_name = "STORE";
  merged.excludes = {"--no-reuse", "--list", "--show"};
}

void require_place_for_store(const subjects::CampaignOptions& campaign) {
  // SQLite refuses any other file that is no database, but takes one of a single byte for empty.
  std::error_code ignored;
  if (campaign.store && std::filesystem::file_size(*campaign.store, ignored) == 1) {
    throw InputError::about_file(*campaign.store,
                                 "this is no store of Sosie, so it is not replaced");
  }
}

}  // namespace sosie::commands
