#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

namespace sosie::lts {

using Label = std::uint32_t;
using Trace = std::vector<Label>;

/// The label of internal steps, which files write as `i` or `tau`.
constexpr Label internal = 0;

/// Numbers the texts of labels. Systems that are compared or merged must share one table.
class Labels {
 public:
  Labels();
  Labels(const Labels&) = delete;
  Labels& operator=(const Labels&) = delete;
  ~Labels() = default;

  Label add(std::string_view text);
  [[nodiscard]] const std::string& operator[](Label label) const { return texts_[label]; }
  [[nodiscard]] std::size_t size() const { return texts_.size(); }
  [[nodiscard]] std::vector<std::string> texts_of(const Trace& trace) const;

 private:
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, Label> numbers_;
};

}  // namespace sosie::lts
