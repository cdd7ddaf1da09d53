#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/program/program.hpp"
#include "engine/runtime/archive.hpp"

namespace sosie::engine {

/// The messages of one type for one constituent, by tick of arrival and then in the order sent.
/// Its storage is kept from run to run, so that a warm step allocates nothing.
class Mailbox {
 public:
  explicit Mailbox(Cell message_cells) : width_(1 + message_cells) {}

  [[nodiscard]] Cell used_cells() const { return end_ - front_; }

  void clear() { front_ = end_ = 0; }

  void put(Word arrival, const Word* message) {
    make_room();
    Word* const front = cells_.data() + front_;
    Word* place = cells_.data() + end_;
    for (; place != front && place[-width_] > arrival; place -= width_) {
      std::copy_n(place - width_, width_, place);
    }
    place[0] = arrival;
    for (Cell at = 1; at < width_; ++at) {
      place[at] = message[at - 1];
    }
    end_ += width_;
  }

  void drop_before(Word tick) {
    while (front_ != end_ && cells_[static_cast<std::size_t>(front_)] < tick) {
      front_ += width_;
    }
  }

  void drop_after(Word tick) {
    while (front_ != end_ && cells_[static_cast<std::size_t>(end_ - width_)] > tick) {
      end_ -= width_;
    }
  }

  /// Calls `visit(arrival, message)` for each message, in order.
  template <typename Visitor>
  void for_each(const Visitor& visit) const {
    for (Cell at = front_; at != end_; at += width_) {
      const Word* const entry = cells_.data() + at;
      visit(entry[0], std::span(entry + 1, static_cast<std::size_t>(width_ - 1)));
    }
  }

  void transfer(Archive& archive) {
    Cell used = used_cells();
    archive.values(used);
    if (archive.is_restoring()) {
      cells_.resize(std::max(cells_.size(), static_cast<std::size_t>(used)));
      front_ = 0;
      end_ = used;
    }
    archive.array(cells_.data() + front_, static_cast<std::size_t>(used));
  }

  /// Moves the oldest message that has arrived by `tick` to `message`, if there is one.
  bool take(Word tick, Word* message) {
    const Word* front = cells_.data() + front_;
    if (front_ == end_ || front[0] > tick) {
      return false;
    }
    for (Cell at = 1; at < width_; ++at) {
      message[at - 1] = front[at];
    }
    front_ += width_;
    return true;
  }

 private:
  void make_room() {
    if (end_ + width_ <= std::ssize(cells_)) {
      return;
    }
    cells_.erase(cells_.begin(), cells_.begin() + front_);
    end_ -= front_;
    front_ = 0;
    constexpr Cell spare_messages = 8;
    cells_.resize(static_cast<std::size_t>(2 * end_ + spare_messages * width_));
  }

  Cell width_;
  Cell front_ = 0;
  Cell end_ = 0;
  std::vector<Word> cells_;
};

}  // namespace sosie::engine
