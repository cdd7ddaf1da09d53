#include "subjects/model/sliced_model.hpp"

#include "analyses/slicing/slice.hpp"
#include "subjects/model/criteria.hpp"

namespace sosie::subjects {

SlicedModel::SlicedModel(const LoadedModel& subject, const std::vector<Property>& goals,
                         const Setup& setup)
    : whole_(subject.entity_table()) {
  // `--run` must replay each run, so a slice that keeps only their distribution will not do.
  if (!subject.options().slices || !subject.kind().slice_keeps_runs) {
    return;
  }
  const slicing::SlicingCriterion criterion{goals};
  const Outline outline = subject.reader().outline(texts_of(criterion, subject));
  model_ = slicing::pruned_model({subject.model(), outline, criterion, setup});
  if (model_) {
    entity_table_.emplace(*model_);
  }
}

}  // namespace sosie::subjects
