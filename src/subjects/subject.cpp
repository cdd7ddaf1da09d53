#include "subjects/subject.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "subjects/model_options.hpp"

namespace sosie::subjects {
namespace {

/// A subject has named files for a command, and has not overridden the function of that command.
[[noreturn]] void fail_for_lack_of(const Subject& subject, const Call& call) {
  throw std::logic_error(
      fmt::format("`{}` is not implemented for {}", name_of(call.command), subject.noun()));
}

}  // namespace

ModelOptions Subject::as_model(const Call& call) const {
  fail_for_lack_of(*this, call);
}

std::variant<SimulateEnd, Report> Subject::simulate(const Call& call, TraceSink& /*sink*/) const {
  fail_for_lack_of(*this, call);
}

Report Subject::slice(const Call& call) const {
  fail_for_lack_of(*this, call);
}

void Subject::mutate(const Call& call, Campaign& /*campaign*/) const {
  fail_for_lack_of(*this, call);
}

std::vector<FileText> Subject::files_of_mutant(const Call& call, const Source& mutant) const {
  return {{call.output.value_or(""), mutant.text}};
}

std::variant<GenerateReport, Report> Subject::generate(const Call& call,
                                                       const GenerateOptions& /*options*/,
                                                       const CampaignOptions& /*campaign*/) const {
  fail_for_lack_of(*this, call);
}

Report Subject::test(const Call& call) const {
  fail_for_lack_of(*this, call);
}

Report Subject::convert(const Call& call) const {
  fail_for_lack_of(*this, call);
}

}  // namespace sosie::subjects
