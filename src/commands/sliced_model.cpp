#include "commands/sliced_model.hpp"

#include "analyses/slicing/slice.hpp"
#include "commands/criteria.hpp"

namespace sosie::commands {

SlicedModel::SlicedModel(const LoadedModel& subject, const std::vector<Property>& goals,
                         const Setup& setup)
    : whole_(subject.entity_table()) {
  // The slice of any other model keeps the distribution, but not each run, which `--run` must
  // replay.
  if (!subject.options().slices || subject.program() != nullptr ||
      subject.model().scheduling() != Scheduling::ticks) {
    return;
  }
  const slicing::SlicingCriterion criterion{goals};
  const Outline outline = subject.reader().outline(texts_of(criterion, subject));
  model_ = slicing::pruned_model({subject.model(), outline, criterion, setup});
  if (model_) {
    entity_table_.emplace(*model_);
  }
}

}  // namespace sosie::commands
