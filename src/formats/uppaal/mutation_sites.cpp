// Walks the syntax tree of an UPPAAL file and collects what mutation can change: expressions,
// branch weights, and the updates, conjuncts and synchronisations that can be deleted. A mutant's
// operators are escaped for XML, except within CDATA sections.

#include "formats/uppaal/mutation_sites.hpp"

#include "formats/uppaal/term_parser.hpp"
#include "support/markup.hpp"

namespace sosie::uppaal {
namespace {

using syntax::Kind;

bool is_step(const syntax::Expr& written) {
  return written.is(Kind::unary) && (written.text.ends_with("++") || written.text.ends_with("--"));
}

class SiteFinder {
 public:
  MutationSites mutation_sites;

  void add_declarations(const std::vector<Declaration>& declarations) {
    for (const Declaration& declaration : declarations) {
      for (const Declarator& declarator : declaration.names) {
        if (declaration.kind == Declaration::Kind::instance) {
          add_values(declarator.initial.value().operands);
        } else if (declarator.initial) {
          add_value(*declarator.initial);
        }
      }
      // A hook must have at least one update, so a single one cannot be deleted.
      if (declaration.updates.size() > 1) {
        add_items(declaration.updates);
      } else {
        add_values(declaration.updates);
      }
      std::ranges::for_each(declaration.body, [&](const Statement& one) { add_statement(one); });
    }
  }

  void add_template(const TemplateSyntax& template_syntax) {
    add_declarations(template_syntax.declarations);
    std::map<std::size_t, std::vector<const syntax::Expr*>> weights;
    for (const LocationSyntax& location : template_syntax.locations) {
      add_items(location.invariant.items);
      add_values(location.rate.items);
    }
    for (const EdgeSyntax& edge : template_syntax.edges) {
      add_items(edge.guard.items);
      add_items(edge.update.items);
      add_values(edge.channel.items);
      if (!edge.channel.items.empty()) {
        mutation_sites.effects.push_back({edge.synchronisation});
      }
      if (!edge.weight.items.empty() && template_syntax.locations[edge.source].is_branchpoint) {
        add_values(edge.weight.items);
        weights[edge.source].push_back(edge.weight.items.data());
      }
    }
    for (auto& entry : weights) {
      mutation_sites.weights.push_back(std::move(entry.second));
    }
  }

 private:
  void note_assignments(const syntax::Expr& written) {
    if (is_assignment(written) || is_step(written)) {
      const syntax::Expr* root = written.operands.data();
      while (!root->operands.empty()) {
        root = root->operands.data();
      }
      mutation_sites.assigned.insert(root->span.begin);
    }
    if (is_assignment(written) && written.text != "=") {
      const Span between{written.span.source, written.operands[0].span.end,
                         written.operands[1].span.begin};
      mutation_sites.updates.push_back(tokens_in(between).front().span);
    }
    std::ranges::for_each(written.operands, [&](const auto& part) { note_assignments(part); });
  }

  /// In `x' == rate`, only the rate may be mutated.
  void add_value(const syntax::Expr& written) {
    if (written.is(Kind::unary, "'")) {
      return;
    }
    if (has_rate(written)) {
      add_values(written.operands);
      return;
    }
    mutation_sites.values.push_back(&written);
    note_assignments(written);
  }

  void add_values(const Expressions& values) {
    std::ranges::for_each(values, [&](const syntax::Expr& value) { add_value(value); });
  }

  /// Adds the items of a list, each of which can also be deleted together with one separator.
  void add_items(const Expressions& items) {
    add_values(items);
    for (std::size_t at = 0; at < items.size(); ++at) {
      Span span = items[at].span;
      if (at + 1 < items.size()) {
        span.end = items[at + 1].span.begin;
      } else if (at > 0) {
        span.begin = items[at - 1].span.end;
      }
      mutation_sites.effects.push_back({span});
    }
  }

  void add_statement(const Statement& statement) {
    add_declarations(statement.declared);
    for (const Expressions* values : {&statement.before, &statement.values, &statement.between}) {
      add_values(*values);
    }
    if (statement.kind == Statement::Kind::expression) {
      mutation_sites.effects.push_back({statement.span, ";"});
    }
    std::ranges::for_each(statement.body, [&](const Statement& inner) { add_statement(inner); });
  }
};

bool is_in_cdata(const Span& span) {
  const std::string_view before = std::string_view(span.source->text).substr(0, span.begin);
  const std::size_t opening = before.rfind("<![CDATA[");
  return opening != before.npos && before.find("]]>", opening) == before.npos;
}

}  // namespace

MutationSites mutation_sites_of(const Source& source, const Document& document,
                                const Notes& notes) {
  SiteFinder finder;
  finder.add_declarations(document.declarations);
  for (const TemplateSyntax& template_syntax : document.templates) {
    if (notes.used_templates.contains(&template_syntax)) {
      finder.add_template(template_syntax);
    }
  }
  finder.add_declarations(document.system.declarations);
  MutationSites& mutation_sites = finder.mutation_sites;
  std::ranges::transform(notes.declared, std::back_inserter(mutation_sites.names),
                         [](const auto& entry) { return entry.second; });
  mutation_sites.divides_ints = true;
  const bool has_cdata = source.text.find("<![CDATA[") != std::string::npos;
  mutation_sites.spell = [has_cdata](const std::string& word, const Span& span) {
    static const std::map<std::string, std::string> symbols = {{"and", "&&"}, {"or", "||"}};
    const std::string& text = symbols.contains(word) ? symbols.at(word) : word;
    return has_cdata && is_in_cdata(span) ? text : as_markup(text);
  };
  return std::move(mutation_sites);
}

}  // namespace sosie::uppaal
