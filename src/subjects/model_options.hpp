#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace sosie::subjects {

class ModelOrigin;

/// A subject as a model: where its text comes from, and how it is read and run.
struct ModelOptions {
  std::string path;
  /// Reads the subject's files. If it is empty, the file at `path` is the model's text.
  std::function<std::shared_ptr<const ModelOrigin>()> open = {};
  std::optional<std::string> properties_file = {};
  std::vector<std::string> properties = {};
  std::vector<std::string> settings = {};
  std::vector<std::string> team = {};
  bool uniform = false;
  bool slices = true;  ///< whether a `.sos` model is sliced for its goals before it runs
  std::uint64_t seed = 0;
  std::optional<std::int64_t> max_steps = {};
  engine::Executor executor = engine::Executor::automatic;
};

}  // namespace sosie::subjects
