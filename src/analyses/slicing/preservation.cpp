// Checks a question against the record of a written slice, without the original model.
//
// A static slice records the names whose behaviour it has lost, so it preserves a question that
// reads none of them. A dynamic slice is only known to preserve what its runs were traced for, so
// the question must read nothing else, and must not look beyond the traced time.

#include "analyses/slicing/preservation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/slicing/chain/demands.hpp"
#include "analyses/slicing/dependences.hpp"
#include "analyses/slicing/slicer.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::slicing {
namespace {

/// The pieces of a name such as `robot[2..5].at.x`. An index keeps its `[`.
std::vector<std::string> pieces_of(std::string_view name) {
  std::vector<std::string> pieces = {""};
  bool is_in_index = false;
  for (const char letter : name) {
    if (letter == '[' || (letter == '.' && !is_in_index)) {
      pieces.emplace_back();
    }
    is_in_index = letter == '[' || (is_in_index && letter != ']');
    if (letter != ']' && letter != ' ') {
      pieces.back() += letter;
    }
  }
  return pieces;
}

/// The range of indices that a piece such as `[3`, `[2..5` or `[*` stands for.
Range indices_of(std::string_view piece) {
  const std::size_t dots = piece.find("..");
  const std::optional<std::int64_t> first = parse_integer(piece.substr(1, dots - 1));
  if (!first) {
    return {0, infinity};
  }
  const std::int64_t end =
      dots == piece.npos ? *first + 1 : parse_integer(piece.substr(dots + 2)).value_or(*first + 1);
  return {static_cast<double>(*first), static_cast<double>(end - 1)};
}

/// Whether the names agree over the length of the shorter one. Indices are compared with `relate`.
template <typename Relation>
bool agree(const std::vector<std::string>& left, const std::vector<std::string>& right,
           const Relation& relate) {
  for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at) {
    const bool are_indices = left[at].starts_with('[') && right[at].starts_with('[');
    if (are_indices ? !relate(indices_of(left[at]), indices_of(right[at]))
                    : left[at] != right[at]) {
      return false;
    }
  }
  return true;
}

bool overlap(const std::string& left, const std::string& right) {
  return agree(pieces_of(left), pieces_of(right), [](const Range& one, const Range& other) {
    return one.low <= other.high && other.low <= one.high;
  });
}

bool covers(const std::string& whole, const std::string& part) {
  return pieces_of(whole).size() <= pieces_of(part).size() &&
         agree(pieces_of(whole), pieces_of(part),
               [](const Range& outer, const Range& inner) { return inner.within(outer); });
}

/// A property's text without its name, its threshold and its spaces.
struct Question {
  explicit Question(std::string_view text) {
    if (text.starts_with('"')) {
      text.remove_prefix(std::min(text.find(':', text.find('"', 1)) + 1, text.size()));
    }
    const std::string packed = replace_all(text, ' ', "");
    const std::size_t selector_end = packed.starts_with("R{") ? packed.find('}') + 1 : 1;
    quantity = packed.substr(0, selector_end);
    body = packed.substr(std::min(packed.find('[', selector_end), packed.size()));
  }

  bool operator==(const Question&) const = default;

  [[nodiscard]] bool selects_by_constant() const {
    return quantity.find('"') == quantity.npos &&
           quantity.find_first_not_of("R{}0123456789") != quantity.npos;
  }

  /// `I=T` has no use for transition rewards, so its slice lacks them.
  [[nodiscard]] bool has_rewards_for(const Question& other) const {
    return quantity == other.quantity && (!body.starts_with("[I") || other.body.starts_with("[I"));
  }

  std::string quantity;  ///< `P`, `E`, or `R` with its selector
  std::string body;
};

std::string loss_of(const std::string& name) {
  if (name == all_transitions) {
    return "it depends on every transition, by counting steps or by \"deadlock\", and the slice "
           "lacks some";
  }
  if (name.ends_with("()")) {
    return fmt::format("it calls `{}`, which has lost statements", name);
  }
  return fmt::format("it reads `{}`, which is no longer as in the whole model", name);
}

}  // namespace

Preservation::Preservation(const SliceRecord& record, const Model& model,
                           std::vector<Expr> variables)
    : record_(record), model_(model), variables_(std::move(variables)) {}

std::set<std::string> Preservation::observed_by(const SlicingCriterion& criterion) const {
  try {
    return slicer_for(model_).observed(model_, criterion);
  } catch (const TooLarge&) {
    throw InputError("this is too large to see whether the slice preserves it");
  }
}

std::optional<std::string> Preservation::find_lost(const std::set<std::string>& observed) const {
  for (const std::string& name : observed) {
    if (name.ends_with("==") && record_.trimmed.contains(name.substr(0, name.size() - 2))) {
      return fmt::format("it compares values of `{}`, which has lost fields",
                         name.substr(0, name.size() - 2));
    }
    const std::string head = pieces_of(name).front();
    for (auto lost = record_.lost.lower_bound(head);
         lost != record_.lost.end() && lost->starts_with(head); ++lost) {
      if (overlap(name, *lost)) {
        return loss_of(*lost);
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> Preservation::find_untraced(
    const std::set<std::string>& observed) const {
  if (variables_.empty()) {
    return "a dynamic slice keeps only what its runs were traced for";
  }
  const std::set<std::string> traced = observed_by({.values = variables_});
  for (const std::string& name : observed) {
    if (std::ranges::none_of(traced,
                             [&](const std::string& whole) { return covers(whole, name); })) {
      return fmt::format("it needs `{}`, for which the runs were not traced", name);
    }
  }
  return std::nullopt;
}

std::optional<std::string> Preservation::objection_to(std::span<const Expr> values) const {
  const std::set<std::string> observed = observed_by({.values = {values.begin(), values.end()}});
  return record_.sampling ? find_untraced(observed) : find_lost(observed);
}

std::optional<std::string> Preservation::objection_to(const Property& goal) const {
  const Question asked(goal.text);
  const auto is_recorded = [&](const auto& fits) {
    return std::ranges::any_of(record_.goals,
                               [&](const std::string& text) { return fits(Question(text)); });
  };
  const auto* measure = std::get_if<Measure>(&goal.subject);
  if (measure != nullptr && measure->rewards.empty() && asked.selects_by_constant()) {
    return "the rewards that it selects are empty in the slice";
  }
  std::set<std::string> observed = observed_by({{goal}});
  if (is_recorded([&](const Question& recorded) { return recorded == asked; })) {
    // The slice was made for this goal, so its functions and records have all that the goal needs.
    // The variables must still be checked, since a constant may change which ones it reads.
    std::erase_if(observed, [](const std::string& name) {
      return name.ends_with("()") || name.ends_with("==");
    });
    return find_lost(observed);
  }
  if (asked.quantity.starts_with('R') &&
      !is_recorded([&](const Question& recorded) { return recorded.has_rewards_for(asked); })) {
    return "a slice keeps only the rewards of its own goals";
  }
  if (!record_.sampling) {
    return find_lost(observed);
  }
  const double until = record_.sampling->until.value_or(infinity);
  if (std::min(horizon_of(goal),
               model_.last_tick() ? static_cast<double>(*model_.last_tick()) : infinity) > until) {
    return fmt::format("the runs were traced only up to {}", until);
  }
  return find_untraced(observed);
}

std::optional<std::string> objection_to_setting(const SliceRecord& record, const std::string& name,
                                                const std::string& value) {
  if (record.given.contains(name + "=" + value)) {
    return std::nullopt;
  }
  if (record.sampling) {
    return "a dynamic slice holds only for the values with which its runs were traced";
  }
  // A single constituent may be written with an index or without.
  const std::vector<std::string> pieces = pieces_of(name);
  const bool is_fixed = record.fixed.contains(
      pieces.size() == 1 ? name : fmt::format("{}[*]{}", pieces.front(), pieces.back()));
  return is_fixed ? std::optional(fmt::format("what it drops depends on the value of `{}`", name))
                  : std::nullopt;
}

}  // namespace sosie::slicing
