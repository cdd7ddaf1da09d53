#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/cursor.hpp"

namespace sosie {

/// How to build and start a user's simulator, which makes the runs of a program model.
struct Launch {
  struct Command {
    std::vector<std::string> words;
    Span span = {};
  };

  struct Parameter {
    std::string name;
    Span value;
    /// The value of a text parameter, which is only passed to the program. Any other parameter is a
    /// constant of the model.
    std::optional<std::string> text = {};
  };

  /// The absolute path of the folder of the model's file. The commands run there.
  std::string folder;
  Command command = {};
  std::vector<Command> build = {};
  /// The program's source files, as paths within the folder, with wildcards expanded.
  std::vector<Name> sources = {};
  /// The other files that a copy of the program needs. Without a list, it needs the whole folder.
  std::optional<std::vector<Name>> files = {};
  std::vector<Parameter> parameters = {};
  /// How many seconds of wall-clock time the program may go without writing a line before it counts
  /// as hung.
  double patience = 10;
};

}  // namespace sosie
