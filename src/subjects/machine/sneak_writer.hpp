#pragma once

#include <memory>
#include <string>
#include <vector>

#include "subjects/machine/ignored_inputs.hpp"

namespace sosie::machines {

/// The output of a sneak path.
constexpr const char* sneak_output = "unexpected_output";

/// Writes a reaction to an ignored input into the text of a machine. Its functions give no edit
/// where the notation cannot say that.
class SneakWriter {
 public:
  using Edits = std::vector<Edit>;

  /// For SCXML or UML.
  static std::unique_ptr<SneakWriter> of(const Machine& machine, const Alphabet& alphabet);

  SneakWriter() = default;
  SneakWriter(const SneakWriter&) = delete;
  SneakWriter(SneakWriter&&) = delete;
  SneakWriter& operator=(const SneakWriter&) = delete;
  SneakWriter& operator=(SneakWriter&&) = delete;
  virtual ~SneakWriter() = default;

  /// Only while the condition holds, unless that is empty.
  [[nodiscard]] virtual Edits output(const IgnoredInput& ignored,
                                     const std::string& condition) const = 0;
  [[nodiscard]] virtual Edits move(const IgnoredInput& ignored, VertexId target) const = 0;
  /// Of a timer that is started with `owner`, which is the state or one around it. Nothing else
  /// happens, so that only the time of the timeout shows the fault.
  [[nodiscard]] virtual Edits restart(const IgnoredInput& ignored, VertexId owner,
                                      const Action& timer) const = 0;
};

/// As the user has written it, without the escapes of XML.
std::string code_of(const Expr& value);

}  // namespace sosie::machines
