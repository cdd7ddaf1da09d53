// Keeps common random numbers between a model and its mutants. The random stream of an unlabelled
// draw depends on its rank among the calls of the same function in its declaration. An edit that
// removes or renames a call would shift the ranks of later ones, so those get their old ranks as
// explicit labels. The mutant's runs then differ from the original's only through its fault.

#include "analyses/mutation/models/mutant_collector.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sosie::mutation {
namespace {

Edit label_for(const syntax::Expr& call, const std::string& label) {
  return {{call.span.source, call.label_offset, call.label_offset}, "@" + label};
}

/// The words from the last brace or `;` before a change to the first after it.
std::string words_around(const std::vector<Token>& tokens, const Span& change) {
  constexpr std::ptrdiff_t most_words = 12;
  const auto is_border = [](const Token& token) {
    return token.kind == TokenKind::tag || token.text() == "{" || token.text() == "}" ||
           token.text() == ";";
  };
  const auto own = std::ranges::lower_bound(tokens, change.begin, {},
                                            [](const Token& token) { return token.span.begin; });
  auto first = own;
  while (first != tokens.begin() && own - first < most_words && !is_border(*std::prev(first))) {
    --first;
  }
  std::string words;
  for (auto at = first; at != tokens.end() && at - own < most_words && !is_border(*at); ++at) {
    words += (at == own ? "^" : "") + std::string(at->text());
  }
  return words;
}

/// The name of a part as a scope, or an empty one if it is not a scope. A top-level part without a
/// name goes by its keyword, such as `environment`.
std::string scope_name(const Part& part) {
  if (part.kind == Part::Kind::link) {
    return "";
  }
  if (!part.name.empty()) {
    return part.name.substr(part.name.rfind('.') + 1);
  }
  const std::string_view text = part.span.text();
  return std::string(part.parent == no_part
                         ? text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"))
                         : "");
}

}  // namespace

MutantCollector::MutantCollector(const MutationSites& mutation_sites, const Outline& outline,
                                 const std::set<PartId>& spared)
    : outline_(outline), spared_(spared) {
  for (const MutationSites::Site& site : mutation_sites.sites) {
    sites_[site.call->span.begin] = &site;
  }
}

void MutantCollector::add(Mutant mutant) {
  if (tokens_.empty()) {
    tokens_ = tokens_in(whole_of(*mutant.span.source));
  }
  mutant.context = words_around(tokens_, mutant.span);
  for (PartId id = outline_.part_at(mutant.span); id != no_part; id = outline_.parts()[id].parent) {
    if (spared_.contains(id)) {
      return;
    }
    if (std::string name = scope_name(outline_.parts()[id]); !name.empty()) {
      mutant.scopes.insert(mutant.scopes.begin(), std::move(name));
    }
  }
  list_.add(std::move(mutant));
}

void MutantCollector::add(const char* op, const Span& span, std::string_view replacement) {
  add({op, {}, span, std::string(replacement)});
}

MutantCollector::Sites MutantCollector::sites_in(const Span& span) const {
  Sites found;
  for (auto at = sites_.lower_bound(span.begin); at != sites_.end() && at->first < span.end; ++at) {
    found.push_back(at->second);
  }
  return found;
}

std::vector<Edit> MutantCollector::labels_from(std::uint32_t offset, const std::string& owner,
                                               const std::set<std::string>& callees) const {
  std::vector<Edit> labels;
  for (auto at = sites_.lower_bound(offset); at != sites_.end() && at->second->owner == owner;
       ++at) {
    const syntax::Expr& call = *at->second->call;
    if (call.label.empty() && callees.contains(call.text)) {
      labels.push_back(label_for(call, std::to_string(at->second->rank)));
    }
  }
  return labels;
}

void MutantCollector::add_deletion(const MutationSites::Effect& effect) {
  Mutant mutant{"VD", {}, effect.span, effect.substitute};
  if (const Sites gone = sites_in(effect.span); !gone.empty()) {
    std::set<std::string> callees;
    std::ranges::transform(gone, std::inserter(callees, callees.end()),
                           [](const MutationSites::Site* site) { return site->call->text; });
    mutant.repairs = labels_from(effect.span.end, gone.front()->owner, callees);
  }
  add(std::move(mutant));
}

void MutantCollector::add_other_callee(const syntax::Expr& call, const Span& name,
                                       const std::string& callee) {
  Mutant mutant{"FR", {}, name, callee};
  // The call itself is a site only if it draws. The next site is affected only if it lies in the
  // same declaration as the call.
  if (const auto next = sites_.lower_bound(call.span.begin); next != sites_.end()) {
    const PartId home = outline_.part_at(next->second->call->span);
    PartId around = outline_.part_at(call.span);
    while (around != no_part &&
           outline_.parts()[around].span.end < outline_.parts()[home].span.end) {
      around = outline_.parts()[around].parent;
    }
    if (around != no_part) {
      mutant.repairs = labels_from(name.end, next->second->owner, {call.text, callee});
    }
  }
  if (!mutant.repairs.empty() && call.label.empty()) {
    mutant.repairs.push_back(label_for(call, "mutant"));
  }
  add(std::move(mutant));
}

}  // namespace sosie::mutation
