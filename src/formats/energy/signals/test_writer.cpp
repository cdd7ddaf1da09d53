#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/energy/signals/test_file.hpp"
#include "support/error.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

constexpr std::size_t checksum_length = 9;

/// The checksum of a text that does not contain it yet. It begins with a letter, so that a
/// spreadsheet does not take it for a number.
std::string checksum_of(const std::string& text) {
  return "x" + stable_hash_of(text).substr(0, checksum_length - 1);
}

/// The checksum stands at the end of the second line.
std::size_t checksum_end_in(const std::string& text) {
  return text.find('\n', text.find('\n') + 1);
}

}  // namespace

std::vector<std::vector<std::string>> rows_of(const SignalTest& test) {
  const auto& [changes, samples] = test.stimulus.moments;
  std::vector<Time> times;
  std::ranges::set_union(changes, samples, std::back_inserter(times));
  std::vector<std::vector<std::string>> rows;
  std::size_t change = 0;
  std::size_t sample = 0;
  for (const Time time : times) {
    change += change + 1 < changes.size() && changes[change + 1] == time ? 1U : 0U;
    std::vector<std::string>& row = rows.emplace_back(1, decimal_of(time));
    for (const std::int64_t value : test.stimulus.values[change]) {
      row.push_back(std::to_string(value));
    }
    if (sample < test.expected.size() && samples[sample] == time) {
      row.push_back(fmt::format("{:.12g}", test.expected[sample++]));
    } else {
      row.emplace_back(time == 0 ? "0" : "");
    }
  }
  return rows;
}

std::string csv_of(const SignalTest& test, const Architecture& architecture) {
  std::vector<std::string> headings = input_headings(architecture);
  headings.insert(headings.begin(), with_unit("time", test.time_unit));
  headings.insert(headings.end(),
                  {with_unit("energy", test.energy_unit), "threshold", "format", "checksum"});
  std::string text = join(headings, ",") + "\n";
  for (const std::vector<std::string>& row : rows_of(test)) {
    const std::string limit = row.back().empty() ? "" : fmt::format("{:.12g}", test.limits.front());
    text += fmt::format("{},{},{},\n", join(row, ","), limit,
                        row.front() == "0" ? std::to_string(test_format) : "");
  }
  return text.insert(checksum_end_in(text), checksum_of(test.name + text));
}

std::optional<StoredChecksum> checksum_in(const std::string& path) {
  try {
    std::string text = without_carriage_returns(Sources().load_table(path).text);
    const std::size_t end = checksum_end_in(text);
    if (end == std::string::npos || end < checksum_length || text[end - checksum_length] != 'x') {
      return std::nullopt;
    }
    const std::string digits = text.substr(end - checksum_length + 1, checksum_length - 1);
    text.erase(end - checksum_length, checksum_length);
    // The name tells a test from a copy of it. Stored suites also have checksums without a name.
    const std::string name = std::filesystem::path(path).stem();
    return StoredChecksum{digits, {name + text, text}, digits.size()};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace sosie::energy
