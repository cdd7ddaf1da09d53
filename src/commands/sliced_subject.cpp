#include "commands/sliced_subject.hpp"

#include "commands/criteria.hpp"
#include "slice/slice.hpp"

namespace sosie::commands {

SlicedSubject::SlicedSubject(const Subject& subject, const std::vector<Property>& goals,
                             const Setup& setup)
    : whole_(subject.roster()) {
  // The slice of any other model keeps the distribution, but not each run, which `--run` must
  // replay.
  if (!subject.options().slices || subject.program() != nullptr ||
      subject.model().scheduling() != Scheduling::ticks) {
    return;
  }
  const slice::Criterion criterion{goals};
  const Outline outline = subject.reader().outline(texts_of(criterion, subject));
  model_ = slice::pruned_model({subject.model(), outline, criterion, setup});
  if (model_) {
    roster_.emplace(*model_);
  }
}

}  // namespace sosie::commands
