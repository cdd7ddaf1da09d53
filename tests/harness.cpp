#include "harness.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/app.hpp"
#include "command_results.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

constexpr double standard_errors = 4.5;

bool is_probability(const estimation::GoalResult& result) {
  return result.text.starts_with('P');
}

/// The reference says how a probability's runs vary; an expectation's have to show it themselves.
double deviation_of(const estimation::GoalResult& result, double reference) {
  return is_probability(result)
             ? std::sqrt(reference * (1 - reference))
             : result.standard_error.value() * std::sqrt(static_cast<double>(result.runs));
}

}  // namespace

TempFile::TempFile(const std::string& name, const std::string& content)
    : folder_((std::filesystem::temp_directory_path() / "sosie-XXXXXX").string()) {
  if (mkdtemp(folder_.data()) == nullptr) {
    throw std::runtime_error("cannot make a temporary folder");
  }
  path_ = folder_ + "/" + name;
  std::ofstream(path_, std::ios::binary) << content;
}

TempFile::~TempFile() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Words words_of(const std::string& command) {
  Words words = {""};
  bool is_quoted = false;
  for (const char letter : command) {
    if (letter == '\'') {
      is_quoted = !is_quoted;
    } else if (letter == ' ' && !is_quoted) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return {words.begin() + 1, words.end()};
}

std::string content_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string TempFile::content() const {
  return content_of(path_);
}

std::string TempFile::beside(const std::string& name, const std::string& content) const {
  const std::filesystem::path path = folder_ + "/" + name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
  return path;
}

std::string output_of(const std::string& command) {
  const TempFile output("output", "");
  const std::string errors = output.beside("errors", "");
  EXPECT_EQ(std::system(
                ("{ " + command + "\n} >" + shell_word(output.path()) + " 2>" + shell_word(errors))
                    .c_str()),
            0)
      << command << '\n'
      << content_of(errors);
  return output.content();
}

std::string project_path(const std::string& relative) {
  return SOSIE_ROOT "/" + relative;
}

Reply sosie(const Words& words) {
  std::ostringstream out;
  std::ostringstream messages;
  const std::atomic<bool> interrupt = false;
  const int status = cli::run(words, {out, messages, interrupt});
  return {status, out.str(), messages.str()};
}

Reply sosie_on(const std::string& command, const std::string& model, const Words& options) {
  const TempFile file("model", model);
  return sosie(Words{command, file.path()} + options);
}

std::vector<estimation::GoalResult> check_file(const std::string& path, const Words& options) {
  const auto report = std::get<subjects::CheckReport>(result_of(Words{"check", path} + options));
  if (report.failure || !report.refusals.empty()) {
    throw std::runtime_error(
        render(report.failure ? report.failure->diagnostic : report.refusals.front()));
  }
  std::vector<estimation::GoalResult> results;
  for (const subjects::CheckedPoint& point : report.points) {
    for (const subjects::CheckedGoal& goal : point.goals) {
      results.push_back(goal.result);
    }
  }
  return results;
}

estimation::GoalResult check_model(const std::string& model, const std::string& property,
                                   const Words& options) {
  const TempFile file("model", model);
  return check_file(file.path(), Words{"-p", property} + options).at(0);
}

double outcome(const std::string& model, const std::string& property) {
  const auto in = [&](const char* engine) {
    const estimation::GoalResult result =
        check_model(model, property, {"--runs", "3", "--engine", engine});
    EXPECT_EQ(result.cut_off, 0) << property;
    return result.estimate.value();
  };
  const double interpreted = in("interpret");
  EXPECT_EQ(interpreted, in("compile")) << property;
  return interpreted;
}

Words trace(const std::string& model, const Words& watches, int until, const Words& options) {
  Words words = Words{"--csv", "--until", std::to_string(until)} + options;
  for (const std::string& watch : watches) {
    words = words + Words{"--watch", watch};
  }
  const Reply interpreted = sosie_on("simulate", model, words + Words{"--engine", "interpret"});
  EXPECT_EQ(interpreted.status, 0) << interpreted.messages;
  EXPECT_EQ(interpreted.out, sosie_on("simulate", model, words + Words{"--engine", "compile"}).out);
  Words rows;
  const Words lines = split(trim(interpreted.out), '\n');
  for (std::size_t at = 1; at < lines.size(); ++at) {
    const std::size_t after_time = lines[at].find(',', lines[at].find(',') + 1) + 1;
    rows.push_back(lines[at].substr(after_time));
  }
  return rows;
}

testing::AssertionResult agrees(const estimation::GoalResult& result, double reference,
                                double reference_error) {
  if (result.cut_off > 0) {
    return testing::AssertionFailure() << result.text << ": runs were cut off";
  }
  const double own_error =
      deviation_of(result, reference) / std::sqrt(static_cast<double>(result.runs));
  const double tolerance = standard_errors * std::hypot(own_error, reference_error);
  const double estimate = result.estimate.value();
  return testing::AssertionResult(std::fabs(estimate - reference) <= tolerance)
         << result.text << ": " << estimate << " against " << reference << " +- " << tolerance;
}

estimation::GoalResult check_closely(const std::string& path, const Words& options,
                                     double reference, double most_steps) {
  constexpr double sample_runs = 2000;
  const auto with_runs = [&](double runs, const char* seed) {
    return check_file(path,
                      options + Words{"--runs", std::to_string(std::llround(runs)), "--seed", seed})
        .at(0);
  };
  const estimation::GoalResult sample = with_runs(sample_runs, "1");
  const double tolerance =
      is_probability(sample) ? std::min(0.01, reference / 5) : 0.02 * std::fabs(reference);
  // A little more for an expectation, whose deviation is itself an estimate.
  const double margin = is_probability(sample) ? 1 : 1.3;
  const double needed = std::max(
      sample_runs,
      margin * std::pow(standard_errors * deviation_of(sample, reference) / tolerance, 2) + 1);
  const double affordable = most_steps * sample_runs / static_cast<double>(sample.steps + 1);
  if (affordable < needed) {
    std::cout << "  " << std::llround(affordable) << " runs instead of " << std::llround(needed)
              << ", to save time\n";
  }
  return with_runs(std::min(needed, affordable), "0");
}

testing::AssertionResult has_value(const std::string& model, const std::string& property,
                                   double reference) {
  const TempFile file("model", model);
  return agrees(check_closely(file.path(), {"-p", property}, reference), reference);
}

}  // namespace sosie::test
