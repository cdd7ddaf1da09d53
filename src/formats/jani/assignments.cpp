// Turns JANI's ordered assignments into one simultaneous update, by symbolic substitution.
//
// Assignments with the same index happen together, and those with a higher index see their results.
// Going through the indices in order, each read of a variable is replaced by the expression last
// assigned to it. Every value then refers only to the state before the transition. A write to an
// array at a computed position becomes a conditional write to each element.

#include "formats/jani/assignments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

using json::Node;
using Entry = Names::Entry;

Word index_of(const Node& assignment) {
  const Node* index = assignment.find("index");
  const std::optional<Word> value = index == nullptr ? 0 : parse_integer(index->text);
  if (!value) {
    throw InputError(index->span, "the index of an assignment is a whole number");
  }
  return *value;
}

class Assigner {
 public:
  explicit Assigner(Scope& scope) : scope_(scope) {}

  Effect run(const std::vector<Update>& updates) {
    std::map<Word, std::vector<Update>> levels;
    for (const Update& update : updates) {
      update.assignment->allow_only({"ref", "value", "index"});
      levels[index_of(*update.assignment)].push_back(update);
    }
    for (const auto& [level, together] : levels) {
      assign_together(together, level);
    }
    for (auto& [variable, value] : written_) {
      effect_.assignments.push_back({variable, std::move(value), spans_.at(variable)});
    }
    return std::move(effect_);
  }

 private:
  /// A write to a scalar variable at the current assignment index.
  struct Write {
    const Names* names = nullptr;
    std::optional<Expr> condition;
  };

  void assign_together(const std::vector<Update>& updates, Word level) {
    const TransientValues transients = effect_.transients;
    const std::map<VariableId, Expr> written = written_;
    const Entries conflicting = effect_.conflicting;
    writes_.clear();
    setters_.clear();
    for (const Update& update : updates) {
      Entries read;
      names_ = update.names;
      span_ = update.assignment->span;
      assign(*update.assignment, level, {names_, &transients, &written, &read});
      for (const Entry* entry : read) {
        effect_.last_reads[entry] = level;
        if (conflicting.contains(entry)) {
          throw InputError(
              span_, fmt::format("this reads `{}`, which two automata set at once", entry->name()));
        }
      }
    }
  }

  void assign(const Node& assignment, Word level, const Context& context) {
    const syntax::Expr place = expression_of(assignment.at("ref"));
    std::vector<Expr> indices;
    const syntax::Expr* root = &place;
    for (; root->is(syntax::Kind::index); root = root->operands.data()) {
      indices.insert(indices.begin(),
                     assignable(scope_.check(root->operands[1], context), int_type(), "an index"));
    }
    entry_ = root->is(syntax::Kind::name) ? names_->find(root->text) : nullptr;
    if (entry_ == nullptr || entry_->kind == Entry::Kind::constant) {
      throw InputError(root->span, fmt::format("`{}` is not a variable", text_of(*root)));
    }
    effect_.first_writes.emplace(entry_, level);
    effect_.last_writes[entry_] = level;
    Expr value = scope_.check(expression_of(assignment.at("value")), context);
    if (entry_->kind == Entry::Kind::variable) {
      write(*entry_->value, indices, value, std::nullopt);
    } else if (indices.empty()) {
      set_transient(assignable(std::move(value), entry_->value->type, "the new value"));
    } else {
      throw InputError(place.span,
                       "an assignment to an element of a transient array is not supported");
    }
  }

  void set_transient(Expr value) {
    const auto [setter, is_first] = setters_.emplace(entry_, names_);
    if (is_first) {
      effect_.conflicting.erase(entry_);
    } else if (setter->second == names_) {
      require_agreement(bool_literal(true, span_), value, effect_.transients.at(entry_));
    } else {
      effect_.conflicting.insert(entry_);
    }
    require_bounds(value);
    effect_.transients.insert_or_assign(entry_, std::move(value));
  }

  void require_bounds(const Expr& value) {
    std::ranges::move(scope_.bounds_on(value, *entry_), std::back_inserter(effect_.requirements));
  }

  void require_agreement(Expr are_both_made, const Expr& value, const Expr& earlier) {
    Expr condition = combined("=>", std::move(are_both_made),
                              combined("==", scope_.copy_of(value), scope_.copy_of(earlier)));
    condition.span = span_;
    effect_.requirements.push_back(
        {std::move(condition),
         fmt::format("this transition assigns two values to `{}` at once", entry_->name())});
  }

  /// Writes `value` to `cells`, which is a variable or an array of variables, if the condition
  /// holds.
  void write(const Expr& cells, std::span<const Expr> indices, const Expr& value,
             const std::optional<Expr>& condition) {
    if (const auto* read = cells.as<expr::Read>(); read != nullptr && indices.empty()) {
      write_cell(cells, read->variable, value, condition);
      return;
    }
    const Word length = cells.type->length;
    if (cells.as<expr::Construct>() == nullptr ||
        (indices.empty() && value.type->length != length)) {
      throw InputError(
          span_, length == 0 ? "this indexes something that is no array"
                             : fmt::format("an array keeps its length, which is {} here", length));
    }
    const Word known = indices.empty() ? -1 : known_value(indices[0]).value_or(-1);
    for (Word at = 0; at < length; ++at) {
      const Expr& own = cells.operands[static_cast<std::size_t>(at)];
      if (indices.empty()) {
        write(own, {}, scope_.element(scope_.copy_of(value), int_literal(at, span_), value.span),
              condition);
      } else if (known == at) {
        write(own, indices.subspan(1), value, condition);
      } else if (known < 0 || known >= length) {
        Expr is_it =
            combined("==", at == 0 ? checked_index(indices[0], length) : scope_.copy_of(indices[0]),
                     int_literal(at, span_));
        write(own, indices.subspan(1), value,
              condition ? combined("and", *condition, std::move(is_it)) : std::move(is_it));
      }
    }
  }

  /// An expression with the value of `index`, which makes the run fail if that is out of range.
  Expr checked_index(const Expr& index, Word length) {
    Expr numbers{expr::Construct{}, container_type(TypeKind::array, int_type(), length, span_),
                 span_};
    for (Word at = 0; at < length; ++at) {
      numbers.operands.push_back(int_literal(at, span_));
    }
    return scope_.element(std::move(numbers), index, index.span);
  }

  Expr truth_of(const std::optional<Expr>& condition) {
    return condition ? scope_.copy_of(*condition) : bool_literal(true, span_);
  }

  void write_cell(const Expr& cell, VariableId variable, const Expr& value,
                  const std::optional<Expr>& condition) {
    Expr own = assignable(scope_.copy_of(value), cell.type, "the new value");
    const auto earlier = written_.find(variable);
    std::vector<Write>& simultaneous = writes_[variable];
    if (earlier != written_.end() && simultaneous.empty()) {
      // The engine checks only the final value, so the bounds of this intermediate one are checked
      // here.
      require_bounds(earlier->second);
    }
    for (const Write& other : simultaneous) {
      if (other.names == names_ && !other.condition && !condition) {
        throw InputError(span_, "this destination assigns the variable twice");
      }
      require_agreement(combined("and", truth_of(other.condition), truth_of(condition)), own,
                        earlier->second);
    }
    simultaneous.push_back({names_, condition});
    if (condition) {
      own =
          choice_of(*condition, std::move(own), earlier == written_.end() ? cell : earlier->second);
    }
    written_.insert_or_assign(variable, std::move(own));
    spans_[variable] = span_;
  }

  Scope& scope_;
  Effect effect_;
  std::map<VariableId, Expr> written_;
  std::map<VariableId, Span> spans_;

  // These two hold the writes at the current assignment index.
  std::map<VariableId, std::vector<Write>> writes_;
  std::map<const Entry*, const Names*> setters_;

  // These describe the current assignment.
  const Names* names_ = nullptr;
  const Entry* entry_ = nullptr;
  Span span_;
};

}  // namespace

Effect effect_of(const std::vector<Update>& updates, Scope& scope) {
  return Assigner(scope).run(updates);
}

}  // namespace sosie::jani
