#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/common/edits.hpp"

namespace sosie::mutation {

/// The operator of a faulty version that the user has written.
constexpr std::string_view own_operator = "OWN";

/// For a fault that is written in a file which goes with the subject.
struct SideFileEdit {
  const Source* source = nullptr;
  /// What the mutant's replacement takes the place of.
  std::string before;
};

/// A version of the subject with one small fault.
struct Mutant {
  std::string op;
  /// The names of what it lies in, outermost first: a policy, or a system and its function.
  std::vector<std::string> scopes;
  /// What it changes in the subject's text, and what stands there instead.
  Span span;
  std::string replacement;
  /// Further edits, without which it would differ in more than its fault.
  std::vector<Edit> repairs = {};
  /// Tells it from like changes in its scope: its role in a policy, or its statement.
  std::string context = {};
  /// The two texts that it exchanges, if it does that.
  std::vector<std::string> exchanged = {};
  /// The user's file, if it is no edit.
  const Source* file = nullptr;
  /// With this, `span` only shows what the fault concerns, and `repairs` are all edits.
  std::optional<SideFileEdit> elsewhere = {};
  std::string id = {};

  [[nodiscard]] std::string before() const {
    return elsewhere ? elsewhere->before : std::string(span.text());
  }
  /// The file that it is a version of.
  [[nodiscard]] const Source& original() const {
    return elsewhere ? *elsewhere->source : *span.source;
  }
};

/// An id does not depend on the mutant's line, or on anything but its change, scopes and context.
void give_ids(std::vector<Mutant>& mutants);

/// Collects the mutants that operators make, and gives them ids.
class MutantList {
 public:
  /// Passes over one that changes nothing, or that it has already.
  void add(Mutant mutant);
  /// In the order of the text.
  std::vector<Mutant> finish();

 private:
  std::vector<Mutant> mutants_;
};

/// That of the operator NVE, without its scopes.
Mutant exchange_of(const Span& first, const Span& second);

/// Named as its original is, unless it is the user's own file.
Source text_of(const Mutant& mutant);

/// One for each file of the folder that has the subject's ending. Throws `InputError` without any.
std::vector<Mutant> own_mutants(const std::string& folder, const Source& subject, Sources& sources);

}  // namespace sosie::mutation
