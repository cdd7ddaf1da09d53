#include "localize/scale.hpp"

#include <algorithm>

namespace sosie::localize {

std::unique_ptr<Scale> scale_of(const Spectra& spectra) {
  const bool are_single_runs = std::ranges::all_of(spectra.records, [](const Record& record) {
    return record.runs == 1 && (record.passes == 0 || record.passes == 1);
  });
  return are_single_runs ? graded_scale(spectra) : counted_scale(spectra);
}

bool outcomes_vary(const std::vector<Record>& records) {
  return std::ranges::any_of(records, [&](const Record& record) {
    return merit_of(record) != merit_of(records.front()) ||
           (record.passes > 0 && record.passes < record.runs);
  });
}

}  // namespace sosie::localize
