#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string_view>

#include "lts/labels.hpp"

/// State machines and action systems: their meaning, their faults and their tests.
namespace sosie::machines {

using lts::Label;
using lts::Trace;

/// Model time, as opposed to real time.
using Milliseconds = std::int64_t;

enum class LabelKind : std::uint8_t { internal, input, output, delay, quiescence };

/// The labels of a model, its mutants and its tests. Any thread may use it.
class Alphabet {
 public:
  Label add(std::string_view text);
  /// Returns the label `ctr NAME`. An event has it even if only the machine itself sends the event.
  Label event(std::string_view name) { return add("ctr " + std::string(name)); }
  /// Returns the label `obs NAME`.
  Label output(std::string_view name) { return add("obs " + std::string(name)); }
  /// Returns the label `obs after(SECONDS)`, with which a machine lets time pass.
  Label delay(Milliseconds time);
  /// Returns the label `ctr wait SECONDS`, with which the tester lets time pass while no timer
  /// fires.
  Label wait(Milliseconds time);
  Label quiescence();
  /// `a fault: CAUSE`, the output by which a mutant shows an error of its own.
  Label fault(std::string_view cause);

  [[nodiscard]] std::string text(Label label) const;
  [[nodiscard]] std::vector<std::string> texts(const Trace& trace) const;
  /// Returns the label's text without `ctr` or `obs`.
  [[nodiscard]] std::string name(Label label) const;
  [[nodiscard]] LabelKind kind(Label label) const;
  [[nodiscard]] bool is_fault(Label label) const;
  /// Returns the kinds of all labels so far, indexed by label.
  [[nodiscard]] std::vector<LabelKind> kinds() const;

  /// This takes no lock, so no other thread may use the alphabet meanwhile.
  lts::Labels& labels() { return labels_; }

 private:
  mutable std::mutex mutex_;
  lts::Labels labels_;
  std::set<Label> faults_;
};

/// Returns the labels with commas between them. Only the end of a long trace is shown.
std::string describe(const Trace& trace, const Alphabet& alphabet);

/// Formats a time in seconds without trailing zeros, such as "20" or "0.01".
std::string seconds_text(Milliseconds time);

/// Converts an amount of a unit to milliseconds. Returns nothing unless the result is a whole
/// number from 0 to 10^13.
std::optional<Milliseconds> milliseconds_of(double amount, Milliseconds unit = 1000);

/// Returns the time in the name `after(SECONDS)`, or nothing for any other name.
std::optional<Milliseconds> delay_named(std::string_view name);

/// Returns the time in the label `ctr wait SECONDS` if it is above 0, or nothing for any other
/// label.
std::optional<Milliseconds> wait_named(std::string_view text);

/// Returns the cause of an error if the label looks like a delay or a wait but has no valid time.
std::optional<std::string> error_in_delay(std::string_view text);

}  // namespace sosie::machines
