#include "analyses/localization/scale.hpp"

#include <algorithm>

namespace sosie::localization {

std::unique_ptr<Scale> scale_of(const Spectra& spectra) {
  return are_single_runs(spectra.records) ? graded_scale(spectra) : counted_scale(spectra);
}

bool are_single_runs(const std::vector<Record>& records) {
  return std::ranges::all_of(records, [](const Record& record) {
    return record.runs == 1 && (record.passes == 0 || record.passes == 1);
  });
}

bool outcomes_vary(const std::vector<Record>& records) {
  return std::ranges::any_of(records, [&](const Record& record) {
    return merit_of(record) != merit_of(records.front()) ||
           (record.passes > 0 && record.passes < record.runs);
  });
}

}  // namespace sosie::localization
