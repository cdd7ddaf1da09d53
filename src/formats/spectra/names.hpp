#pragma once

#include <unordered_map>

#include "model/graph.hpp"

namespace sosie::spectra {

/// Normalises a text: all dashes and arrows become ASCII, and the spaces around them and repeated
/// spaces are removed.
std::string with_plain_links(std::string_view text);

/// The names in a table, and the entities that they turn out to mean.
class Names {
 public:
  explicit Names(bool minds_case) : minds_case_(minds_case) {}

  /// Returns the number of the name, which is the same for all its spellings.
  EntityId add(const std::string& written, const Span& span);
  [[nodiscard]] bool knows(const std::string& written) const;

  /// Tells links from constituents, and sorts both into kinds. `entity_of` is set to the entity of
  /// each name. Throws `InputError` if a name can be read in two ways.
  Graph resolve(std::vector<EntityId>& entity_of) const;

 private:
  struct Name {
    std::string written;  ///< its first spelling
    std::string key;
    Span span;
  };

  /// The keys of a link's two ends. They are sorted if the link has no direction.
  struct Link {
    std::string from;
    std::string to;
    bool is_directed = false;

    auto operator<=>(const Link&) const = default;
  };

  [[nodiscard]] std::string key_of(const std::string& written) const;
  [[nodiscard]] std::optional<Link> as_link(const Name& name) const;
  [[nodiscard]] std::optional<Link> as_dashed_link(const Name& name) const;
  [[nodiscard]] std::vector<std::optional<Link>> find_links() const;

  bool minds_case_;
  std::vector<Name> names_;
  std::unordered_map<std::string, EntityId> number_of_key_;
};

}  // namespace sosie::spectra
