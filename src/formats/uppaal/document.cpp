// Walks the XML elements of an UPPAAL file, and parses the text of each declaration and label with
// the parser for its kind. Layout, options and stored results are ignored.

#include "formats/uppaal/document.hpp"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "formats/uppaal/declaration_parser.hpp"
#include "formats/uppaal/precedence.hpp"
#include "formats/xml/document.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {
namespace {

using xml::Element;
using Labels = std::map<std::string, const Element*>;

/// Looks for unsupported features before parsing, because a model that uses them would otherwise
/// get a confusing syntax error.
void refuse_unsupported(Cursor cursor) {
  for (; !cursor.at_end(); cursor.take()) {
    const Token& word = cursor.peek();
    if ((cursor.sees("spawn") || cursor.sees("dynamic")) && cursor.sees_name(1) &&
        cursor.sees("(", 2)) {
      throw InputError(word.span,
                       fmt::format("`{}`: spawning processes is not supported", word.text()),
                       "list as many processes as may be needed, and let them wait for a signal");
    }
    if (cursor.sees("import") && cursor.peek(1).kind == TokenKind::quoted) {
      throw InputError(word.span, "`import`: an external library is not supported",
                       "write its functions in the model's own declarations");
    }
  }
}

/// Calls `parse` with a cursor over the element's text, and checks that it consumes all of it. A
/// missing or empty element is skipped.
template <typename Parse>
void parse_text(const Element* element, std::vector<Warning>& warnings, const Parse& parse) {
  if (element == nullptr) {
    return;
  }
  if (!element->children.empty()) {
    throw InputError(element->children[0].name.span,
                     fmt::format("<{}> holds text, not elements", element->name.raw),
                     "write `&lt;` for `<`");
  }
  std::vector<Token> tokens = tokenize(element->inside, SymbolSet::like_c);
  if (tokens.size() == 1) {
    return;
  }
  std::ranges::move(find_version_dependent_grouping(tokens), std::back_inserter(warnings));
  Cursor cursor(std::move(tokens));
  refuse_unsupported(cursor);
  parse(cursor);
  if (!cursor.at_end()) {
    cursor.fail_expected("the end of this text");
  }
}

std::optional<Name> name_in(const Element& owner) {
  std::optional<Name> name;
  std::vector<Warning> none;
  parse_text(owner.child("name"), none,
             [&](Cursor& cursor) { name = cursor.expect_name("a name"); });
  return name;
}

void require_known_children(const Element& element, const std::vector<std::string>& names) {
  std::vector<std::string> attributes;
  std::ranges::transform(element.attributes, std::back_inserter(attributes),
                         [](const xml::Attribute& attribute) { return attribute.name.raw; });
  element.allow_only(attributes, names);
}

Labels labels_of(const Element& owner, const std::vector<std::string>& kinds) {
  Labels labels;
  for (const Element& label : owner.children) {
    if (label.name.raw != "label") {
      continue;
    }
    const xml::Text& kind = label.required_attribute("kind");
    if (kind.raw == "comments" || kind.raw.starts_with("testcode") || label.texts.empty()) {
      continue;
    }
    if (std::ranges::find(kinds, kind.raw) == kinds.end()) {
      const std::string hint = suggest(kind.raw, kinds);
      throw InputError(kind.span,
                       fmt::format("<{}> has no label of the kind `{}`", owner.name.raw, kind.raw),
                       hint.empty() && !kinds.empty() ? "it may have " + join(kinds, ", ") : hint);
    }
    if (!labels.emplace(kind.raw, &label).second) {
      throw InputError(kind.span, fmt::format("this is a second label of the kind `{}`", kind.raw));
    }
  }
  return labels;
}

/// Splits a conjunction into its terms. A conjunction in parentheses stays one term.
void add_conjuncts(syntax::Expr written, Expressions& conjuncts) {
  if (written.is(syntax::Kind::binary, "and") &&
      written.span.begin == written.operands[0].span.begin) {
    add_conjuncts(std::move(written.operands[0]), conjuncts);
    add_conjuncts(std::move(written.operands[1]), conjuncts);
  } else {
    conjuncts.push_back(std::move(written));
  }
}

void parse_conjuncts(Cursor& cursor, Expressions& items) {
  for (syntax::Expr& item : TermParser(cursor).expressions()) {
    add_conjuncts(std::move(item), items);
  }
}

void parse_rate(Cursor& cursor, Expressions& items) {
  items.push_back(TermParser(cursor).expression());
  if (cursor.accept(":")) {
    items.push_back(TermParser(cursor).expression());
  }
}

void parse_selects(Cursor& cursor, Expressions& items) {
  do {
    items.push_back(TermParser(cursor).bound_variable());
  } while (cursor.accept(","));
}

/// Whether the gap between two tokens contains a line break outside block comments.
bool breaks_line(const Source& source, std::size_t begin, std::size_t end) {
  const std::string_view space = std::string_view(source.text).substr(begin, end - begin);
  std::size_t at = space.find_first_of("/\r\n");
  while (at != space.npos && space.substr(at).starts_with("/*")) {
    at = space.find_first_of("/\r\n", space.find("*/", at + 2) + 2);
  }
  return at != space.npos;
}

class TemplateParser {
 public:
  TemplateParser(const Element& element, std::vector<Warning>& warnings)
      : element_(element), warnings_(warnings) {}

  TemplateSyntax run() {
    require_known_children(element_, {"name", "parameter", "declaration", "location", "branchpoint",
                                      "init", "transition"});
    const std::optional<Name> name = name_in(element_);
    if (!name) {
      throw InputError(element_.name.span, "this template has no name");
    }
    made_ = {*name, element_.extent};
    parse_part("the parameters", element_.child("parameter"),
               [&](Cursor& cursor) { made_.parameters = DeclarationParser(cursor).parameters(); });
    parse_part("the declarations", element_.child("declaration"), [&](Cursor& cursor) {
      made_.declarations = DeclarationParser(cursor).declarations();
    });
    for (const Element& child : element_.children) {
      if (child.name.raw == "location" || child.name.raw == "branchpoint") {
        add_location(child);
      }
    }
    add_initial();
    for (const Element& child : element_.children) {
      if (child.name.raw == "transition") {
        add_edge(child);
      }
    }
    return std::move(made_);
  }

 private:
  template <typename Parse>
  void parse_part(const std::string& what, const Element* element, const Parse& parse) const {
    within([&] { return fmt::format("{} of the template `{}`", what, made_.name.text); },
           [&] { parse_text(element, warnings_, parse); });
  }

  template <typename Parse>
  Label parse_label(const Labels& labels, const std::string& kind, const std::string& owner,
                    const Parse& parse) const {
    Label label;
    if (const auto found = labels.find(kind); found != labels.end()) {
      label.element = found->second->extent;
      parse_part(fmt::format("the {} of {}", kind, owner), found->second,
                 [&](Cursor& cursor) { parse(cursor, label.items); });
    }
    return label;
  }

  void add_location(const Element& element) {
    require_known_children(element, {"name", "label", "urgent", "committed"});
    const xml::Text& id = element.required_attribute("id");
    if (!by_id_.emplace(id.raw, made_.locations.size()).second) {
      throw InputError(
          id.span, fmt::format("the template `{}` has the id `{}` twice", made_.name.text, id.raw));
    }
    const std::optional<Name> name = name_in(element);
    LocationSyntax location{id.raw, name, name ? name->span : element.name.span,
                            element.name.raw == "branchpoint"};
    if (element.child("committed") != nullptr) {
      location.kind = Location::Kind::committed;
    } else if (element.child("urgent") != nullptr) {
      location.kind = Location::Kind::urgent;
    }
    const Labels labels =
        labels_of(element, location.is_branchpoint
                               ? std::vector<std::string>{}
                               : std::vector<std::string>{"invariant", "exponentialrate"});
    const std::string title = fmt::format("the location `{}`", location.title());
    location.invariant = parse_label(labels, "invariant", title, parse_conjuncts);
    location.rate = parse_label(labels, "exponentialrate", title, parse_rate);
    location.position = proper_locations_;
    proper_locations_ += location.is_branchpoint ? 0 : 1;
    made_.locations.push_back(std::move(location));
  }

  [[nodiscard]] std::size_t referred_by(const Element& element) const {
    const xml::Text& id = element.required_attribute("ref");
    const auto found = by_id_.find(id.raw);
    if (found == by_id_.end()) {
      throw InputError(id.span, fmt::format("the template `{}` has no location with the id `{}`",
                                            made_.name.text, id.raw));
    }
    return found->second;
  }

  void add_initial() {
    const Element* initial = element_.child("init");
    if (initial != nullptr) {
      made_.initial = referred_by(*initial);
    }
    if (initial == nullptr || made_.locations[made_.initial].is_branchpoint) {
      throw InputError(made_.name.span,
                       fmt::format("the template `{}` has no initial location", made_.name.text));
    }
  }

  void add_edge(const Element& element) {
    require_known_children(element, {"source", "target", "label", "nail"});
    EdgeSyntax edge{element.extent, element.name.span,
                    referred_by(element.required_child("source")),
                    referred_by(element.required_child("target"))};
    const Labels labels =
        labels_of(element, {"select", "guard", "synchronisation", "assignment", "probability"});
    const std::string title = made_.title_of(edge);
    edge.selects = parse_label(labels, "select", title, parse_selects);
    edge.guard = parse_label(labels, "guard", title, parse_conjuncts);
    edge.channel =
        parse_label(labels, "synchronisation", title, [&](Cursor& cursor, Expressions& items) {
          items.push_back(TermParser(cursor).sum());
          if (!cursor.accept("!") && !cursor.accept("?")) {
            cursor.fail_expected("`!` or `?`");
          }
          edge.synchronisation = cursor.since(items.front().span);
        });
    edge.update = parse_label(labels, "assignment", title, [](Cursor& cursor, Expressions& items) {
      items = TermParser(cursor).expressions();
    });
    edge.weight = parse_label(labels, "probability", title, [](Cursor& cursor, Expressions& items) {
      items.push_back(TermParser(cursor).expression());
    });
    if (!edge.weight.items.empty() && !made_.locations[edge.source].is_branchpoint) {
      warnings_.push_back({edge.weight.items.front().span,
                           "this weight has no effect, since its edge leaves no branchpoint"});
    }
    made_.locations[edge.source].outgoing.push_back(made_.edges.size());
    made_.edges.push_back(std::move(edge));
  }

  const Element& element_;
  std::vector<Warning>& warnings_;
  TemplateSyntax made_;
  std::map<std::string, std::size_t> by_id_;
  /// How many of the locations so far are no branchpoints.
  std::size_t proper_locations_ = 0;
};

/// The place to insert text at the start or end of the root's child of this name. If that child is
/// missing or has no end tag, the slot supplies its tags.
Slot slot_in(const Element& root, const std::string& name, bool is_at_end) {
  const auto end_of = [&](const Span& inside) {
    const std::uint32_t offset = is_at_end ? inside.end : inside.begin;
    return Span{inside.source, offset, offset};
  };
  const Element* element = root.child(name);
  if (element != nullptr && element->inside.source != nullptr) {
    return {end_of(element->inside)};
  }
  return {element != nullptr ? element->extent : end_of(root.inside), "<" + name + ">",
          "</" + name + ">"};
}

void add_queries(const Element& queries, Document& document) {
  for (const Element& query : queries.children) {
    if (query.name.raw != "query") {
      continue;
    }
    const Element* formula = query.child("formula");
    const bool is_empty = formula == nullptr || tokens_in(formula->inside).size() == 1;
    document.queries.push_back({query.extent, is_empty ? Span{} : formula->inside});
  }
}

/// Removes live sequence charts and their instances. A chart is a requirement for `sat:` queries,
/// and not part of the system.
void ignore_charts(const Element& root, Document& document) {
  SystemSyntax& system = document.system;
  std::set<std::string> charts;
  for (const Element& child : root.children) {
    if (child.name.raw == "lsc") {
      system.ignored.push_back(child.extent);
      charts.insert(name_in(child).value_or(Name{}).text);
    }
  }
  for (std::vector<Declaration>* declarations : {&document.declarations, &system.declarations}) {
    for (Declaration& declaration : std::exchange(*declarations, {})) {
      if (declaration.kind == Declaration::Kind::instance &&
          charts.contains(declaration.names[0].initial.value().text)) {
        charts.insert(declaration.names[0].name.text);
        system.ignored.push_back(declaration.span);
      } else {
        declarations->push_back(std::move(declaration));
      }
    }
  }
  for (const Listed& listed : system.listed) {
    if (charts.contains(listed.name.text)) {
      throw InputError(listed.name.span,
                       fmt::format("`{}` is a chart, and not a process", listed.name.text),
                       "take it out of this list");
    }
  }
}

}  // namespace

Document parse_document(const Source& source) {
  const Element root = xml::read(source);
  if (root.name.raw != "nta") {
    throw InputError(
        root.name.span,
        fmt::format("this is no UPPAAL model: it starts with <{}>, and not <nta>", root.name.raw));
  }
  require_known_children(
      root, {"imports", "declaration", "template", "lsc", "instantiation", "system", "queries"});
  Document document;
  parse_text(root.child("declaration"), document.warnings, [&](Cursor& cursor) {
    document.declarations = DeclarationParser(cursor).declarations();
  });
  for (const Element& child : root.children) {
    if (child.name.raw == "template") {
      document.templates.push_back(TemplateParser(child, document.warnings).run());
    }
  }
  const Element& system = root.required_child("system");
  parse_text(&system, document.warnings,
             [&](Cursor& cursor) { document.system = DeclarationParser(cursor).system(); });
  if (document.system.listed.empty()) {
    throw InputError(system.name.span, "the system lists no process", "write `system P, Q;` here");
  }
  parse_text(root.child("instantiation"), document.warnings, [&](Cursor& cursor) {
    std::vector<Declaration>& all = document.system.declarations;
    std::ranges::move(DeclarationParser(cursor).declarations(), std::inserter(all, all.begin()));
  });
  for (const Element& child : root.children) {
    if (child.name.raw == "queries") {
      add_queries(child, document);
    }
  }
  ignore_charts(root, document);
  document.first_declaration = slot_in(root, "declaration", false);
  document.last_query = slot_in(root, "queries", true);
  return document;
}

std::vector<Span> queries_in(const Source& source) {
  std::vector<Span> queries;
  bool goes_on = false;
  for (const Token& token : tokens_in(whole_of(source))) {
    if (token.kind == TokenKind::end) {
      break;
    }
    if (queries.empty() ||
        (!goes_on && breaks_line(source, queries.back().end, token.span.begin))) {
      queries.push_back(token.span);
    }
    queries.back().end = token.span.end;
    goes_on = token.text() == "\\";
  }
  return queries;
}

}  // namespace sosie::uppaal
