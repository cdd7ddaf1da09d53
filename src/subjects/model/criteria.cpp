#include "subjects/model/criteria.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "subjects/model/slice_guard.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using Kind = Part::Kind;

class CriterionReader {
 public:
  explicit CriterionReader(LoadedModel& subject) : subject_(subject), model_(subject.model()) {}

  AskedCriterion run(const std::vector<std::string>& variables,
                     const std::vector<std::int64_t>& lines) {
    std::ranges::for_each(subject_.asked_properties(), [&](Property& goal) { add_goal(goal); });
    std::ranges::for_each(variables, [&](const std::string& name) { add_variable(name); });
    if (!lines.empty()) {
      const Outline outline = subject_.reader().outline({});
      std::ranges::for_each(lines, [&](std::int64_t line) { add_line(line, outline); });
    }
    if (asked_.record.purpose().empty()) {
      std::vector<std::string> names = subject_.reader().stored_names();
      std::erase(names, "");
      throw InputError("`slice` needs a criterion: -p PROPERTY, --variable NAME or --line N",
                       names.empty() ? "" : "the model's goals are " + first_few(names));
    }
    if (const auto objection = subject_.objection_to(asked_.criterion.values)) {
      throw slice_refusal(*subject_.slice_record(), {}, "does not preserve this variable",
                          *objection);
    }
    return std::move(asked_);
  }

 private:
  /// A slice that is sliced again for the same text keeps the goal that it has.
  void prefer_stored(Property& goal) {
    std::vector<Diagnostic> ignored;
    for (Property& stored : subject_.stored_properties(ignored)) {
      if (goal.name.empty() && stored.text == goal.text) {
        goal = std::move(stored);
      }
    }
  }

  /// A goal in a `.sos` file must have a name.
  void give_name(Property& goal) const {
    const auto is_fit = [&] {
      return consists_of(goal.name, "_") && std::isdigit(goal.name.front()) == 0 &&
             std::ranges::count(asked_.criterion.goals, goal.name, &Property::name) == 0;
    };
    for (int number = 1; !is_fit(); ++number) {
      goal.name = number == 1 ? "criterion" : fmt::format("criterion{}", number);
    }
  }

  void add_goal(Property& goal) {
    std::vector<Property>& goals = asked_.criterion.goals;
    if (subject_.slice_record()) {
      prefer_stored(goal);
    }
    if (std::ranges::count(goals, goal.text, &Property::text) > 0) {
      return;
    }
    if (subject_.kind().needs_goal_names && goal.span.source != &subject_.source()) {
      give_name(goal);
    }
    asked_.record.goals.push_back(
        goal.name.empty() ? goal.text : fmt::format("\"{}\": {}", goal.name, goal.text));
    goals.push_back(std::move(goal));
  }

  void add_variable(const std::string& written) {
    const std::string name(trim(written));
    std::set<VariableId> locals;
    bool is_global = false;
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      const Variable& variable = model_.variables[id];
      const bool is_local =
          variable.storage == Storage::local && variable.span.source == &subject_.source();
      if (variable.name == name && is_local) {
        locals.insert(id);
      }
      is_global |= variable.name == name && !is_local && variable.storage != Storage::reference;
    }
    asked_.record.variables.push_back(name);
    // A parameter is meant only if nothing else has its name.
    std::set<VariableId> declared = locals;
    for (const Function& function : model_.functions) {
      std::ranges::for_each(function.parameters, [&](VariableId id) { declared.erase(id); });
    }
    locals = declared.empty() ? locals : declared;
    if (!is_global && !locals.empty()) {
      asked_.criterion.locals.merge(locals);
      return;
    }
    for (Expr& value : subject_.variable(name)) {
      if (find_non_constant(value) == nullptr) {
        throw InputError(value.span, fmt::format("`{}` is a constant, not a variable", name));
      }
      asked_.criterion.values.push_back(std::move(value));
    }
  }

  /// A line that only opens a function, a system or a block stands for all that is in it.
  static void add_statements_within(PartId outer, const Outline& outline,
                                    std::set<PartId>& statements) {
    const std::vector<Part>& parts = outline.parts();
    for (PartId id = outer; id < parts.size() && parts[id].span.begin < parts[outer].span.end;
         ++id) {
      if (parts[id].kind == Kind::statement) {
        statements.insert(id);
      }
    }
  }

  void add_line(std::int64_t line, const Outline& outline) {
    const std::set<PartId> parts = parts_on(line, subject_.source(), outline);
    std::set<PartId> statements;
    bool declares = false;
    for (const PartId id : parts) {
      const Part& part = outline.parts()[id];
      if (part.kind == Kind::statement) {
        statements.insert(id);
      } else if (part.kind == Kind::goal) {
        Property goal = subject_.property(part.name);
        add_goal(goal);
        declares = true;
      } else if (part.kind == Kind::variable || part.kind == Kind::label ||
                 part.kind == Kind::formula) {
        add_variable(part.name);
        declares = true;
      }
    }
    if (statements.empty() && !declares) {
      std::ranges::for_each(parts,
                            [&](PartId id) { add_statements_within(id, outline, statements); });
    }
    if (!statements.empty()) {
      // The record names the first model, whose lines are others.
      const std::string file = std::filesystem::path(subject_.source().name).filename().string();
      asked_.record.lines.push_back(std::to_string(line) +
                                    (subject_.slice_record() ? " of " + file : ""));
      asked_.criterion.statements.merge(statements);
    } else if (!declares) {
      throw InputError(LineIndex(subject_.source()).line(static_cast<int>(line)),
                       "this line has no statement, variable or goal to slice for");
    }
  }

  LoadedModel& subject_;
  const Model& model_;
  AskedCriterion asked_;
};

}  // namespace

AskedCriterion read_criterion(LoadedModel& subject, const std::vector<std::string>& variables,
                              const std::vector<std::int64_t>& lines) {
  return CriterionReader(subject).run(variables, lines);
}

std::vector<Span> texts_of(const slicing::SlicingCriterion& criterion, const LoadedModel& subject) {
  std::vector<Span> texts;
  texts.reserve(criterion.goals.size() + criterion.values.size());
  for (const Property& goal : criterion.goals) {
    texts.push_back(goal.span);
  }
  // The span of a value may be that of the formula or label that it names.
  for (const Span& text : subject.expression_texts()) {
    texts.push_back(text);
  }
  return texts;
}

std::uint32_t first_word_of(const Part& part) {
  const std::string_view text = part.span.text();
  return part.span.begin + static_cast<std::uint32_t>(trim(text).data() - text.data());
}

std::set<PartId> parts_on(std::int64_t line, const Source& source, const Outline& outline) {
  const LineIndex lines(source);
  if (line > lines.count()) {
    throw InputError::about_file(
        source.name, fmt::format("there is no line {}: the file has {}", line, lines.count()));
  }
  const Span text = lines.line(static_cast<int>(line));
  std::set<PartId> parts;
  for (PartId id = 0; id < outline.parts().size(); ++id) {
    const std::uint32_t begin = first_word_of(outline.parts()[id]);
    if (text.begin <= begin && begin < text.end && outline.whole_of(id) == id) {
      parts.insert(id);
    }
  }
  if (!parts.empty()) {
    return parts;
  }
  for (const Token& token : tokens_in(whole_of(source))) {
    const PartId part = outline.whole_of(outline.part_at(token.span));
    if (text.begin <= token.span.begin && token.span.begin < text.end && part != no_part) {
      return {part};
    }
  }
  throw InputError(text, "this line has no statement or declaration");
}

}  // namespace sosie::subjects
