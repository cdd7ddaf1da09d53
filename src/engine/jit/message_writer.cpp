// Messages as inline native code. A message that is due is taken from the front of its ring. One
// that is sent goes to the back if a slot is free there and no other arrives later; all other cases
// call the runtime. A lost message is written too, into a slot that stays free, so that no branch
// depends on the draw.

#include "engine/jit/message_writer.hpp"

#include <cstddef>

#include "engine/jit/draws.hpp"
#include "engine/runtime/runtime.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t offset_of_cell(Cell cell) {
  return static_cast<std::size_t>(cell) * sizeof(Word);
}

Word carry_on_host(RegisterMachine* machine, Channel* channel, const Word* content) {
  return static_cast<Word>(machine->runtime->team_runtime->carry(*channel, content));
}

}  // namespace

llvm::Value* MessageWriter::slot_of(llvm::Value* mailbox, llvm::Value* position) {
  llvm::Value* index = ir_.CreateAnd(position, ir_.word_at(mailbox, offsetof(Mailbox, mask)));
  return ir_.CreatePtrAdd(ir_.pointer_at(mailbox, offsetof(Mailbox, slots)),
                          ir_.CreateMul(index, ir_.getInt64(offset_of_cell(1 + cells_))));
}

void MessageWriter::copy_message(llvm::Value* to, llvm::Value* from) {
  for (Cell at = 0; at < cells_; ++at) {
    ir_.CreateStore(ir_.word_at(from, offset_of_cell(at)), ir_.field(to, offset_of_cell(at)));
  }
}

llvm::Value* MessageWriter::receive(llvm::Value* kind) {
  llvm::BasicBlock* looking = ir_.new_block();
  llvm::BasicBlock* due = ir_.new_block();
  llvm::BasicBlock* old = ir_.new_block();
  llvm::BasicBlock* taken = ir_.new_block();
  llvm::BasicBlock* done = ir_.new_block();
  llvm::Value* mailbox = ir_.CreatePtrAdd(ir_.pointer_at(block_, offset_of_cell(block::mailboxes)),
                                          ir_.CreateMul(kind, ir_.getInt64(sizeof(Mailbox))));
  ir_.CreateBr(looking);

  ir_.SetInsertPoint(looking);
  llvm::Value* now = ir_.word_at(memory_, offset_of_cell(cells::steps));
  llvm::Value* front = ir_.word_at(mailbox, offsetof(Mailbox, front));
  llvm::Value* slot = slot_of(mailbox, front);
  llvm::Value* arrival = ir_.word_at(slot);
  ir_.CreateCondBr(ir_.CreateICmpULE(arrival, now), due, done);

  ir_.SetInsertPoint(due);
  ir_.CreateStore(ir_.word(Mailbox::free_slot), slot);
  ir_.CreateStore(ir_.CreateAdd(front, ir_.word(1)), ir_.field(mailbox, offsetof(Mailbox, front)));
  ir_.branch_likely(ir_.CreateICmpEQ(arrival, now), taken, old);

  ir_.SetInsertPoint(old);
  llvm::Value* is_kept =
      ir_.CreateLoad(ir_.getInt8Ty(), ir_.field(mailbox, offsetof(Mailbox, is_kept)));
  ir_.CreateCondBr(ir_.CreateIsNotNull(is_kept), taken, looking);

  ir_.SetInsertPoint(taken);
  copy_message(content_, ir_.field(slot, sizeof(Word)));
  ir_.CreateBr(done);

  ir_.SetInsertPoint(done);
  llvm::PHINode* has_message = ir_.CreatePHI(ir_.getInt1Ty(), 2);
  has_message->addIncoming(ir_.getFalse(), looking);
  has_message->addIncoming(ir_.getTrue(), taken);
  return has_message;
}

// Gives -1 if the message is lost, and otherwise 0.
llvm::Value* MessageWriter::draw_loss(llvm::Value* channel) {
  llvm::Value* loss = ir_.word_at(channel, offsetof(Channel, loss));
  // A draw below 2^53 is the top 53 bits.
  llvm::Value* point = StreamWriter(ir_, ir_.field(channel, offsetof(Channel, stream)))
                           .below_unless(ir_.CreateIsNull(loss), ir_.word(Word{1} << 53));
  return ir_.CreateAShr(ir_.CreateSub(point, loss), 63);
}

llvm::Value* MessageWriter::broadcast(llvm::Value* machine, llvm::Value* kind) {
  llvm::BasicBlock* start = ir_.GetInsertBlock();
  llvm::BasicBlock* head = ir_.new_block();
  llvm::BasicBlock* usual = ir_.new_block();
  llvm::BasicBlock* unusual = ir_.new_block();
  llvm::BasicBlock* next = ir_.new_block();
  llvm::BasicBlock* done = ir_.new_block();
  llvm::Value* fine = ir_.word(static_cast<Word>(TeamRuntime::Delivery::fine));
  llvm::Value* bytes = ir_.CreateMul(ir_.word_at(block_, offset_of_cell(block::routes)),
                                     ir_.getInt64(sizeof(Channel)));
  llvm::Value* first = ir_.CreatePtrAdd(ir_.pointer_at(block_, offset_of_cell(block::channels)),
                                        ir_.CreateMul(kind, bytes));
  llvm::Value* end = ir_.CreatePtrAdd(first, bytes);
  ir_.CreateCondBr(ir_.CreateIsNull(bytes), done, head);

  ir_.SetInsertPoint(head);
  llvm::PHINode* channel = ir_.CreatePHI(ir_.getPtrTy(), 2);
  llvm::Value* mailbox = ir_.pointer_at(channel, offsetof(Channel, mailbox));
  llvm::Value* arrival =
      ir_.CreateAdd(ir_.word_at(ir_.pointer_at(channel, offsetof(Channel, clock))),
                    ir_.word_at(channel, offsetof(Channel, delay)));
  llvm::Value* back = ir_.word_at(mailbox, offsetof(Mailbox, back));
  llvm::Value* slot = slot_of(mailbox, back);
  llvm::Value* is_free = ir_.CreateICmpEQ(ir_.word_at(slot), ir_.word(Mailbox::free_slot));
  llvm::Value* is_last =
      ir_.CreateICmpSGE(arrival, ir_.word_at(mailbox, offsetof(Mailbox, latest)));
  ir_.branch_likely(ir_.CreateAnd(is_free, is_last), usual, unusual);

  ir_.SetInsertPoint(usual);
  ir_.CreateStore(arrival, ir_.field(mailbox, offsetof(Mailbox, latest)));
  copy_message(ir_.field(slot, sizeof(Word)), content_);
  llvm::Value* lost = draw_loss(channel);
  static_assert(Mailbox::free_slot == -1);
  ir_.CreateStore(ir_.CreateOr(arrival, lost), slot);
  ir_.CreateStore(ir_.CreateAdd(ir_.CreateAdd(back, ir_.word(1)), lost),
                  ir_.field(mailbox, offsetof(Mailbox, back)));
  ir_.CreateBr(next);

  ir_.SetInsertPoint(unusual);
  llvm::Value* carried =
      ir_.call_host(carry_on_host, ir_.getInt64Ty(), {machine, channel, content_});
  ir_.branch_likely(ir_.CreateICmpEQ(carried, fine), next, done);

  ir_.SetInsertPoint(next);
  llvm::Value* following = ir_.field(channel, sizeof(Channel));
  channel->addIncoming(first, start);
  channel->addIncoming(following, next);
  ir_.CreateCondBr(ir_.CreateICmpEQ(following, end), done, head);

  ir_.SetInsertPoint(done);
  llvm::PHINode* delivery = ir_.CreatePHI(ir_.getInt64Ty(), 3);
  delivery->addIncoming(fine, start);
  delivery->addIncoming(fine, next);
  delivery->addIncoming(carried, unusual);
  return delivery;
}

}  // namespace sosie::engine
