#include "analyses/slicing/slice.hpp"

#include "analyses/slicing/chain/slicer.hpp"
#include "analyses/slicing/ticks/slicer.hpp"
#include "analyses/slicing/timed/slicer.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::slicing {

Slice slice_model(const Job& job) {
  try {
    if (job.model.is_timed()) {
      return slice_network(job);
    }
    return job.model.scheduling() == Scheduling::ticks ? slice_ticks(job) : slice_chain(job);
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
    return job.model.scheduling() == Scheduling::ticks ? std::optional(prune_ticks(job))
                                                       : std::nullopt;
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace sosie::slicing
