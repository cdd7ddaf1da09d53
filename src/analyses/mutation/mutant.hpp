#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/common/edits.hpp"

namespace sosie::mutation {

/// The operator of a faulty version that the user has written.
constexpr std::string_view own_operator = "OWN";

/// Marks a mutant whose edit is in a file that accompanies the subject.
struct SideFileEdit {
  const Source* source = nullptr;
  /// The text that the mutant replaces.
  std::string before;
};

/// A version of the subject with one small fault.
struct Mutant {
  std::string op;
  /// The names of the enclosing scopes, outermost first: a policy, or a system and its function.
  std::vector<std::string> scopes;
  /// The text of the subject that it changes, and the text that replaces it.
  Span span;
  std::string replacement;
  /// Further edits, without which it would differ in more than its fault.
  std::vector<Edit> repairs = {};
  /// Distinguishes it from equal changes in the same scope: its role in a policy, or the words
  /// around it.
  std::string context = {};
  /// The two texts that it exchanges, if it does that.
  std::vector<std::string> exchanged = {};
  /// The user's own faulty file, if the mutant is one and not an edit.
  const Source* file = nullptr;
  /// If this is set, `span` only shows what the fault concerns, and `repairs` holds all the edits.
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

/// The NVE mutant that exchanges two texts, without its scopes.
Mutant exchange_of(const Span& first, const Span& second);

/// The mutant's whole text. It has its original's file name, unless it is the user's own file.
Source text_of(const Mutant& mutant);

/// A mutant for each file in the folder that has the subject's extension. Throws `InputError` if
/// there is none.
std::vector<Mutant> own_mutants(const std::string& folder, const Source& subject, Sources& sources);

}  // namespace sosie::mutation
