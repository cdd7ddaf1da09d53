#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>
#include "subjects/model/check.hpp"
#include "subjects/model/explain.hpp"
#include "subjects/model/localize.hpp"
#include "subjects/subject.hpp"

namespace sosie::commands {

using subjects::Call;
using subjects::Command;
using subjects::Option;
using subjects::Options;
using subjects::Subject;

/// What a command has found, as plain data.
using Result = std::variant<subjects::CheckReport, subjects::LocalizeReport,
                            subjects::ExplainReport, subjects::SimulateEnd, subjects::MutateReport,
                            subjects::GenerateReport, subjects::Report>;

/// What a command needs to declare its options.
struct Declaration {
  Options& options;
  /// It receives the values that all kinds of subject share.
  Call& call;
  /// The kinds of file that the command takes, for its help.
  std::string files;
  /// Adds the options of the subjects. The help lists them at the place of this call.
  std::function<void()> add_subject_options;

  /// Declares the argument that names the subject's file.
  Option& file(const std::string& name) const;
  /// Declares `-o`.
  Option& output(const std::string& help) const;
};

/// One command of the program. An object lives for one call, and holds the values of the command's
/// own options. Its functions are called in the order in which they stand here, and throw
/// `InputError` on wrong input.
class Handler {
 public:
  /// `name` is one word, or two for a command within another.
  Handler(Command command, std::string name, std::string help)
      : command_(command), name_(std::move(name)), help_(std::move(help)) {}
  Handler(const Handler&) = delete;
  Handler& operator=(const Handler&) = delete;
  virtual ~Handler() = default;

  [[nodiscard]] Command command() const { return command_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& help() const { return help_; }

  virtual void declare(const Declaration& declaration) = 0;
  /// Finds the subject of the call's file, and refuses one that the command cannot work on.
  virtual void recognise(const subjects::Subjects& all, Call& call);
  /// Refuses options that do not go together.
  virtual void settle(const Call& call) { subject().settle(call); }
  [[nodiscard]] virtual subjects::PlannedOutputs outputs(const Call& call) const {
    return subject().outputs(call);
  }
  /// `sink` is for a command that shows runs while it makes them.
  [[nodiscard]] virtual Result run(const Call& call, subjects::TraceSink& sink) const = 0;
  /// What the other ranks do while the first one runs the command. Empty if they get no work.
  [[nodiscard]] virtual ranks::Service service(const Call& call) const {
    return subject().service(call, {});
  }

  /// The subject of each file that the command has recognised. Only `lts` has more than one.
  [[nodiscard]] const std::vector<Subject*>& recognised() const { return recognised_; }
  [[nodiscard]] Subject& subject() const { return *recognised_.at(0); }

 protected:
  /// Gives the subject that is surest that the file is its own, and adds it to those recognised.
  Subject& recognise_file(const subjects::Subjects& all, const subjects::SubjectFile& file,
                          const Call& call);
  /// Says why the command cannot work on the subject. It must throw `InputError`.
  virtual void refuse_subject(const Call& call) const;
  /// The cause that `refuse_subject` gives, unless the subject has its own or the file is missing.
  [[nodiscard]] virtual std::string objection_to_subject() const;

 private:
  Command command_;
  std::string name_;
  std::string help_;
  std::vector<Subject*> recognised_;
};

using Handlers = std::vector<std::unique_ptr<Handler>>;

/// One new object for each command, in the order of the help.
Handlers all_handlers();

// Each of these is defined in the file of its command.
std::unique_ptr<Handler> check_command();
std::unique_ptr<Handler> simulate_command();
std::unique_ptr<Handler> localize_command();
std::unique_ptr<Handler> explain_command();
std::unique_ptr<Handler> slice_command();
std::unique_ptr<Handler> mutate_command();
std::unique_ptr<Handler> generate_command();
std::unique_ptr<Handler> test_command();
std::unique_ptr<Handler> convert_command();
Handlers lts_commands();

}  // namespace sosie::commands
