#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie {

/// The record in a slice's file of how the slice was made. It is a block of comments, so other
/// tools ignore it.
struct SliceRecord {
  /// What is recorded only for a dynamic slice, which is based on sampled runs.
  struct Sampling {
    /// With 95% confidence, a run differs from the whole model's with at most this probability.
    double doubt = 0;
    /// The time up to which runs were traced, if they were traced for variables or lines.
    std::optional<double> until = {};
  };

  std::string original;  ///< the name of the whole model's file
  /// The slicing criterion consists of goals, variables and lines. A goal is written as in a
  /// property file.
  std::vector<std::string> goals = {};
  std::vector<std::string> variables = {};
  std::vector<std::string> lines = {};
  /// The definitions that the criterion took from a property file or from `--set`, written as in a
  /// property file.
  std::vector<std::string> definitions = {};
  /// The constants whose values from the command line are written into the slice, each as
  /// `NAME=VALUE`.
  std::set<std::string> given = {};
  /// The constants and attributes on whose values the slice relies.
  std::set<std::string> fixed = {};
  /// The names that still exist in the slice, but whose values may differ from those in the whole
  /// model.
  std::set<std::string> lost = {};
  /// The records and messages that have lost fields.
  std::set<std::string> trimmed = {};
  std::optional<Sampling> sampling = {};
  Span span = {};  ///< the block of comments, including its last line break

  /// A short description of the criterion, for use in a message.
  [[nodiscard]] std::string purpose() const;
};

/// Returns nothing if the source is not a slice. Throws `InputError` if its record is damaged or
/// has a newer format.
std::optional<SliceRecord> read_slice_record(const Source& source);

std::string format_slice_record(const SliceRecord& record, std::string_view line_break,
                                std::string_view comment_mark = "//");

}  // namespace sosie
