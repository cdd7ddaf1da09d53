#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analyses/mutation/campaign.hpp"
#include "analyses/mutation/selection.hpp"
#include "subjects/call.hpp"
#include "subjects/failed_run.hpp"
#include "subjects/session_cost.hpp"

/// The part of a mutation campaign that is the same for all kinds of subject.
namespace sosie::subjects {

struct CampaignOptions {
  mutation::Selection selection = {};
  mutation::SampleSize sample = {};
  /// The confidence of the interval that a sample gives for the score.
  double confidence = 0.95;
  mutation::Shard shard = {};
  bool only_lists = false;
  std::optional<std::string> shown = {};  ///< the id of the one mutant to show
  std::optional<std::string> store = {};
  /// Stores whose results are first copied into `store`.
  std::vector<std::string> merged_stores = {};
  bool reuses = true;
  std::optional<double> min_score = {};  ///< from 0 to 1
};

/// What a kind of subject adds to the report of a campaign.
struct ReportSection {
  /// They follow the kill criterion, in the text and on the page.
  std::vector<std::string> lines = {};
  /// They follow `criterion` in the JSON.
  JsonFields fields = {};
};

struct MutateReport {
  struct Mutant {
    std::string id;
    std::string op;
    std::string scope;
    Position begin;
    Position end;
    std::string before;
    std::string after;
    std::vector<std::string> exchanged;
    std::string diff;
    mutation::MutantVerdict verdict;
    std::optional<mutation::Plot> plot = {};
  };

  struct TestScore {
    std::string name;
    std::optional<double> score;
    std::int64_t kills = 0;
    std::int64_t sole_kills = 0;
    bool is_in_subset = false;
    /// The other tests that kill something, and nothing that this one does not kill.
    std::vector<std::size_t> subsumes = {};
  };

  Source subject = {};
  /// How the report viewers of Stryker are to highlight the subject's text.
  std::string language = "text";
  std::uint64_t seed = 0;
  bool only_lists = false;
  std::vector<TestScore> tests = {};
  /// Whether the tests were chosen as the fewest with their kills, so that no subset is reported.
  bool are_tests_minimised = false;
  /// Empty if the tests pass or fail by themselves, and no outcomes are compared.
  std::vector<mutation::OutcomeName> outcomes = {};
  mutation::KillCriterion criterion = {};
  std::vector<ReportSection> sections = {};
  std::vector<Mutant> mutants = {};
  /// The whole text of the mutant that is shown, under the name of the file that it changes.
  std::optional<Source> shown_file = {};
  /// The user's own file, if the mutant that is shown is one and cannot be written elsewhere.
  std::optional<std::string> own_file = {};
  std::optional<double> score = {};
  // These five are as in `mutation::Findings`.
  std::int64_t population = 0;
  std::int64_t drawn = 0;
  bool is_population_exact = true;
  std::optional<Range> interval = {};
  bool is_subset_smallest = true;

  double confidence = 0.95;
  std::optional<double> min_score = {};
  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  std::optional<FailedRun> failure = {};
  SessionCost effort = {};

  [[nodiscard]] std::int64_t count(mutation::Status status) const;
  /// `holds`, `fails` or `undecided`: whether all mutants, and not just those drawn or judged,
  /// reach `min_score`.
  [[nodiscard]] std::string_view min_score_verdict() const;
};

/// A campaign with its store open, which waits for the subject's mutants and tests.
class Campaign {
 public:
  Campaign(CampaignOptions options, mutation::Session& session, MutateReport& report)
      : options_(std::move(options)), session_(session), report_(report) {}

  /// Selects the mutants, and lists, shows or tries them. Throws `InputError`.
  void run(mutation::MutationSubject& subject);

  /// Whether no mutant is run, so that the subject needs no tests.
  [[nodiscard]] bool only_lists() const { return report_.only_lists; }
  CampaignOptions& options() { return options_; }
  mutation::Session& session() { return session_; }
  MutateReport& report() { return report_; }
  /// It keeps texts for as long as the campaign lasts.
  Sources& sources() { return sources_; }

 private:
  void show(const mutation::Catalogue& mutants);
  void take(mutation::Findings findings, mutation::MutationSubject& subject);

  CampaignOptions options_;
  mutation::Session& session_;
  MutateReport& report_;
  Sources sources_;
};

/// Opens the store, lets `conduct` run the campaign, and saves the store, which is the only file
/// that it writes. Throws `InputError` on wrong input.
MutateReport with_campaign(const Call& call, const CampaignOptions& options,
                           const std::function<void(Campaign&)>& conduct);

}  // namespace sosie::subjects
