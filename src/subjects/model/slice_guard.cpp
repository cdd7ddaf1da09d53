#include "subjects/model/slice_guard.hpp"

#include <fmt/core.h>

#include "analyses/slicing/preservation.hpp"

namespace sosie::subjects {

InputError slice_refusal(const SliceRecord& record, const Span& span, std::string_view what,
                         const std::string& objection) {
  return {span,
          fmt::format("{} is a slice for {}, and {}: {}", record.span.source->name,
                      record.purpose(), what, objection),
          fmt::format("use the whole model, {}, or slice it again", record.original)};
}

void require_fit_for(const SliceRecord& record, const Settings& settings, bool changes_team) {
  for (const Setting& setting : settings) {
    if (const auto objection = slicing::objection_to_setting(record, setting.name, setting.value)) {
      throw slice_refusal(record, {},
                          fmt::format("cannot take --set {}={}", setting.name, setting.value),
                          *objection);
    }
  }
  if (record.sampling && changes_team) {
    throw slice_refusal(record, {}, "cannot take other teams",
                        "a dynamic slice holds only for those with which its runs were traced");
  }
}

std::optional<std::string> doubt_about(const SliceRecord& record) {
  if (!record.sampling) {
    return std::nullopt;
  }
  return fmt::format(
      "this is a dynamic slice: a run may differ from the whole model's, with a probability of at "
      "most {} (95% confidence), which no interval here includes",
      record.sampling->doubt);
}

}  // namespace sosie::subjects
