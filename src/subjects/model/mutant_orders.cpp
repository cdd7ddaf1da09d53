#include "subjects/model/mutant_orders.hpp"

#include "support/packing.hpp"

namespace sosie::subjects {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MutantOrder, name, text, runs_as_slice, is_observed, tests,
                                   originals, unchanged_runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MutantResult, test, trial, steps)

std::string bytes_for(const MutantOrder& order) {
  return packed(order);
}

std::string bytes_for(const MutantResult& result) {
  return packed(result);
}

MutantOrder order_in(const std::string& bytes) {
  return unpacked_whole<MutantOrder>(bytes);
}

MutantResult result_in(const std::string& bytes) {
  return unpacked_whole<MutantResult>(bytes);
}

}  // namespace sosie::subjects
