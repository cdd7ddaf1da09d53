// Builds the outline of a `.sos` file: the parts that a slice can remove, and which parts must stay
// together for the rest to pass the checker. Most dependencies are the uses of names that the
// checker has noted. The others follow the rules of the language, such as that a record needs a
// field.

#include "formats/sos/outline.hpp"

#include <algorithm>

namespace sosie::sos {
namespace {

void add_statements(const Statements& block, std::vector<Part>& parts) {
  for (const Statement& statement : block) {
    parts.push_back({Part::Kind::statement, statement.span});
    // The part for an `else` includes all later branches, because they would mean something
    // different without it.
    for (const Span& arm : statement.later_arms) {
      parts.push_back({Part::Kind::frame, arm.through(statement.span)});
    }
    for (const Statements& inner : statement.blocks) {
      add_statements(inner, parts);
    }
  }
}

void add_bodies(const SystemSyntax& system, std::vector<Part>& parts) {
  for (const FunctionSyntax& function : system.functions) {
    add_statements(function.body, parts);
  }
  for (const auto* behaviour : {&system.init, &system.step, &system.after}) {
    if (*behaviour) {
      add_statements(**behaviour, parts);
    }
  }
}

std::vector<Part> parts_of(const File& file, const Notes& notes) {
  std::vector<Part> parts = file.parts;
  // A call in the value of an attribute is checked once for each member.
  std::set<std::uint32_t> seen;
  for (const Notes::Argument& argument : notes.arguments) {
    if (seen.insert(argument.span.begin).second) {
      parts.push_back({Part::Kind::argument, argument.span, "", argument.call});
    }
  }
  add_bodies(file.environment, parts);
  for (const SystemSyntax& system : file.systems) {
    add_bodies(system, parts);
  }
  for (const FunctionSyntax& function : file.functions) {
    add_statements(function.body, parts);
  }
  for (const EventSyntax& event : file.events) {
    add_statements(event.body, parts);
  }
  return parts;
}

bool mentions(const syntax::Expr& written, std::string_view name) {
  return written.is(syntax::Kind::name, name) ||
         std::ranges::any_of(written.operands,
                             [&](const syntax::Expr& inner) { return mentions(inner, name); });
}

class Outliner {
 public:
  Outliner(const Source& source, const File& file, const Model& model, const Notes& notes)
      : file_(file), model_(model), outline_(source, parts_of(file, notes)) {}

  Outline run(const Notes& notes, const std::vector<Span>& criteria) {
    outline_.add_uses(notes.uses, criteria);
    outline_.add_aliases(notes.sizes);
    for (const Notes::Argument& argument : notes.arguments) {
      const PartId part = outline_.part_at(argument.span);
      const PartId call = outline_.parts()[part].parent;
      outline_.consequences.push_back({part, {call, outline_.part_at(argument.declaration)}, 2});
    }
    for (const Function& function : model_.functions) {
      if (!function.result->is(TypeKind::nothing)) {
        keep_returns(outline_.part_at(function.span), function.body);
      }
    }
    for (const RecordSyntax& record : file_.records) {
      if (!record.is_message) {
        std::vector<PartId> fields(record.fields.size());
        std::ranges::transform(record.fields, fields.begin(), [&](const Declaration& field) {
          return outline_.part_at(field.name.span);
        });
        outline_.fallbacks.push_back({fields.front(), fields});
      }
    }
    add_settings();
    for (std::size_t group = 0; group < model_.sos().groups.size(); ++group) {
      define_group(file_.groups[group], file_.systems[model_.sos().groups[group].system]);
    }
    std::set<std::uint32_t> made;
    for (const LinkRule& rule : model_.sos().links) {
      made.insert(rule.span.begin);
    }
    define_links(file_.links, {}, made);
    return std::move(outline_);
  }

 private:
  /// Keeps every `return` and endless loop, because a function with a result must not be able to
  /// reach its end.
  void keep_returns(PartId function, const Block& block) {
    for_each_statement(block, [&](const Stmt& statement) {
      const bool may_be_endless = statement.as<stmt::While>() != nullptr &&
                                  statement.operands[0].as<expr::Literal>() != nullptr;
      if (statement.as<stmt::Return>() != nullptr || may_be_endless) {
        outline_.needs.push_back({function, outline_.part_at(statement.span), false});
      }
    });
  }

  /// Keeps the `team`, `idle` and `order` declarations as long as the constituents that they refer
  /// to, and `ticks` always.
  void add_settings() {
    std::map<std::string, PartId> groups;
    std::vector<PartId> all_groups;
    for (const Group& group : model_.sos().groups) {
      groups[group.name] = all_groups.emplace_back(outline_.part_at(group.span));
    }
    std::vector<PartId> shares;
    for (const TeamShare& share : file_.team) {
      shares.push_back(outline_.part_at(share.group.span));
      outline_.consequences.push_back({shares.back(), {groups.at(share.group.text)}});
    }
    for (const Span& pairing : file_.pairings) {
      outline_.consequences.push_back({outline_.part_at(pairing), shares, 2});
    }
    for (const IdleSyntax& idle : file_.idle) {
      outline_.consequences.push_back(
          {outline_.part_at(idle.group.span), {groups.at(idle.group.text)}});
      if (idle.members) {
        outline_.assumed.push_back(idle.members->span);
      }
    }
    if (file_.order) {
      outline_.consequences.push_back({outline_.part_at(*file_.order), all_groups});
    }
    if (file_.last_tick) {
      outline_.always.push_back(outline_.part_at(file_.last_tick->span));
    }
  }

  void define_group(const GroupSyntax& group, const SystemSyntax& system) {
    std::vector<Span> size;
    if (group.size) {
      size.push_back(group.size->span);
    }
    outline_.definitions[group.name.text] = size;
    for (const Declaration& attribute : system.attributes) {
      outline_.definitions[group.name.text + "." + attribute.name.text] = {attribute.span};
    }
    for (const auto& [name, value] : group.settings) {
      std::vector<Span>& spans = outline_.definitions[group.name.text + "." + name.text];
      spans = mentions(value, "index") ? size : std::vector<Span>{};
      spans.push_back(value.span);
    }
  }

  void define_links(const std::vector<LinkSyntax>& links, const std::vector<Span>& ranges,
                    const std::set<std::uint32_t>& made) {
    for (const LinkSyntax& link : links) {
      if (link.counter) {
        std::vector<Span> inner = ranges;
        inner.push_back(link.from.span);
        define_links(link.body, inner, made);
      } else if (!made.contains(link.from.span.begin)) {
        outline_.assumed.insert(outline_.assumed.end(), ranges.begin(), ranges.end());
      } else {
        define_end(link.from, ranges);
        define_end(link.to, ranges);
      }
    }
  }

  void define_end(const syntax::Expr& end, const std::vector<Span>& ranges) {
    if (end.is(syntax::Kind::index)) {
      std::vector<Span>& spans = outline_.definitions[end.operands[0].text];
      spans.push_back(end.span);
      spans.insert(spans.end(), ranges.begin(), ranges.end());
    }
  }

  const File& file_;
  const Model& model_;
  Outline outline_;
};

}  // namespace

Outline outline_of(const Source& source, const File& file, const Model& model, const Notes& notes,
                   const std::vector<Span>& criteria) {
  return Outliner(source, file, model, notes).run(notes, criteria);
}

}  // namespace sosie::sos
