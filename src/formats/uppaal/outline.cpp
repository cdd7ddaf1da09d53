// Builds the outline of an UPPAAL file. A slice can remove a template, a process, an edge, one
// update or rate of a label, a declaration, a statement or a query. Locations and their layout
// always stay with their template, and so do the bounds in invariants and the edges that leave
// branchpoints.

#include "formats/uppaal/outline.hpp"

#include <fmt/core.h>

#include "formats/uppaal/operators.hpp"
#include "support/markup.hpp"

namespace sosie::uppaal {
namespace {

using PartKind = Part::Kind;

/// Whether a conjunct of an invariant sets rates, and bounds nothing.
bool only_sets_rates(const syntax::Expr& written) {
  using syntax::Kind;
  const std::vector<syntax::Expr>& operands = written.operands;
  if (written.is(Kind::binary, "and")) {
    return std::ranges::all_of(operands, only_sets_rates);
  }
  if (written.is(Kind::call, "forall")) {
    return only_sets_rates(operands[0].operands[1]);
  }
  if (written.is(Kind::binary, "=>") || written.is(Kind::binary, "or")) {
    return std::ranges::any_of(operands, only_sets_rates);
  }
  return has_rate(written);
}

class PartFinder {
 public:
  explicit PartFinder(const Document& document) {
    add_declarations(document.declarations, "");
    std::ranges::for_each(document.templates,
                          [&](const auto& template_syntax) { add_template(template_syntax); });
    add_declarations(document.system.declarations, "");
    parts.push_back({PartKind::frame, document.system.list});
    for (const Listed& listed : document.system.listed) {
      parts.push_back({PartKind::constituent, listed.name.span, listed.name.text, 0});
    }
    for (const Span& span : document.system.ignored) {
      parts.push_back({PartKind::frame, span});
    }
    int position = 0;
    for (const auto& [element, formula] : document.queries) {
      parts.push_back(formula.source == nullptr
                          ? Part{PartKind::frame, element}
                          : Part{PartKind::goal, element, std::to_string(++position)});
    }
  }

  std::vector<Part> parts;
  /// Pairs of parts in which the second must be kept if the first is.
  std::vector<Use> dependencies;
  /// The parts that every slice keeps.
  std::vector<Span> always;

 private:
  void add_declarations(const std::vector<Declaration>& declarations, const std::string& owner) {
    for (const Declaration& declaration : declarations) {
      add_declaration(declaration, owner);
    }
  }

  void add_declaration(const Declaration& declaration, const std::string& owner) {
    if (declaration.kind == Declaration::Kind::hook) {
      add_label({declaration.updates, declaration.span});
      return;
    }
    if (declaration.kind == Declaration::Kind::function) {
      parts.push_back({PartKind::function, declaration.span, declaration.names[0].name.text});
      for (const Statement& statement : declaration.body) {
        add_statement(statement, true);
      }
      return;
    }
    parts.push_back({PartKind::frame, declaration.span});
    if (declaration.kind == Declaration::Kind::priorities) {
      always.push_back(declaration.span);
    }
    if (declaration.kind == Declaration::Kind::instance) {
      return;
    }
    for (const Declarator& declarator : declaration.names) {
      const bool is_const = declaration.type.is_const;
      const PartKind kind = is_const ? PartKind::constant : PartKind::variable;
      parts.push_back({declaration.kind == Declaration::Kind::types ? PartKind::record : kind,
                       declarator.span, (is_const ? "" : owner) + declarator.name.text, 0});
    }
  }

  void add_statement(const Statement& statement, bool is_in_block) {
    const bool is_block = statement.kind == Statement::Kind::block;
    if (statement.kind == Statement::Kind::declaration) {
      add_declaration(statement.declared[0], "");
    } else if (!is_block) {
      parts.push_back({PartKind::statement, statement.span, "", {}, is_in_block ? "" : ";"});
    }
    for (const Statement& inner : statement.body) {
      add_statement(inner, is_block);
    }
  }

  void add_label(const Label& label) {
    if (!label.items.empty()) {
      parts.push_back({PartKind::frame, label.element});
    }
    for (const syntax::Expr& item : label.items) {
      parts.push_back({PartKind::statement, item.span, "", 0});
    }
  }

  void add_template(const TemplateSyntax& template_syntax) {
    parts.push_back({PartKind::system, template_syntax.element, template_syntax.name.text});
    add_declarations(template_syntax.declarations, template_syntax.name.text + ".");
    for (const LocationSyntax& location : template_syntax.locations) {
      add_label(location.invariant);
      for (const syntax::Expr& conjunct : location.invariant.items) {
        if (!only_sets_rates(conjunct)) {
          dependencies.push_back({template_syntax.element, conjunct.span});
        }
      }
    }
    for (const EdgeSyntax& edge : template_syntax.edges) {
      parts.push_back({PartKind::statement, edge.element});
      add_label(edge.update);
      if (template_syntax.locations[edge.source].is_branchpoint) {
        dependencies.push_back({template_syntax.element, edge.element});
      }
    }
  }
};

Edit filled(const Slot& slot, const std::string& text) {
  return {slot.span, slot.opening + text + slot.closing};
}

}  // namespace

Outline outline_of(const Source& source, const Document& document, const Notes& notes,
                   const std::vector<Span>& criteria) {
  PartFinder finder(document);
  Outline outline(source, std::move(finder.parts));
  for (const auto& [part, needed] : finder.dependencies) {
    outline.needs.push_back({outline.part_at(part), outline.part_at(needed), false});
  }
  for (const std::vector<Span>& spans : {finder.always, criteria}) {
    for (const Span& span : spans) {
      if (span.source == &source) {
        outline.always.push_back(outline.part_at(span));
      }
    }
  }
  std::vector<PartId> processes;
  std::ranges::transform(document.system.listed, std::back_inserter(processes),
                         [&](const Listed& listed) { return outline.part_at(listed.name.span); });
  outline.fallbacks.push_back({processes.front(), processes, false});
  // The separators in the list of processes define their priorities, so no process can be removed.
  if (document.system.listed.back().priority > 0) {
    outline.always.insert(outline.always.end(), processes.begin(), processes.end());
  }
  outline.add_uses(notes.uses, criteria);
  return outline;
}

Amendments amendments_for(const Remainder& remainder, const Source& source,
                          const Document& document, const Notes& notes,
                          const GivenConstants& given) {
  const std::string line_break(line_break_of(source));
  Amendments amendments;
  for (const auto& [written, value] : notes.given) {
    amendments.edits.push_back({written->span, value});
  }
  std::string queries;
  for (const Property& goal : remainder.goals) {
    if (goal.span.source != &source) {
      queries += fmt::format(
          "\t<query>{0}\t\t\t<formula>{1}</formula>{0}\t\t\t<comment/>{0}\t\t</query>{0}\t",
          line_break, as_markup(goal.text));
    }
  }
  if (!queries.empty()) {
    amendments.edits.push_back(filled(document.last_query, queries));
  }
  std::string constants;
  for (const auto& [name, literal] : given.undeclared_values()) {
    constants +=
        fmt::format("const {} {} = {};{}", title_of(*literal.type), name,
                    format_literal(*literal.type, literal.as<expr::Literal>()->value), line_break);
  }
  // The record goes into the global declarations, because UPPAAL keeps comments there when it saves
  // a file, but drops XML comments.
  amendments.place_record = [&document, line_break, constants](const std::string& record) {
    return filled(document.first_declaration, line_break + as_markup(record) + constants);
  };
  return amendments;
}

}  // namespace sosie::uppaal
