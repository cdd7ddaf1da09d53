#pragma once

#include <memory>
#include <string>
#include <vector>

#include "subjects/machine/ignored_inputs.hpp"

namespace sosie::machines {

/// The output of a sneak path.
constexpr const char* sneak_output = "unexpected_output";

/// Writes a reaction to an ignored input into the text of a machine. Its functions return no edits
/// if the notation cannot express the reaction.
class SneakWriter {
 public:
  using Edits = std::vector<Edit>;

  /// Returns the writer for the machine's notation, which must be SCXML or UML.
  static std::unique_ptr<SneakWriter> of(const Machine& machine, const Alphabet& alphabet);

  SneakWriter() = default;
  SneakWriter(const SneakWriter&) = delete;
  SneakWriter(SneakWriter&&) = delete;
  SneakWriter& operator=(const SneakWriter&) = delete;
  SneakWriter& operator=(SneakWriter&&) = delete;
  virtual ~SneakWriter() = default;

  /// Makes the input give an output, but only while `condition` holds, if that is not empty.
  [[nodiscard]] virtual Edits output(const IgnoredInput& ignored,
                                     const std::string& condition) const = 0;
  [[nodiscard]] virtual Edits move(const IgnoredInput& ignored, VertexId target) const = 0;
  /// Makes the input restart a timer of `owner`, which is the ignoring state or one around it.
  /// Nothing else happens, so only the time of the timeout shows the fault.
  [[nodiscard]] virtual Edits restart(const IgnoredInput& ignored, VertexId owner,
                                      const Action& timer) const = 0;
};

/// Returns the source text of an expression, without the escapes of XML.
std::string code_of(const Expr& value);

}  // namespace sosie::machines
