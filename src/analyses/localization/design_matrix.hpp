#pragma once

#include <vector>

#include "model/spectra.hpp"

namespace sosie::localization {

/// Positions in `Spectra::records`, in ascending order.
using Rows = std::vector<std::uint32_t>;

/// Entities that were in just the same teams, so that no outcome can tell them apart.
struct Suspect {
  std::vector<EntityId> entities;  ///< constituents first; none for the interplay of two
  Rows rows;
  /// Other suspects that share many of its teams: the ends of a link that they seldom lack.
  std::vector<std::size_t> rivals = {};
  /// Of a constituent: the suspects that are its links, for each kind of which it has several.
  std::vector<std::vector<std::size_t>> fans = {};
  /// Of a link whose end is the simpler explanation of its damage. It is held to be typical.
  bool is_excused = false;
};

/// The suspects of one kind.
struct PeerGroup {
  std::vector<std::size_t> suspects;
  bool is_symmetric = true;
};

/// Who was in which team. An entity that was in none or in all is no suspect.
struct DesignMatrix {
  std::size_t row_count = 0;
  std::vector<Suspect> suspects = {};
  std::vector<PeerGroup> groups = {};  ///< constituents before links
};

DesignMatrix design_of(const Spectra& spectra);

}  // namespace sosie::localization
