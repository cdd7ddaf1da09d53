#pragma once

#include <span>
#include <vector>

#include "engine/runtime/runtime.hpp"

namespace sosie::engine {

/// Reads a model's variables from the cells of a run, in the form that `Run::state` describes.
class StateReader {
 public:
  /// All arguments must outlive it.
  StateReader(const Model& model, const Layout& layout, const Word* memory, const Runtime& runtime)
      : model_(model), layout_(layout), memory_(memory), runtime_(runtime) {}

  /// Clocks are read at this time. The span lasts until the next call.
  std::span<const Word> read(double time);

 private:
  void add_members(std::size_t group);
  void add(const Type& type, Cell first);
  void add_collection(const Type& type, Cell first);

  const Model& model_;
  const Layout& layout_;
  const Word* memory_;
  const Runtime& runtime_;
  double time_ = 0;
  std::vector<Word> words_;
};

}  // namespace sosie::engine
