#include "subjects/model/warnings.hpp"

#include <fmt/core.h>

#include <set>

#include "support/error.hpp"

namespace sosie::subjects {
namespace {

bool comes_too_late(const Model& model, const Event& event) {
  const auto* tick = event.first ? event.first->as<expr::Literal>() : nullptr;
  return tick != nullptr && model.last_tick() && tick->value > *model.last_tick();
}

}  // namespace

std::vector<Diagnostic> warnings_of_reader(const Model& model, const Setup& /*setup*/) {
  return model.warnings;
}

std::vector<Diagnostic> warnings_on_systems(const Model& model, const Setup& setup) {
  std::vector<Diagnostic> warnings = model.warnings;
  const SystemOfSystems& sos = model.sos();
  std::set<std::size_t> used;
  bool awaits_messages = false;
  for (const Group& group : model.groups()) {
    used.insert(group.system);
    awaits_messages |= !sos.systems[group.system].received_messages.empty();
  }
  for (std::size_t system = 0; system < sos.systems.size(); ++system) {
    if (!used.contains(system)) {
      warnings.push_back(located(
          sos.systems[system].span,
          fmt::format("no constituent is a `{}`, so it never runs", sos.systems[system].name)));
    }
  }
  for (const Event& event : model.events()) {
    if (comes_too_late(model, event)) {
      warnings.push_back(located(event.first->span, "this event comes after the last tick"));
    }
  }
  if (awaits_messages && sos.links.empty()) {
    warnings.emplace_back("the model declares no link, so no message is delivered");
  } else if (awaits_messages && setup.team && setup.team->links.empty()) {
    warnings.emplace_back(
        "--team names no link, so no message is delivered; add links as in `a[0]-b[1]` or "
        "`a[*]-b[*]`");
  }
  return warnings;
}

}  // namespace sosie::subjects
