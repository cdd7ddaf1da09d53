#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/parameters/settings.hpp"
#include "runs/replay.hpp"

/// The file of overrides, which `explain` writes and `simulate` replays.
namespace sosie::overrides {

/// In the order of `ChanceKind`.
constexpr std::array<std::string_view, 4> kind_names = {"draw", "loss", "order", "team"};

/// One override, with its description for people.
struct Entry {
  Override change;
  std::string entity = {};
  int line = 0;
  std::string was = {};
  std::string instead = {};
  Span span = {};  ///< where it was read
};

struct File {
  std::string model = {};     ///< its path, which only messages use
  std::string identity = {};  ///< see `identity_of`
  std::uint64_t seed = 0;
  std::int64_t run = 0;
  std::string goal = {};  ///< by name, or written out
  std::optional<std::string> properties = {};
  Settings settings = {};
  std::vector<std::string> team = {};  ///< empty if the model decides who takes part
  std::optional<std::int64_t> max_steps = {};
  std::vector<Entry> causes = {};
};

/// A hash of a model's words, which its comments and layout do not change.
std::string identity_of(const Source& model);

std::string text_of(const File& file);

/// Throws `InputError` if it is no such file, is damaged, or has a newer format.
File read(const Source& source);

}  // namespace sosie::overrides
