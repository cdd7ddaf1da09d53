#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lts/graph.hpp"
#include "runs/ranks/follower.hpp"
#include "subjects/call.hpp"
#include "subjects/campaign.hpp"
#include "subjects/generation.hpp"
#include "subjects/options.hpp"
#include "subjects/report.hpp"
#include "subjects/trace.hpp"
#include "support/output.hpp"

namespace sosie::subjects {

struct ModelOptions;

/// How sure a kind of subject is that a file is one of its own. The surest gets the file.
enum class Match : std::uint8_t { none, by_default, by_ending, by_content };

/// A single file that a command is going to write.
struct PlannedFile {
  std::optional<std::string> path;
  OutputFormat format;
  /// No command reads a report, so a folder of inputs may hold one.
  bool is_report = false;
};

/// What a command is going to write. It is checked before the work, so that no result is lost.
struct PlannedOutputs {
  /// An entry without a path is passed over.
  std::vector<PlannedFile> files = {};
  /// Files that the command writes into a folder, and that no other output may replace.
  std::vector<std::string> reserved = {};
};

/// Makes the graph of a file that describes a transition system in another notation. The function
/// that it is given turns the text of a label into the label. Throws `InputError`.
using SystemTranslator =
    std::function<lts::Graph(const std::function<lts::Label(const std::string&)>& label_for,
                             const lts::Budget& budget, std::vector<Diagnostic>& warnings)>;

/// A kind of thing that commands work on, such as models or traffic policies. An object lives for
/// one call of the program, and holds the values of the options that it has declared.
///
/// A subject overrides the functions of the commands for which `files_for` is not empty, and only
/// those are called. All of them throw `InputError` on wrong input.
class Subject {
 public:
  Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  virtual ~Subject() = default;

  // Recognition.

  /// What messages call it, as in "a model".
  [[nodiscard]] virtual std::string noun() const = 0;
  [[nodiscard]] virtual Match recognise(const SubjectFile& file, const Call& call) const = 0;
  /// Describes its files for the help of a command, as in "an EAXML file". Empty if the command
  /// cannot work on this kind of subject.
  [[nodiscard]] virtual std::string files_for(Command command) const = 0;
  /// Throws `InputError` if it has words of its own for a command that cannot work on it.
  virtual void refuse_command(const Call& /*call*/) const {}

  /// Throws `InputError` if the tests of `test` can only be its own. It is asked when the file is
  /// another subject's.
  virtual void refuse_own_tests(const Call& /*call*/) const {}

  // Options and files.

  /// Declares the options that it takes in a command. Several subjects may declare the same one.
  virtual void declare(Command /*command*/, Options& /*options*/) {}
  /// Words the refusal of an option that only other subjects take, as `Refusal::wording`.
  [[nodiscard]] virtual std::string refusal_of(const Option& option, const Call& /*call*/) const {
    return option.refusal.wording;
  }
  /// Refuses options that do not go together, and chooses the defaults that depend on others.
  virtual void settle(const Call& /*call*/) {}
  [[nodiscard]] virtual PlannedOutputs outputs(const Call& /*call*/) const { return {}; }
  /// The files that its file and its tests refer to, which no output may replace.
  [[nodiscard]] virtual std::vector<std::string> referred_inputs(const Call& /*call*/) const {
    return {};
  }

  // Commands.

  /// `check`, `localize` and `explain` work on any subject that can be read as a model.
  [[nodiscard]] virtual ModelOptions as_model(const Call& call) const;
  /// Empty unless `lts` needs this subject to read the file.
  [[nodiscard]] virtual SystemTranslator as_system(const SubjectFile& /*file*/) const { return {}; }
  /// Either sends runs to the sink row by row, or gives a report of its own.
  [[nodiscard]] virtual std::variant<SimulateEnd, Report> simulate(const Call& call,
                                                                   TraceSink& sink) const;
  [[nodiscard]] virtual Report slice(const Call& call) const;
  /// Makes a `MutationSubject`, hands it to `campaign.run`, and adds its sections to the report.
  virtual void mutate(const Call& call, Campaign& campaign) const;
  /// The files that make up a mutant which the user wants at the path of `-o`.
  [[nodiscard]] virtual std::vector<FileText> files_of_mutant(const Call& call,
                                                              const Source& mutant) const;
  [[nodiscard]] virtual std::variant<GenerateReport, Report> generate(
      const Call& call, const GenerateOptions& options, const CampaignOptions& campaign) const;
  [[nodiscard]] virtual Report test(const Call& call) const;
  [[nodiscard]] virtual Report convert(const Call& call) const;

  // Ranks.

  /// The files beside its own that each rank reads for itself, and that all must see alike.
  [[nodiscard]] virtual std::vector<std::string> inputs_of_ranks(const Call& /*call*/) const {
    return {};
  }
  /// What the other ranks do in `simulate`, `mutate` and `generate`. Empty if they get no work. It
  /// outlives the subject, so it must hold copies of what it needs.
  [[nodiscard]] virtual ranks::Service service(const Call& /*call*/,
                                               const CampaignOptions& /*campaign*/) const {
    return {};
  }
};

using Subjects = std::vector<std::unique_ptr<Subject>>;

}  // namespace sosie::subjects
