#pragma once

#include <span>
#include <unordered_map>

#include "engine/lower/slots.hpp"
#include "model/setup.hpp"

namespace sosie::external {

/// Reads the lines that a program answers with.
class AnswerReader {
 public:
  explicit AnswerReader(const std::vector<engine::Slot>& slots);

  /// Sets the team for the lines that follow. Constituents outside it are not reported, and keep
  /// their defaults.
  void set_team(const Team& team);
  /// Fills in a value for each slot. Returns false if the line ends the run instead. Throws
  /// `ChildFailure` if it is neither a state nor an end.
  bool read(const std::string& line, std::int64_t tick, std::span<Word> values);

 private:
  class Events;

  const std::vector<engine::Slot>& slots_;
  std::unordered_map<std::string, std::size_t> positions_;
  std::unordered_map<std::string, std::int64_t> lengths_;
  std::vector<bool> is_due_;
};

}  // namespace sosie::external
