#pragma once

#include <compare>
#include <optional>

#include "model/model.hpp"
#include "slice/criterion.hpp"

namespace sosie::slice {

/// Neighbouring members of a group, which the analysis does not tell apart.
struct Actor {
  std::size_t group = 0;
  std::size_t first = 0;
  std::size_t end = 0;
};

using ActorId = std::uint32_t;

/// What is known of a value that names a constituent.
struct Who {
  enum class Kind : std::uint8_t { anyone, of_system, of_group, actor, sender_of_message };

  Kind kind = Kind::anyone;
  std::size_t id = 0;

  auto operator<=>(const Who&) const = default;
};

/// The actors of a model, in the order of its constituents.
class Cast {
 public:
  /// With `splits_groups`, members that the model or the criterion tells apart are actors of their
  /// own. Otherwise each group is one, whatever its size.
  Cast(const Model& model, const Criterion& criterion, bool splits_groups);

  [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }
  [[nodiscard]] bool is_split(std::size_t group) const { return of_group_[group].size() > 1; }
  /// In ascending order.
  [[nodiscard]] std::vector<ActorId> actors_in(const Who& who) const;
  [[nodiscard]] bool may_be(const Who& who, ActorId actor) const;
  [[nodiscard]] Who member(std::size_t group, std::optional<std::size_t> index) const;
  [[nodiscard]] std::size_t system_of(ActorId actor) const;
  /// `base`, `robot[*]`, `robot[3]` or `robot[4..10]`.
  [[nodiscard]] std::string name_of(const Actor& members) const;
  /// The names of these actors, which ascend, with neighbours joined.
  [[nodiscard]] std::vector<std::string> names_of(const std::vector<ActorId>& actors) const;

 private:
  const Model& model_;
  std::vector<Actor> actors_;
  std::vector<std::vector<ActorId>> of_group_;
  std::vector<std::vector<ActorId>> of_system_;
};

}  // namespace sosie::slice
