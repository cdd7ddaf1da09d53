#include "subjects/model/override_file.hpp"

#include <set>

#include "support/text.hpp"

namespace sosie::subjects {

namespace {

/// An order may be overridden for a few constituents, and is then told for those alone.
ChanceValue replaced_by(const ChanceEvent& event, const ChanceValue& instead) {
  ChanceValue value = event.value;
  if (event.site.kind == ChanceKind::order) {
    const std::set<Word> named(instead.begin(), instead.end());
    std::erase_if(value, [&](Word constituent) { return !named.contains(constituent); });
  }
  return value;
}

}  // namespace

std::string entity_of(const EntityTable& entity_table, const ChanceEvent& event) {
  if (event.link) {
    return entity_table.link_name(*event.link);
  }
  if (event.constituent) {
    return entity_table.constituent_name(*event.constituent);
  }
  return event.site.kind == ChanceKind::order ? "schedule" : "environment";
}

std::string override_file_text(const LoadedModel& model, const Settings& settings,
                               const Property& goal, std::int64_t run, const Replayer& replayer,
                               std::span<const ReversedEvent> causes) {
  const ModelOptions& options = model.options();
  overrides::File file{.model = options.path,
                       .identity = overrides::identity_of(model.source()),
                       .seed = options.seed,
                       .run = run,
                       .goal = goal.title(),
                       .properties = options.properties_file,
                       .settings = settings,
                       .team = split(join(options.team, ","), ','),
                       .max_steps = options.max_steps};
  std::erase(file.team, "");
  const LineIndex lines(model.source());
  for (const auto& [event, instead] : causes) {
    file.causes.push_back({{event.site, instead},
                           entity_of(model.entity_table(), event),
                           lines.line_at(event.span.begin),
                           replayer.describe(event, replaced_by(event, instead)),
                           replayer.describe(event, instead)});
  }
  return overrides::text_of(file);
}

}  // namespace sosie::subjects
