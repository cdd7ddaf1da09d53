#include "analyses/slicing/slice.hpp"

#include "analyses/slicing/slicer.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::slicing {

Slice slice_model(const Job& job) {
  try {
    return slicer_for(job.model).slice(job);
  } catch (const TooLarge&) {
    throw InputError::about_file(
        job.outline.parts().front().span.source->name,
        "with its functions expanded for each constituent, the model has more dependences than the "
        "limit of " +
            with_commas(limits::dependences));
  }
}

std::optional<Model> pruned_model(const Job& job) {
  try {
    const auto prune = slicer_for(job.model).prune;
    return prune != nullptr ? std::optional(prune(job)) : std::nullopt;
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace sosie::slicing
