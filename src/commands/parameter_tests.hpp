#pragma once

#include "commands/settings.hpp"
#include "support/error.hpp"

namespace sosie::commands {

/// A test of a model: values for some of its constants and attributes.
struct ParameterTest {
  struct Cell {
    Span heading;
    Span value;
  };

  std::string name;
  Settings settings = {};
  /// Where the first settings are written. The others come from `--set`.
  std::vector<Cell> cells = {};
  Span row = {};

  /// An error that came with these values, with their place.
  [[nodiscard]] InputError placed(const InputError& error) const;
  /// The same for one that came with this setting alone.
  [[nodiscard]] InputError placed_at(std::size_t setting, const InputError& error) const;
};

/// One for each row of these CSV files, or folders of them; without any, one with `common` alone.
/// Throws `InputError`.
std::vector<ParameterTest> read_parameter_tests(const std::vector<std::string>& paths,
                                                const Settings& common, const Source& model,
                                                Sources& sources);

}  // namespace sosie::commands
