#pragma once

#include "runs/runner.hpp"
#include "subjects/model/loaded_model.hpp"
#include "subjects/timing.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct SliceOptions {
  std::vector<std::string> variables;
  std::vector<std::int64_t> lines;
  std::optional<std::string> output;
  std::optional<std::int64_t> why;
  bool is_dynamic = false;
  std::int64_t runs = 1000;
  std::optional<double> until;
};

struct SliceReport {
  /// Something with a name that goes, and that is not within another such thing.
  struct Dropped {
    Part::Kind kind = Part::Kind::variable;
    std::string name;
    int line = 0;
  };

  /// A stretch of `source` that goes, by its offsets.
  struct Cut {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool is_by_sample = false;  ///< the static slice keeps it
  };

  struct Line {
    int number = 0;
    std::string text;
    std::string remark = {};
  };

  struct Sample {
    std::int64_t runs = 0;
    /// The outermost statements that go only because no sampled run reached them.
    std::vector<Line> unreached = {};
    /// The others that go and that the static slice keeps, in all.
    std::int64_t unused = 0;
    /// Those that no run needed, and without which the model would not compile.
    std::int64_t put_back = 0;
    std::int64_t escapes = 0;  ///< among as many fresh runs, those that needed a dropped part
    double doubt = 0;          ///< as in `SliceRecord`
  };

  struct Explanation {
    int line = 0;
    bool is_kept = false;
    /// Each bears on the next as its remark says, and the last on the criterion.
    std::vector<Line> chain = {};
    std::string reason_to_go = {};
  };

  std::string model;
  std::optional<std::string> output;
  std::uint64_t seed = 0;
  Settings settings = {};
  std::string criterion = {};
  std::string source = {};
  std::string text = {};  ///< the text of the slice
  std::int64_t statements_before = 0;
  std::int64_t statements_after = 0;
  /// The lines of `source` that have code: those with some that stays, and the others.
  std::vector<int> kept_lines = {};
  std::vector<int> dropped_lines = {};
  std::vector<Cut> cuts = {};  ///< in order, with the comments that go
  std::vector<Dropped> dropped = {};
  std::vector<std::string> idle = {};
  std::vector<std::string> lost = {};
  std::vector<std::string> fixed = {};
  std::optional<Sample> sample = {};
  std::optional<Explanation> why = {};
  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  std::optional<FailedRun> failure = {};
  bool interrupted = false;
  Timing timing = {};
};

/// Throws `InputError` on wrong input. It writes no file.
SliceReport run_slice(const ModelOptions& model, const SliceOptions& options, Execution execution,
                      const std::function<void(const Progress&)>& progress = {});

}  // namespace sosie::subjects
