#pragma once

#include "engine/jit/ir_writer.hpp"
#include "engine/program/program.hpp"

namespace sosie::engine {

/// Writes the services `receive` and `broadcast` inline. They must match `TeamRuntime`.
class MessageWriter {
 public:
  /// A longer message is left to the services.
  static constexpr Cell most_cells = 8;

  /// `block` points to the cells of the running constituent, and `content` to those of the message.
  MessageWriter(IrWriter& ir, llvm::Value* memory, llvm::Value* block, llvm::Value* content,
                Cell message_cells)
      : ir_(ir), memory_(memory), block_(block), content_(content), cells_(message_cells) {}

  /// Gives one bit: whether there was a message.
  llvm::Value* receive(llvm::Value* kind);
  /// Gives a `TeamRuntime::Delivery`.
  llvm::Value* broadcast(llvm::Value* machine, llvm::Value* kind);

 private:
  llvm::Value* slot_of(llvm::Value* mailbox, llvm::Value* position);
  llvm::Value* draw_loss(llvm::Value* channel);
  void copy_message(llvm::Value* to, llvm::Value* from);

  IrWriter& ir_;
  llvm::Value* memory_;
  llvm::Value* block_;
  llvm::Value* content_;
  Cell cells_;
};

}  // namespace sosie::engine
