#pragma once

#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "model/operation.hpp"

namespace sosie::engine {

/// Copies the parts of a run to the words of a snapshot, or back from them. Each part lists its
/// members in one `transfer` method that serves both directions, so the two cannot disagree. No
/// part may transfer a pointer.
class Archive {
 public:
  static Archive saving_to(std::vector<Word>& words) {
    words.clear();
    return {&words, nullptr};
  }
  static Archive restoring_from(const std::vector<Word>& words) { return {nullptr, words.data()}; }

  [[nodiscard]] bool is_restoring() const { return saved_ == nullptr; }

  template <typename Value>
  void array(Value* first, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value>);
    const std::size_t bytes = count * sizeof(Value);
    const std::size_t words = (bytes + sizeof(Word) - 1) / sizeof(Word);
    if (count == 0) {
      return;
    }
    if (is_restoring()) {
      std::memcpy(static_cast<void*>(first), next_, bytes);
      next_ += words;
    } else {
      saved_->resize(saved_->size() + words);
      std::memcpy(saved_->data() + saved_->size() - words, first, bytes);
    }
  }

  template <typename... Values>
  void values(Values&... each) {
    (array(&each, 1), ...);
  }

  template <typename Value>
  void list(std::vector<Value>& items) {
    std::size_t count = items.size();
    values(count);
    items.resize(count);
    array(items.data(), count);
  }

 private:
  Archive(std::vector<Word>* saved, const Word* next) : saved_(saved), next_(next) {}

  std::vector<Word>* saved_;
  const Word* next_;
};

}  // namespace sosie::engine
