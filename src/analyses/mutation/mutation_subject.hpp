#pragma once

#include "analyses/mutation/catalogue.hpp"
#include "analyses/mutation/kill_criterion.hpp"
#include "analyses/mutation/session.hpp"
#include "analyses/mutation/trial.hpp"
#include "analyses/mutation/values.hpp"
#include "support/diagnostic.hpp"

namespace sosie::mutation {

/// Something that is measured in each run.
struct OutcomeName {
  std::string name;
  /// Empty if nothing says which way is better.
  std::optional<bool> is_more_better = {};
};

/// What is known of a version of the subject before it runs.
struct Screening {
  /// Why it is invalid; empty if it is not.
  std::string objection = {};
  /// A digest that versions share only if they behave alike in every test that there could be.
  std::string meaning = {};
};

/// The mutants that are to be run.
using PendingMutants = std::vector<const Mutant*>;

/// Whether any test at all could kill a mutant.
struct EquivalenceDecision {
  enum class Equivalence : std::uint8_t { proven, refuted, open };

  Equivalence equivalence = Equivalence::open;
  std::string reason = {};
};

/// A signal of a mutant and of the original, in the test where they are furthest apart.
struct Plot {
  std::string time_title;
  std::string value_title;
  std::string caption;
  std::vector<double> times;
  std::vector<double> original;
  std::vector<double> mutant;
  std::vector<double> limits;  ///< the greatest difference that is allowed at each time
};

/// A kind of subject with its tests: all that a campaign sees of it.
class MutationSubject {
 public:
  MutationSubject() = default;
  MutationSubject(const MutationSubject&) = delete;
  MutationSubject& operator=(const MutationSubject&) = delete;
  virtual ~MutationSubject() = default;

  [[nodiscard]] virtual const Source& source() const = 0;
  [[nodiscard]] virtual std::vector<std::string> tests() const = 0;
  [[nodiscard]] virtual std::vector<OutcomeName> outcomes() const = 0;
  [[nodiscard]] virtual KillCriterion criterion() const = 0;
  /// Throws `InputError` if no outcomes could ever kill a mutant.
  virtual void require_power() const {}
  [[nodiscard]] virtual std::vector<std::string> operators() const = 0;
  [[nodiscard]] virtual std::vector<Mutant> mutants(const ReplacementValues& values) const = 0;
  /// The same mutants. A subject that has very many overrides this, and does not write them out.
  [[nodiscard]] virtual Catalogue catalogue(const ReplacementValues& values) const {
    return Catalogue(mutants(values));
  }
  [[nodiscard]] virtual std::vector<Mutant> users_mutants(const std::string& folder,
                                                          Sources& sources) const {
    return own_mutants(folder, source(), sources);
  }

  /// Reads a version without running it. Several threads call this at once.
  [[nodiscard]] virtual Screening screen(const Source& version) const = 0;
  /// A subject may override this to keep what it has read for the mutant's trials.
  [[nodiscard]] virtual Screening screen_mutant(const Mutant& mutant) const {
    return screen(text_of(mutant));
  }
  /// A key that a mutant of an operator shares with all its duplicates, and that is found without
  /// reading it. The fewer others share it, the fewer are screened for a sample.
  [[nodiscard]] virtual std::string duplicate_key(const Mutant& /*mutant*/) const { return ""; }
  /// For each pending mutant, a trial for each test. Throws `InputError` if the original fails a
  /// test.
  virtual std::vector<std::vector<Trial>> run_trials(const PendingMutants& pending_mutants,
                                                     Session& session) = 0;
  /// Gives a decision for each mutant that no test has killed, or none at all if this kind of
  /// subject cannot prove equivalence.
  virtual std::vector<EquivalenceDecision> decide_equivalence(const PendingMutants& /*survivors*/,
                                                              Session& /*session*/) {
    return {};
  }

  /// Notes on the results and warnings about the input, which are added as they are found.
  std::vector<std::string> notes;
  std::vector<Diagnostic> warnings;
  /// The plots of the mutants that have one, by their ids.
  std::map<std::string, Plot> plots;
  /// The reasons for a survivor whose runs were all like the original's, and for an equivalent
  /// mutant.
  std::string no_difference = "it never acted differently";
  std::string no_way_to_differ = "no test could tell it from the original";
};

/// The operators of Yun et al. for policies, which serve for models too.
inline const std::vector<std::string> policy_operators = {"AR",  "VR",  "VD", "NCR",
                                                          "ROR", "AOR", "FR", "NVE"};

}  // namespace sosie::mutation
