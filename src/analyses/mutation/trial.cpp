#include "analyses/mutation/trial.hpp"

#include "support/packing.hpp"

namespace sosie::mutation {

// A change here needs a new `sampling_version`, unless it adds a field whose default is right for
// all stored results.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Comparison, original, mutant, p_value,
                                                original_cut_offs, mutant_cut_offs, first_runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, end, comparisons, has_fired, has_acted, lacks_runs,
                                   detail)

/// The means leave out the runs that were cut off, which may be the longest. So a mutant counts as
/// better only if the numbers of such runs do not suggest otherwise.
bool is_improvement(const Comparison& comparison, std::optional<bool> is_more_better) {
  if (!is_more_better || comparison.mutant_cut_offs > comparison.original_cut_offs) {
    return false;
  }
  return *is_more_better ? comparison.mutant > comparison.original &&
                               comparison.mutant_cut_offs == comparison.original_cut_offs
                         : comparison.mutant < comparison.original;
}

std::string encoded(const Trial& trial) {
  return packed(trial);
}

std::optional<Trial> decoded_trial(const std::string& bytes) {
  return unpacked<Trial>(bytes);
}

std::string encoded(const Samples& samples) {
  return packed(samples);
}

std::optional<Samples> decoded_samples(const std::string& bytes) {
  return unpacked<Samples>(bytes);
}

}  // namespace sosie::mutation
