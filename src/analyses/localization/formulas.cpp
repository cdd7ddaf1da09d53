// Spectrum-based fault localization by the formulas Tarantula, Ochiai, D* (with exponent 2) and
// Op2. Each scores an entity higher the more failed tests, and the fewer passed ones, it took part
// in. A team with goal probability p counts as p of a passed test and 1 - p of a failed one,
// however many runs p rests on.

#include "analyses/localization/formulas.hpp"

namespace sosie::localization {
namespace {

struct Sums {
  double passed = 0;
  double failed = 0;

  void add(double probability) {
    passed += probability;
    failed += 1 - probability;
  }
};

/// Takes 0 / 0 as 0.
double ratio(double part, double whole) {
  return part == 0 ? 0 : part / whole;
}

double score_of(Method method, const Sums& own, const Sums& all) {
  if (method == Method::tarantula) {
    const double failed = ratio(own.failed, all.failed);
    return ratio(failed, ratio(own.passed, all.passed) + failed);
  }
  if (method == Method::ochiai) {
    return ratio(own.failed, std::sqrt(all.failed * (own.failed + own.passed)));
  }
  if (method == Method::dstar) {
    return ratio(own.failed * own.failed, own.passed + (all.failed - own.failed));
  }
  return own.failed - own.passed / (all.passed + 1);
}

}  // namespace

std::vector<double> formula_scores(const Spectra& spectra, Method method) {
  Sums all;
  std::vector<Sums> own(spectra.graph.entities.size());
  for (const Record& record : spectra.records) {
    all.add(record.probability());
    for (const EntityId member : record.members) {
      own[member].add(record.probability());
    }
  }
  std::vector<double> scores;
  scores.reserve(own.size());
  for (const Sums& sums : own) {
    scores.push_back(score_of(method, sums, all));
  }
  return scores;
}

}  // namespace sosie::localization
