#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analyses/mutation/mutant.hpp"
#include "analyses/mutation/mutant_ids.hpp"

namespace sosie::mutation {

/// One of the things that a place may hold, such as a signal in a trigger.
struct Alternative {
  /// The mutant's `replacement`, and the text of its one repair.
  std::string replacement;
  std::string written;
};

using Alternatives = std::vector<Alternative>;

/// A list of mutants with their ids. Those that differ only in an `Alternative` share the rest, and
/// are written out on demand, since there may be millions of which a sample needs ten.
class Catalogue {
 public:
  /// Of mutants that have their ids.
  explicit Catalogue(std::vector<Mutant> mutants = {});

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] Mutant operator[](std::size_t at) const;
  [[nodiscard]] std::vector<Mutant> all() const;
  [[nodiscard]] std::string id(std::size_t at) const;
  /// The mutant, except that its id, replacement and repair may be missing.
  [[nodiscard]] const Mutant& pattern(std::size_t at) const {
    return families_[items_[at].family].pattern;
  }
  /// The position of the first mutant with this id.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const;

  /// Removes the mutants whose pattern is unwanted.
  void erase_if(const std::function<bool(const Mutant&)>& is_unwanted);
  /// Puts mutants that have their ids before all others.
  void prepend(std::vector<Mutant> mutants);

 private:
  friend class MutantList;

  /// One mutant, or a pattern that stands for a mutant with each alternative.
  struct Family {
    Mutant pattern;
    std::shared_ptr<const Alternatives> alternatives = {};
  };

  struct Item {
    std::uint32_t family = 0;
    std::uint32_t alternative = 0;
    /// Only for an alternative; a single mutant holds its id.
    IdDigits digits = {};
  };

  [[nodiscard]] const std::string& replacement_of(const Item& item) const;
  void list_alternatives(std::uint32_t family);
  void remove_repeats_from(std::size_t first_item);
  void give_ids();

  std::vector<Family> families_;
  std::vector<Item> items_;
};

/// Collects the mutants that operators make, and gives them ids.
class MutantList {
 public:
  /// Ignores a mutant that changes nothing. Duplicates are removed at the end.
  void add(Mutant mutant);
  /// Adds a mutant for each alternative but the one that `pattern.before()` names. The alternatives
  /// are distinct, and sorted by their replacements.
  void add_each(Mutant pattern, std::shared_ptr<const Alternatives> alternatives);

  /// Returns the mutants in the order of the text.
  Catalogue catalogue();
  std::vector<Mutant> finish() { return catalogue().all(); }

 private:
  std::vector<Catalogue::Family> families_;
};

}  // namespace sosie::mutation
