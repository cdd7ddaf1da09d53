// Resolves the names in a table into constituents and the links between them. Spellings are unified
// by a normalised key. A name with an arrow is a link. Whether a plain dash makes one depends on
// which other names occur, so names are resolved only after all have been added.

#include "formats/spectra/names.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "formats/spectra/kinds.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {

std::string with_plain_links(std::string_view text) {
  static const std::vector<std::pair<std::string_view, std::string_view>> plain = {
      {"↔", "<->"}, {"<=>", "<->"}, {"→", "->"}, {"←", "<-"},
      {"–", "-"},   {"—", "-"},     {"‑", "-"},  {"−", "-"}};
  std::string spaced(text);
  for (const auto& [fancy, ascii] : plain) {
    if (spaced.find(fancy) != spaced.npos) {
      spaced = replace_all(spaced, fancy, ascii);
    }
  }
  std::string tight;
  for (const char letter : replace_all(spaced, '\t', " ")) {
    const bool follows_join = tight.ends_with('-') || tight.ends_with("->") || tight.ends_with(' ');
    if ((letter == ' ' && follows_join) || (letter == '-' && tight.ends_with('-'))) {
      continue;
    }
    if (letter == '-' && tight.ends_with(" <")) {
      tight.erase(tight.size() - 2, 1);
    } else if (letter == '-' && tight.ends_with(' ')) {
      tight.pop_back();
    }
    tight += letter;
  }
  return tight;
}

std::string Names::key_of(const std::string& written) const {
  return minds_case_ ? written : lower_case(with_plain_links(written));
}

EntityId Names::add(const std::string& written, const Span& span) {
  const auto [known, is_new] =
      number_of_key_.try_emplace(key_of(written), static_cast<EntityId>(names_.size()));
  if (is_new) {
    names_.push_back({written, known->first, span});
  }
  return known->second;
}

bool Names::knows(const std::string& written) const {
  return number_of_key_.contains(key_of(written));
}

std::optional<Names::Link> Names::as_link(const Name& name) const {
  for (const std::string_view arrow : {"<->", "->", "<-"}) {
    const std::size_t at = name.key.find(arrow);
    if (at == std::string::npos || at == 0 || at + arrow.size() == name.key.size()) {
      continue;
    }
    Link link{name.key.substr(0, at), name.key.substr(at + arrow.size()), arrow != "<->"};
    if (link.is_directed ? arrow == "<-" : link.to < link.from) {
      std::swap(link.from, link.to);
    }
    return link;
  }
  return as_dashed_link(name);
}

// A dash may also be part of a name, as in `robot-1`. It joins a link if the table has both of its
// sides as names, or has them the other way round too.
std::optional<Names::Link> Names::as_dashed_link(const Name& name) const {
  std::optional<Link> found;
  for (std::size_t at = name.key.find('-', 1); at != std::string::npos;
       at = name.key.find('-', at + 1)) {
    const std::string left = name.key.substr(0, at);
    const std::string right = name.key.substr(at + 1);
    const auto has = [&](const std::string& key) { return number_of_key_.contains(key); };
    if (left == right || !((has(left) && has(right)) || has(fmt::format("{}-{}", right, left)))) {
      continue;
    }
    if (found) {
      throw InputError(name.span,
                       fmt::format("`{}` could link `{}` and `{}`, or `{}` and `{}`", name.written,
                                   found->from, found->to, left, right),
                       "join its ends with <->");
    }
    found = Link{std::min(left, right), std::max(left, right)};
  }
  return found;
}

/// Returns the link, if any, that each name stands for. `A-B` is the same link as `A->B` if the
/// table has no `B->A`.
std::vector<std::optional<Names::Link>> Names::find_links() const {
  std::vector<std::optional<Link>> links;
  std::set<Link> directed;
  for (const Name& name : names_) {
    if (links.emplace_back(as_link(name)) && links.back()->is_directed) {
      directed.insert(*links.back());
    }
  }
  for (std::size_t name = 0; name < links.size(); ++name) {
    std::optional<Link>& link = links[name];
    if (!link || link->is_directed) {
      continue;
    }
    const Link forward{link->from, link->to, true};
    const Link backward{link->to, link->from, true};
    if (directed.contains(forward) && directed.contains(backward)) {
      throw InputError(names_[name].span,
                       fmt::format("`{}` could be either of two links, since the table has an "
                                   "arrow each way between its ends",
                                   names_[name].written),
                       "write it with an arrow too, or none of them");
    }
    if (directed.contains(forward) || directed.contains(backward)) {
      link = directed.contains(forward) ? forward : backward;
    }
  }
  return links;
}

Graph Names::resolve(std::vector<EntityId>& entity_of) const {
  const std::vector<std::optional<Link>> links = find_links();
  Graph graph;
  entity_of.assign(names_.size(), 0);
  std::vector<std::string> keys;
  for (std::size_t name = 0; name < names_.size(); ++name) {
    if (!links[name]) {
      entity_of[name] = static_cast<EntityId>(graph.entities.size());
      graph.entities.push_back({names_[name].written});
      keys.push_back(names_[name].key);
    }
  }
  const auto constituent_named = [&](const std::string& key) {
    const auto found = number_of_key_.find(key);
    return found == number_of_key_.end() || links[found->second]
               ? std::nullopt
               : std::optional(entity_of[found->second]);
  };
  std::map<Link, EntityId> entity_of_link;

  for (std::size_t name = 0; name < names_.size(); ++name) {
    if (!links[name]) {
      continue;
    }
    const auto [known, is_new] =
        entity_of_link.emplace(*links[name], static_cast<EntityId>(graph.entities.size()));
    entity_of[name] = known->second;
    if (is_new) {
      const std::optional<EntityId> from = constituent_named(links[name]->from);
      const std::optional<EntityId> to = constituent_named(links[name]->to);
      graph.entities.push_back({names_[name].written, 0,
                                from && to ? std::optional(std::array{*from, *to}) : std::nullopt,
                                links[name]->is_directed});
    }
  }
  guess_kinds(keys, graph);
  return graph;
}

}  // namespace sosie::spectra
