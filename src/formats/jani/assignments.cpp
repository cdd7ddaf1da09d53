// Assignments of one index happen together, and those of a higher one see their results. Putting
// those results in the place of the reads makes them all one update.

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
  Assigner(Scope& scope, const Names& names) : scope_(scope), names_(names) {}

  Effect run(const std::vector<Node>& assignments) {
    std::map<Word, std::vector<const Node*>> levels;
    for (const Node& assignment : assignments) {
      assignment.allow_only({"ref", "value", "index"});
      levels[index_of(assignment)].push_back(&assignment);
    }
    for (const auto& [level, together] : levels) {
      const TransientValues transients = effect_.transients;
      const std::map<VariableId, Expr> written = written_;
      surely_written_.clear();
      for (const Node* assignment : together) {
        assign(*assignment, level, {&names_, &transients, &written});
      }
    }
    for (auto& [variable, value] : written_) {
      effect_.assignments.push_back({variable, std::move(value), spans_.at(variable)});
    }
    return std::move(effect_);
  }

 private:
  void note_reads(const syntax::Expr& written, Word level) {
    if (written.is(syntax::Kind::name)) {
      effect_.last_reads[names_.find(written.text)] = level;
    } else if (written.is(syntax::Kind::call) && written.text.starts_with('.')) {
      for (const auto& global : names_.outer->entries) {
        effect_.last_reads[global.second] = level;
      }
    }
    std::ranges::for_each(written.operands,
                          [&](const syntax::Expr& inner) { note_reads(inner, level); });
  }

  void assign(const Node& assignment, Word level, const Context& context) {
    const syntax::Expr place = expression_of(assignment.at("ref"));
    const syntax::Expr written = expression_of(assignment.at("value"));
    note_reads(written, level);
    std::vector<Expr> indices;
    const syntax::Expr* root = &place;
    for (; root->is(syntax::Kind::index); root = root->operands.data()) {
      indices.insert(indices.begin(),
                     convert(scope_.check(root->operands[1], context), int_type(), "an index"));
      note_reads(root->operands[1], level);
    }
    const Entry* entry = root->is(syntax::Kind::name) ? names_.find(root->text) : nullptr;
    if (entry == nullptr || entry->kind == Entry::Kind::constant) {
      throw InputError(root->span, fmt::format("`{}` is not a variable", text_of(*root)));
    }
    effect_.first_writes.emplace(entry, level);
    span_ = assignment.span;
    Expr value = scope_.check(written, context);
    if (entry->kind == Entry::Kind::variable) {
      write(*entry->value, indices, value, std::nullopt);
    } else if (indices.empty()) {
      effect_.transients.insert_or_assign(
          entry, convert(std::move(value), entry->value->type, "the new value"));
    } else {
      throw InputError(place.span,
                       "an assignment to an element of a transient array is not supported");
    }
  }

  /// `cells` is a variable, or an array of them, and is written only if the condition holds.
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

  /// Its value, or the fault that reading with it would be.
  Expr checked_index(const Expr& index, Word length) {
    Expr numbers{expr::Construct{}, container_type(TypeKind::array, int_type(), length, span_),
                 span_};
    for (Word at = 0; at < length; ++at) {
      numbers.operands.push_back(int_literal(at, span_));
    }
    return scope_.element(std::move(numbers), index, index.span);
  }

  void write_cell(const Expr& cell, VariableId variable, const Expr& value,
                  const std::optional<Expr>& condition) {
    Expr own = convert(scope_.copy_of(value), cell.type, "the new value");
    if (condition) {
      const auto earlier = written_.find(variable);
      own =
          choice_of(*condition, std::move(own), earlier == written_.end() ? cell : earlier->second);
    } else if (!surely_written_.insert(variable).second) {
      throw InputError(span_, "this destination assigns the variable twice");
    }
    written_.insert_or_assign(variable, std::move(own));
    spans_[variable] = span_;
  }

  Scope& scope_;
  const Names& names_;
  Effect effect_;
  std::map<VariableId, Expr> written_;
  std::map<VariableId, Span> spans_;
  /// At this index.
  std::set<VariableId> surely_written_;
  Span span_;  ///< of the assignment at hand
};

}  // namespace

Effect effect_of(const std::vector<Node>& assignments, Scope& scope, const Names& names) {
  return Assigner(scope, names).run(assignments);
}

}  // namespace sosie::jani
