#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "analyses/estimation/check.hpp"

namespace sosie::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Words = std::vector<std::string>;

/// A file that exists for as long as this object does.
class TempFile {
 public:
  TempFile(const std::string& name, const std::string& content);
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] std::string content() const;
  /// Writes another file that goes with this one, perhaps in a new folder, and gives its path.
  [[nodiscard]] std::string beside(const std::string& name, const std::string& content) const;

 private:
  std::string folder_;
  std::string path_;
};

std::string content_of(const std::string& path);

struct Reply {
  int status = 0;
  std::string out;
  std::string messages;
};

/// What a command of the shell prints. It must not fail.
std::string output_of(const std::string& command);

/// Runs the whole program, in this process.
Reply sosie(const Words& words);
/// `sosie COMMAND FILE OPTIONS...` on a model in either language.
Reply sosie_on(const std::string& command, const std::string& model, const Words& options = {});

/// The results of `sosie check FILE OPTIONS...`, which must not fail.
std::vector<estimation::GoalResult> check_file(const std::string& path, const Words& options);
estimation::GoalResult check_model(const std::string& model, const std::string& property,
                                   const Words& options = {});
/// The outcome of a property in a model whose runs are all alike.
double outcome(const std::string& model, const std::string& property);

/// The watched values in each state of run 0, joined by commas, which both executors must agree on.
Words trace(const std::string& model, const Words& watches, int until, const Words& options = {});

/// The estimate lies within 4.5 standard errors of the reference, both sides' together.
testing::AssertionResult agrees(const estimation::GoalResult& result, double reference,
                                double reference_error = 0);
/// Checks a property with so many runs that agreeing means being within 0.01 and a fifth of a
/// probability, or 2% of an expectation. If that takes more steps than `most_steps`, it makes
/// fewer runs, and prints that it did.
estimation::GoalResult check_closely(const std::string& path, const Words& options,
                                     double reference, double most_steps = 1e8);
testing::AssertionResult has_value(const std::string& model, const std::string& property,
                                   double reference);

/// The arguments of a replay command, whose only quoting is plain single quotes.
Words words_of(const std::string& command);

std::string project_path(const std::string& relative);
Words operator+(Words words, const Words& more);

}  // namespace sosie::test
