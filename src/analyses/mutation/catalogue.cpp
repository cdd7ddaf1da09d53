// Mutants are listed by place, operator and replacement. Only the families are sorted: the
// alternatives of each are in order already, and are merged only where families share a place.

#include "analyses/mutation/catalogue.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace sosie::mutation {

Catalogue::Catalogue(std::vector<Mutant> mutants) {
  prepend(std::move(mutants));
}

Mutant Catalogue::operator[](std::size_t at) const {
  const auto& [shared, alternatives] = families_[items_[at].family];
  Mutant mutant = shared;
  if (alternatives) {
    const Alternative& alternative = (*alternatives)[items_[at].alternative];
    mutant.replacement = alternative.replacement;
    mutant.repairs = {{mutant.span, alternative.written}};
    mutant.id = id(at);
  }
  return mutant;
}

std::vector<Mutant> Catalogue::all() const {
  std::vector<Mutant> mutants;
  mutants.reserve(size());
  for (std::size_t at = 0; at < size(); ++at) {
    mutants.push_back((*this)[at]);
  }
  return mutants;
}

std::string Catalogue::id(std::size_t at) const {
  const auto& [shared, alternatives] = families_[items_[at].family];
  return alternatives ? items_[at].digits.id_with(shared.op) : shared.id;
}

std::optional<std::size_t> Catalogue::find(std::string_view id) const {
  for (std::size_t at = 0; at < size(); ++at) {
    if (this->id(at) == id) {
      return at;
    }
  }
  return std::nullopt;
}

void Catalogue::erase_if(const std::function<bool(const Mutant&)>& is_unwanted) {
  std::vector<bool> is_erased;
  is_erased.reserve(families_.size());
  for (const Family& family : families_) {
    is_erased.push_back(is_unwanted(family.pattern));
  }
  std::erase_if(items_, [&](const Item& item) -> bool { return is_erased[item.family]; });
}

void Catalogue::prepend(std::vector<Mutant> mutants) {
  std::vector<Item> items;
  items.reserve(mutants.size());
  for (Mutant& mutant : mutants) {
    items.push_back({static_cast<std::uint32_t>(families_.size())});
    families_.push_back({std::move(mutant)});
  }
  items_.insert(items_.begin(), items.begin(), items.end());
}

const std::string& Catalogue::replacement_of(const Item& item) const {
  const auto& [shared, alternatives] = families_[item.family];
  return alternatives ? (*alternatives)[item.alternative].replacement : shared.replacement;
}

void Catalogue::list_alternatives(std::uint32_t family) {
  const auto& [shared, alternatives] = families_[family];
  const std::string before = shared.before();
  const std::string text = without_spaces(shared.span.text());
  for (std::uint32_t at = 0; at < alternatives->size(); ++at) {
    const std::string& replacement = (*alternatives)[at].replacement;
    if (replacement != before && without_spaces(replacement) != text) {
      items_.push_back({family, at});
    }
  }
}

void Catalogue::remove_repeats_from(std::size_t first_item) {
  const auto replacement = [&](const Item& item) -> const std::string& {
    return replacement_of(item);
  };
  const auto last = std::span(items_).subspan(first_item);
  if (!std::ranges::is_sorted(last, {}, replacement)) {
    std::ranges::sort(last, {},
                      [&](const Item& item) { return std::tie(replacement(item), item.family); });
  }
  items_.resize(items_.size() - std::ranges::unique(last, {}, replacement).size());
}

void Catalogue::give_ids() {
  IdMaker maker(items_.size());
  std::vector<IdMaker::Stem> stems;
  stems.reserve(families_.size());
  for (const Family& family : families_) {
    stems.push_back(family.alternatives ? IdMaker::stem_of(family.pattern) : IdMaker::Stem{});
  }
  for (Item& item : items_) {
    auto& [shared, alternatives] = families_[item.family];
    if (alternatives) {
      item.digits = maker.next(stems[item.family], replacement_of(item));
    } else {
      shared.id = maker.next(shared).id_with(shared.op);
    }
  }
}

void MutantList::add(Mutant mutant) {
  if (without_spaces(mutant.span.text()) != without_spaces(mutant.replacement)) {
    families_.push_back({std::move(mutant)});
  }
}

void MutantList::add_each(Mutant pattern, std::shared_ptr<const Alternatives> alternatives) {
  families_.push_back({std::move(pattern), std::move(alternatives)});
}

Catalogue MutantList::catalogue() {
  Catalogue made;
  made.families_ = std::exchange(families_, {});
  const auto place_of = [&](std::uint32_t family) {
    const Mutant& mutant = made.families_[family].pattern;
    return std::tie(mutant.span.begin, mutant.span.end, mutant.op);
  };
  std::vector<std::uint32_t> order(made.families_.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t family) {
    return std::tuple_cat(place_of(family), std::tie(made.families_[family].pattern.replacement));
  });
  for (auto next = order.begin(); next != order.end();) {
    const auto first = next;
    const std::size_t first_item = made.size();
    for (; next != order.end() && place_of(*next) == place_of(*first); ++next) {
      if (made.families_[*next].alternatives) {
        made.list_alternatives(*next);
      } else {
        made.items_.push_back({*next});
      }
    }
    if (next - first > 1) {
      made.remove_repeats_from(first_item);
    }
  }
  made.give_ids();
  return made;
}

}  // namespace sosie::mutation
