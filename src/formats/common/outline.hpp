#pragma once

#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/common/edits.hpp"

namespace sosie {

/// An index into `Outline::parts`.
using PartId = std::uint32_t;
constexpr PartId no_part = std::numeric_limits<PartId>::max();

/// A stretch of a model's file that a slice can remove as a whole.
struct Part {
  enum class Kind : std::uint8_t {
    // What a run executes or holds. These count as statements.
    statement,
    variable,
    constituent,
    link,
    event,
    // Other things with a name.
    system,
    module,
    function,
    message,
    record,
    field,
    enumeration,
    constant,
    formula,
    label,
    rewards,
    goal,
    /// Syntax that only surrounds or configures other parts, such as a block's braces or an `else`.
    frame,
    parameter,
    /// An argument of a call or of a record's constructor. It is kept or removed together with its
    /// parameter or field.
    argument,
  };

  Kind kind = Kind::statement;
  Span span;
  std::string name = {};
  /// If the part is an item of a list with separators, a number that all items of that list share.
  std::optional<std::uint32_t> list = {};
  /// The text that replaces the part if it is removed and its parent is kept.
  std::string_view substitute = {};
  PartId parent = no_part;

  [[nodiscard]] bool is_statement() const { return kind <= Kind::event; }
};

/// A place where a name is used, and the place where it is declared.
struct Use {
  Span span;
  Span declaration;
};

/// The parts of a model's file, and the dependencies between them that keep the text a valid model.
/// The further dependencies that preserve its runs are found by the slicers.
class Outline {
 public:
  /// If `part` is kept, `needed` must be kept too. `is_by_name` says that the reason is the use of
  /// a name.
  struct Need {
    PartId part = 0;
    PartId needed = 0;
    bool is_by_name = true;
  };

  /// `part` must be kept if at least `least` of the `causes` are kept.
  struct KeepRule {
    PartId part = 0;
    std::vector<PartId> causes;
    std::size_t least = 1;
  };

  /// At least one of `others` must be kept, and `part` is the one to keep if no other is. With
  /// `needs_parent`, this applies only if the parent of `part` is kept.
  struct FallbackPart {
    PartId part = 0;
    std::vector<PartId> others;
    bool needs_parent = true;
  };

  Outline() = default;
  /// The parts may come in any order, and must nest.
  Outline(const Source& source, std::vector<Part> parts);

  /// All parts, with each parent before its children.
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  /// The innermost part in which the span begins, or `no_part`.
  [[nodiscard]] PartId part_at(const Span& span) const;

  /// The part of this operand of a call, or `no_part` if it has none of its own.
  [[nodiscard]] PartId argument_at(const Span& call, const Span& operand) const;
  /// The part itself, or for an argument or a parameter the nearest enclosing part that is neither.
  [[nodiscard]] PartId whole_of(PartId part) const;

  /// Makes the part around each use need the part that declares the name. For a use outside all
  /// parts but within `criteria`, the declaration is always kept.
  void add_uses(const std::vector<Use>& uses, const std::vector<Span>& criteria);
  /// Adds uses that arise only in renamed copies of a module. They count when constants are looked
  /// up, but create no needs.
  void add_renamed_uses(const std::vector<Use>& uses);
  /// Records that each span stands for the text of its `declaration`, and so uses whatever that
  /// text uses.
  void add_aliases(const std::vector<Use>& aliases);
  /// Keeps these constants in every slice. They will be given literal values, so they need no other
  /// constants or functions.
  void pin_constants(const std::set<std::string>& names);
  /// The constants that the text of these spans uses, directly or through other definitions.
  [[nodiscard]] std::set<std::string> constants_in(std::vector<Span> spans) const;
  /// Whether the span names a constant, or a formula or function, which might use one.
  [[nodiscard]] bool uses_constant(const Span& span) const;

  /// The edits that leave only the kept parts.
  [[nodiscard]] std::vector<Edit> cuts(const std::vector<bool>& kept) const;

  std::vector<Need> needs;
  std::vector<KeepRule> consequences;
  /// The parts that every slice keeps.
  std::vector<PartId> always;
  std::vector<FallbackPart> fallbacks;
  /// The text that defines the members and links of each group, under the group's name, and the
  /// values of each attribute, under `group.attribute`.
  std::map<std::string, std::vector<Span>> definitions;
  /// Text whose constants every slice relies on: the ranges of loops that declared no link, and the
  /// indices of idle members.
  std::vector<Span> assumed;

 private:
  /// A part at an offset of the source. In `innermost_`, it is the innermost part up to the next
  /// entry. In `uses_`, it declares the name that is used there.
  struct Entry {
    std::uint32_t offset = 0;
    PartId part = no_part;
  };

  [[nodiscard]] std::vector<PartId> used_in(const Span& span) const;
  void cut_list(const std::vector<PartId>& items, const std::vector<bool>& kept,
                std::vector<Edit>& edits) const;

  const Source* source_ = nullptr;
  std::vector<Part> parts_;
  std::vector<Entry> innermost_;
  std::vector<Entry> uses_;
  std::multimap<std::uint32_t, Span> aliases_;
};

}  // namespace sosie
