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

/// Of a model's time.
using Milliseconds = std::int64_t;

enum class LabelKind : std::uint8_t { internal, input, output, delay, quiescence };

/// The labels of a model, its mutants and its tests. Any thread may use it.
class Alphabet {
 public:
  Label add(std::string_view text);
  /// `ctr NAME`. An event has this label even if only the machine itself sends it.
  Label event(std::string_view name) { return add("ctr " + std::string(name)); }
  /// `obs NAME`.
  Label output(std::string_view name) { return add("obs " + std::string(name)); }
  /// `obs after(SECONDS)`.
  Label delay(Milliseconds time);
  /// `ctr wait SECONDS`: the tester lets so much time pass, in which no timer fires.
  Label wait(Milliseconds time);
  Label quiescence();
  /// `a fault: CAUSE`, the output by which a mutant shows an error of its own.
  Label fault(std::string_view cause);

  [[nodiscard]] std::string text(Label label) const;
  [[nodiscard]] std::vector<std::string> texts(const Trace& trace) const;
  /// Without `ctr` or `obs`.
  [[nodiscard]] std::string name(Label label) const;
  [[nodiscard]] LabelKind kind(Label label) const;
  [[nodiscard]] bool is_fault(Label label) const;
  /// Of all labels so far.
  [[nodiscard]] std::vector<LabelKind> kinds() const;

  /// Only while no other thread uses the alphabet.
  lts::Labels& labels() { return labels_; }

 private:
  mutable std::mutex mutex_;
  lts::Labels labels_;
  std::set<Label> faults_;
};

/// The labels with commas; of a long trace, only its end.
std::string describe(const Trace& trace, const Alphabet& alphabet);

/// "20", "0.01".
std::string seconds_text(Milliseconds time);

/// Empty unless so many units are a whole number of milliseconds from 0, and not absurdly many.
std::optional<Milliseconds> milliseconds_of(double amount, Milliseconds unit = 1000);

/// Of `after(SECONDS)`; empty for any other name.
std::optional<Milliseconds> delay_named(std::string_view name);

/// Of the label `ctr wait SECONDS`, for a time above 0; empty for any other.
std::optional<Milliseconds> wait_named(std::string_view text);

/// The cause, if this label looks like a delay or a wait, and is none.
std::optional<std::string> objection_to_delay(std::string_view text);

}  // namespace sosie::machines
