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

/// A stretch of a model's file that can be cut out whole.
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
    /// Braces around other parts, an `else`, and the like.
    frame,
    parameter,
    /// Of a call, or of a record that is made. It stays with its parameter or field.
    argument,
  };

  Kind kind = Kind::statement;
  Span span;
  std::string name = {};
  /// If separators stand between it and some siblings: a number that those share.
  std::optional<std::uint32_t> list = {};
  /// What must be written in its place if it goes and its parent stays.
  std::string_view stand_in = {};
  PartId parent = no_part;

  [[nodiscard]] bool is_statement() const { return kind <= Kind::event; }
};

/// A place where a name is used, and the place where it is declared.
struct Use {
  Span span;
  Span declaration;
};

/// The parts of a model's file, and what they need of each other to be a model at all. What they
/// need to give the same runs is for a slicer to find.
class Outline {
 public:
  struct Need {
    PartId part = 0;
    PartId needed = 0;
    bool is_by_name = true;
  };

  /// `part` stays if at least so many of the causes do.
  struct Consequence {
    PartId part = 0;
    std::vector<PartId> causes;
    std::size_t least = 1;
  };

  /// `part` is one of the `others`, of which one must stay: always, or if its parent does.
  struct FallbackPart {
    PartId part = 0;
    std::vector<PartId> others;
    bool needs_parent = true;
  };

  Outline() = default;
  /// The parts may come in any order, and must nest.
  Outline(const Source& source, std::vector<Part> parts);

  /// Each parent before its children.
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  /// The innermost part in which the span begins, or `no_part`.
  [[nodiscard]] PartId part_at(const Span& span) const;

  /// The part of this operand of a call, or `no_part` if it has none of its own.
  [[nodiscard]] PartId argument_at(const Span& call, const Span& operand) const;
  /// The part itself, unless it is an argument or a parameter: then what that is within.
  [[nodiscard]] PartId whole_of(PartId part) const;

  /// Turns uses into needs. Those within `criteria` need their declarations always.
  void add_uses(const std::vector<Use>& uses, const std::vector<Span>& criteria);
  /// These count for `constants_in` alone, since their text means them only in some of its copies.
  void add_renamed_uses(const std::vector<Use>& uses);
  /// Each of these spans stands for the text of its `declaration`, and uses what that uses.
  void add_aliases(const std::vector<Use>& aliases);
  /// These constants stay, and get values that need no other constant or function.
  void pin_constants(const std::set<std::string>& names);
  /// The constants that the text of these spans uses, directly or through other definitions.
  [[nodiscard]] std::set<std::string> constants_in(std::vector<Span> spans) const;
  /// Directly, or perhaps through a function.
  [[nodiscard]] bool uses_constant(const Span& span) const;

  /// The edits that leave only the kept parts.
  [[nodiscard]] std::vector<Edit> cuts(const std::vector<bool>& kept) const;

  std::vector<Need> needs;
  std::vector<Consequence> consequences;
  std::vector<PartId> always;
  std::vector<FallbackPart> fallbacks;
  /// The text that decides the members and links of a group, by the group's name, and the values of
  /// an attribute, by `group.attribute`.
  std::map<std::string, std::vector<Span>> definitions;
  /// Text whose constants every slice relies on: links that are not made, and members that are
  /// idle.
  std::vector<Span> assumed;

 private:
  /// From this offset on, up to the next such entry.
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
