#pragma once

#include "engine/jit/ir_writer.hpp"
#include "engine/program/program.hpp"

namespace sosie::engine {

/// Writes the services on sets, with the search inline. They must match runtime/collections.hpp.
class SetWriter {
 public:
  /// Whether it serves elements of this many cells.
  static bool fits(Cell width) { return width == 1 || width == 2 || width == 4; }

  /// `set` and `element` point to cells.
  SetWriter(IrWriter& ir, llvm::Value* set, llvm::Value* element, Cell width)
      : ir_(ir), set_(set), element_(element), width_(width) {}

  /// These give one bit, which for `insert` is false if the set is full.
  llvm::Value* contains() { return find().found; }
  llvm::Value* insert(llvm::Value* capacity);
  llvm::Value* remove();

 private:
  /// The cell of the first element that is not less, and whether that is equal.
  struct Position {
    llvm::Value* offset;
    llvm::Value* found;
  };

  Position find();
  /// Compares the wanted element with those that start at this cell, as far as a vector reaches.
  /// Gives the number of cells in smaller elements, and whether one is equal.
  Position compare(llvm::Value* wanted, llvm::Value* first, llvm::Value* cells_left);
  llvm::Value* repeated_element();

  IrWriter& ir_;
  llvm::Value* set_;
  llvm::Value* element_;
  Cell width_;
};

}  // namespace sosie::engine
