#pragma once

#include <vector>

#include "model/spectra.hpp"

namespace sosie::localization {

/// Positions in `Spectra::records`, in ascending order.
using Rows = std::vector<std::uint32_t>;

/// A column of the design matrix: entities that were in exactly the same teams, so that no outcome
/// can tell them apart.
struct Suspect {
  /// Constituents come first. It is empty for the interaction term of two constituents.
  std::vector<EntityId> entities;
  Rows rows;
  /// Suspects that are easily confused with this one. For a link, they are those of its ends that
  /// have it in a large share of their teams.
  std::vector<std::size_t> rivals = {};
  /// For a constituent, the suspects that are its links: one list for each kind of which it has
  /// several.
  std::vector<std::vector<std::size_t>> fans = {};
  /// Whether it is a link whose damage is attributed to one of its ends. Its deviation is then
  /// fixed at 0.
  bool is_excused = false;
};

/// The suspects of one kind.
struct PeerGroup {
  std::vector<std::size_t> suspects;
  bool is_symmetric = true;
};

/// Which suspect was in which team. An entity that was in no team, or in all, is not a suspect.
struct DesignMatrix {
  std::size_t row_count = 0;
  std::vector<Suspect> suspects = {};
  std::vector<PeerGroup> groups = {};  ///< constituents before links
};

DesignMatrix design_of(const Spectra& spectra);

}  // namespace sosie::localization
