#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/graph.hpp"
#include "support/range.hpp"

namespace sosie::localization {

/// The probability of a goal, or the mean of its measure.
struct GoalValue {
  double estimate = 0;
  Range interval = {};
  std::int64_t runs = 0;
  bool is_approximate = false;
};

/// What a paired experiment on fresh runs has shown. Its harm is how much better the goal does once
/// the suspects are mended.
struct Confirmation {
  double as_it_is = 0;
  double mended = 0;
  double harm = 0;
  Range interval = {};
  std::int64_t runs = 0;  ///< on each side
  bool is_confirmed = false;
  bool is_approximate = false;
};

/// Where a harm was measured. In parts and teams it is the loss of those that hold the entity.
enum class MeasuredIn : std::uint8_t { whole, parts, teams };

/// One entity that does harm, or several that do it only together.
struct Accusation {
  std::vector<EntityId> entities;
  /// It is empty for a table of spectra, which cannot make runs.
  std::optional<Confirmation> confirmation = {};
  /// Those of the confirmation, if there is one.
  double harm = 0;
  Range interval = {};
  /// What an intervention changed, as `--set` takes it, such as `rsu[2].mtbf=2000`.
  std::vector<std::string> remedy = {};
  /// For a pair, the harm of each entity without the other, if that was measured.
  std::vector<Confirmation> alone = {};
  /// For a pair, other pairs that were in exactly the same teams, and so may be the cause instead.
  std::vector<std::vector<EntityId>> alternatives = {};
  MeasuredIn measured_in = MeasuredIn::teams;

  /// Whether its entities do harm only together. More than three are a group that was changed.
  [[nodiscard]] bool is_pair() const { return entities.size() == 2 || entities.size() == 3; }
};

/// A value in which the model differs from its baseline, and which is needed to explain the drop.
struct Difference {
  std::string name;  ///< as `--set` takes it
  std::string value;
  std::string in_baseline;
  std::optional<EntityId> entity = {};  ///< empty for a constant
  std::optional<Confirmation> confirmation = {};
};

/// Entities about which nothing could be found out, all for one reason.
struct Unjudged {
  std::vector<EntityId> entities;
  std::string reason;
  bool is_in_part = false;  ///< their values were judged, and only their behaviour was not
};

/// All that `localize` finds apart from its ranking.
struct Findings {
  std::optional<GoalValue> whole = {};  ///< the system as it is
  std::optional<GoalValue> baseline = {};
  /// These are all who are accused, the most harmful first.
  std::vector<Accusation> accusations = {};
  /// Suspects that their confirmation has not borne out.
  std::vector<Accusation> unconfirmed = {};
  std::vector<Difference> differences = {};
  std::vector<Unjudged> unjudged = {};
  /// The attributes and properties of links that interventions vary, and those that they keep.
  std::vector<std::string> varied = {};
  std::vector<std::string> kept = {};
  /// No teams were run for the ranking, which has the harms that interventions measured.
  bool by_intervention = false;
  /// Those of whom a ranking of parts says nothing more: only values tell them from their peers,
  /// and interventions have judged these.
  std::vector<EntityId> cleared = {};
  bool ranks_parts = false;
  /// Sorts of pairs, such as "two links", that were in too few teams to show a fault.
  std::vector<std::string> untested_pairs = {};
};

}  // namespace sosie::localization
