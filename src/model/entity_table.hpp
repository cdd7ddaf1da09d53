#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace sosie {

/// Numbers the entities of a model: its constituents and its links.
class EntityTable {
 public:
  struct Constituent {
    std::size_t group = 0;
    std::size_t index = 0;
  };

  struct Link {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t rule = 0;
  };

  /// A link as its sender sees it. A two-way link is a route from each of its ends.
  struct Route {
    std::uint32_t to = 0;
    std::uint32_t link = 0;
  };

  /// Throws `InputError` if a link is declared twice or there are too many.
  explicit EntityTable(const Model& model);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const std::vector<Constituent>& constituents() const { return constituents_; }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  [[nodiscard]] std::size_t first_of(std::size_t group) const { return first_of_group_[group]; }
  /// The routes from a constituent, sorted by receiver.
  [[nodiscard]] const std::vector<Route>& routes_from(std::size_t constituent) const {
    return routes_[constituent];
  }
  [[nodiscard]] std::optional<std::size_t> link_between(std::size_t from, std::size_t to) const;
  /// Whether the link belongs to a randomly drawn team only when `links one_to_one` pairs its ends.
  [[nodiscard]] bool is_paired(std::size_t link) const;
  [[nodiscard]] std::vector<std::size_t> selected(const Selection& selection) const;

  [[nodiscard]] std::string constituent_name(std::size_t constituent) const;
  [[nodiscard]] std::string link_name(std::size_t link) const;

 private:
  void add_links(std::size_t rule);
  void sort_routes();

  const Model& model_;
  std::vector<Constituent> constituents_;
  std::vector<std::size_t> first_of_group_;
  std::vector<Link> links_;
  std::vector<std::vector<Route>> routes_;
};

}  // namespace sosie
