#pragma once

#include <optional>

#include "analyses/localization/findings.hpp"
#include "analyses/localization/pair_table.hpp"

namespace sosie::localization {

/// A faulty pair, with what the ranking needs to know of it.
struct FoundPair {
  Accusation accusation;
  double probability = 0;
  double damage = 0;

  [[nodiscard]] Pair pair() const { return {accusation.entities[0], accusation.entities[1]}; }
};

/// The accusation of a pair, with its alternatives and as yet without a harm.
Accusation accusation_of(const PairTable& table, const Pair& pair);

/// Whether both entities of a pair do notable harm alone, and so are two single faults.
bool is_each_a_fault(const Accusation& pair);

/// The pair that the table shows most clearly to be faulty, if it shows any.
std::optional<FoundPair> clearest_pair(const PairTable& table, double confidence);

}  // namespace sosie::localization
