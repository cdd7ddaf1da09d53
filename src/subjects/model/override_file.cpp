#include "subjects/model/override_file.hpp"

#include <algorithm>
#include <set>

#include "support/lexer.hpp"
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

bool has_draw_at(const Event& event, const Span& draw) {
  const auto has_it = [&](const Expr& value) {
    return value.span.begin <= draw.begin && draw.end <= value.span.end;
  };
  bool is_found = (event.first && has_it(*event.first)) || (event.period && has_it(*event.period));
  for_each_statement(event.body, [&](const Stmt& statement) {
    is_found = is_found || std::ranges::any_of(statement.operands, has_it);
  });
  return is_found;
}

/// An event begins with its name, if it has one, and is otherwise known by its number.
std::string name_of_event(const Event& event, std::size_t number) {
  std::string first;
  for_each_token_in(event.span, [&](const Token& token) {
    if (first.empty()) {
      first = token.text();
    }
  });
  return first == "at" || first == "every" ? std::to_string(number + 1) : first;
}

}  // namespace

std::string entity_of(const EntityTable& entity_table, const ChanceEvent& event) {
  if (event.link) {
    return entity_table.link_name(*event.link);
  }
  if (event.constituent) {
    return entity_table.constituent_name(*event.constituent);
  }
  if (event.site.kind == ChanceKind::order) {
    return "schedule";
  }
  const std::vector<Event>& events = entity_table.model().sos().events;
  for (std::size_t number = 0; number < events.size(); ++number) {
    if (has_draw_at(events[number], event.span)) {
      return "event " + name_of_event(events[number], number);
    }
  }
  return "environment";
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
