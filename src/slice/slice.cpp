#include "slice/slice.hpp"

#include "slice/chain/slicer.hpp"
#include "slice/ticks/slicer.hpp"
#include "slice/timed/slicer.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::slice {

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

}  // namespace sosie::slice
