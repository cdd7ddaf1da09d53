#pragma once

#include <memory>
#include <set>

#include <map>
#include "formats/lts/system_files.hpp"
#include "lts/graph.hpp"
#include "lts/reduce.hpp"
#include "lts/relabelling.hpp"
#include "subjects/subject.hpp"
#include "subjects/timing.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// The options of the commands on transition systems.
struct LtsOptions {
  std::vector<std::string> paths = {};
  std::optional<std::string> output = {};
  lts::RelabellingRules rules = {};
  formats::DotOptions dot = {};
  bool writes_tau = false;
  std::int64_t max_states = lts::Budget{}.max_states;

  /// How to read the files that are in another notation, such as state machines, by their paths.
  std::map<std::string, SystemTranslator> translators = {};

  /// The equivalence to reduce or compare by. Empty stands for ioco.
  std::optional<lts::Equivalence> equivalence = {};
  /// Patterns for the labels that are inputs, and for those that are outputs.
  std::vector<std::string> inputs = {};
  std::vector<std::string> outputs = {};

  /// A file, or the formula itself.
  std::string formula = {};
  /// The tests among which a trace is looked for.
  std::vector<std::string> tests = {};
  std::vector<std::string> trace = {};
  std::vector<std::string> purposes = {};
  bool wants_complete_graph = false;
};

struct Suite {
  std::vector<std::string> names;
  std::vector<lts::Graph> tests;  ///< each from state 0
  std::set<lts::Label> verdicts;
};

/// Reads systems with the same labels. Its functions throw `InputError`.
class SystemReader {
 public:
  SystemReader(const LtsOptions& options, const std::atomic<bool>& interrupt);

  /// A folder is a suite, which it merges.
  lts::Graph read(const std::string& path);
  /// Reads tests from files, and from folders of .aut files, without their branches to the verdict
  /// fail.
  Suite read_suite(const std::vector<std::string>& paths);
  /// The names of the tests that have these steps, at their start or anywhere.
  [[nodiscard]] std::vector<std::string> tests_with(Suite& suite, const lts::Trace& trace,
                                                    bool is_anywhere = false) const;

  [[nodiscard]] const std::shared_ptr<lts::Labels>& labels() const { return labels_; }
  [[nodiscard]] const lts::Budget& budget() const { return budget_; }
  /// The warnings about all that it has read.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;

 private:
  lts::Graph read_file(const std::string& path, const lts::LabelMaker& label_for);

  const LtsOptions& options_;
  lts::Budget budget_;
  std::shared_ptr<lts::Labels> labels_ = std::make_shared<lts::Labels>();
  lts::Relabelling relabelling_;
  std::vector<Diagnostic> warnings_;
};

/// The format in which `write_system` writes to this path.
const OutputFormat& format_of_system(const std::string& path);

/// Writes DOT if the path ends so, and otherwise .aut.
void write_system(const std::string& path, const lts::Graph& graph, const lts::Labels& labels,
                  bool writes_tau);

/// Empty if one of these labels fits what is written as `text`.
std::optional<Diagnostic> warning_if_unmatched(const Span& span, const std::string& text,
                                               const std::vector<std::string>& labels,
                                               const std::function<bool(const std::string&)>& fits);

}  // namespace sosie::subjects
