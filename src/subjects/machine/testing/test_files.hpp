#pragma once

#include <map>

#include "subjects/machine/testing/test.hpp"

namespace sosie::machines {

/// The name of the JSON file that holds a whole suite.
constexpr std::string_view suite_file = "suite.json";

/// Whether the path is an .aut or JSON file, or a folder with .aut files and no CSV file.
bool holds_only_traces(const std::string& path);

/// Reads tests from .aut files, folders of them, and suites in JSON. A `?` or `!` in a label
/// becomes `ctr` or `obs`. Throws `InputError`.
std::vector<TestGraph> read_tests(const std::vector<std::string>& paths, Alphabet& alphabet,
                                  const lts::Budget& budget);

/// Returns the text of the test's .aut file. No other thread may use the alphabet meanwhile.
std::string aut_of(const TestGraph& test, Alphabet& alphabet);

/// Returns the text of a suite in JSON. `kills` has, for each test, the ids of the mutants that it
/// kills.
std::string json_of(const std::vector<TestGraph>& tests,
                    const std::vector<std::vector<std::string>>& kills, const std::string& subject,
                    Alphabet& alphabet);

struct EarlierSuite {
  std::string subject;
  /// The digests of the .aut files that were written beside it, by the names of their tests.
  std::map<std::string, std::string> digests;
};

/// Throws `InputError` if the file is no suite, or one that has been changed.
EarlierSuite earlier_suite(const std::string& path);

}  // namespace sosie::machines
