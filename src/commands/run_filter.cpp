#include "commands/run_filter.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace sosie::commands {
namespace {

Property without_display(Property query) {
  query.display.reset();
  return query;
}

}  // namespace

RunFilter::RunFilter(const LoadedModel& subject, const Property& query, const Request& request,
                     const std::atomic<bool>& stop)
    : engine_(subject.entity_table(), {{without_display(query)}}, subject.options().executor),
      worker_(engine_.start(request, stop)),
      wanted_(query.display.value().kept.value()) {}

bool RunFilter::admits(std::int64_t run) {
  Outcome outcome;
  const RunEnd end = worker_->run(run, {true}, {&outcome, 1});
  const bool reaches = end == RunEnd::complete && !outcome.cut_off && outcome.value != 0;
  ++tried_;
  admitted_ += reaches ? 1 : 0;
  return reaches || end == RunEnd::failed;
}

std::string RunFilter::summary() const {
  return fmt::format("{} of {} reached the condition", with_commas(admitted_),
                     counted(tried_, "run"));
}

}  // namespace sosie::commands
