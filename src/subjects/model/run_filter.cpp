#include "subjects/model/run_filter.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace sosie::subjects {
namespace {

Property without_display(Property query) {
  query.display.reset();
  return query;
}

}  // namespace

RunFilter::RunFilter(const LoadedModel& subject, const Property& query, const Request& request,
                     const std::atomic<bool>& stop)
    : engine_(subject.entity_table(), {{without_display(query)}}, subject.options().executor),
      loop_(engine_, request, stop),
      wanted_(query.display.value().kept.value()) {}

bool RunFilter::admits(std::int64_t run) {
  const JobEnd end = loop_.make_one(run);
  const Outcome& outcome = loop_.outcomes().front();
  const bool reaches = !end.failure && !end.interrupted && !outcome.cut_off && outcome.value != 0;
  ++tried_;
  admitted_ += reaches ? 1 : 0;
  return reaches || end.failure.has_value();
}

std::string RunFilter::summary() const {
  return fmt::format("{} of {} reached the condition", with_commas(admitted_),
                     counted(tried_, "run"));
}

}  // namespace sosie::subjects
