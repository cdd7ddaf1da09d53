#pragma once

#include <optional>

#include "subjects/traffic/network.hpp"

namespace sosie::traffic {

/// Several versions of the policies, to be run in the same traffic. A rule that versions share is
/// stored once.
struct PolicyVariants {
  struct Slot {
    std::size_t rule = 0;
    std::int64_t priority = 0;
  };

  std::vector<PolicyRule> rules;
  std::vector<std::vector<Slot>> versions;

  static PolicyVariants of(const std::vector<const Policies*>& versions);
};

/// What policies can see after a tick. `edge` may be `all_edges`.
class Traffic {
 public:
  Traffic() = default;
  Traffic(const Traffic&) = delete;
  Traffic& operator=(const Traffic&) = delete;
  virtual ~Traffic() = default;

  virtual std::vector<std::string> vehicles_on(const std::string& edge,
                                               const std::string& vehicles) = 0;
  virtual double count_on(const std::string& edge, const std::string& vehicles) = 0;
  /// The mean waiting time in seconds, or 0 if there are no such vehicles.
  virtual double waiting_on(const std::string& edge, const std::string& vehicles) = 0;
  /// The approaches among the next `edges` edges of the vehicle's route, or among all if that is 0.
  /// It is empty once the vehicle has arrived.
  virtual std::optional<std::vector<std::size_t>> approaches_ahead(const std::string& vehicle,
                                                                   std::int64_t edges) = 0;
};

/// For each approach, the light that policies ask for: `g`, `r`, `y` or `own_program`.
using LightRequests = std::string;
constexpr char own_program = '.';

/// Evaluates the policies of many versions in the same traffic.
class Controller {
 public:
  Controller(const Network& network, const PolicyVariants& variants);

  /// Restricts the evaluation to these versions.
  void confine(const std::vector<std::size_t>& versions);
  /// Advances all rules by one tick. Returns whether the requests of any version may have changed.
  bool observe(Traffic& traffic);
  [[nodiscard]] bool may_have_changed(std::size_t version) const;
  [[nodiscard]] LightRequests requests_of(std::size_t version) const;
  /// How often each of the version's policies has fired.
  [[nodiscard]] std::vector<std::int64_t> firings_of(std::size_t version) const;

 private:
  struct Gauge {
    Term::Kind kind = Term::Kind::count;
    std::string edge;
    std::string vehicles;
    std::int64_t read_at = -1;
    double value = 0;
  };

  /// A term whose gauges have been replaced by their positions in `gauges_`.
  struct Formula {
    Term::Kind kind = Term::Kind::number;
    double number = 0;
    std::size_t gauge = 0;
    std::vector<Formula> operands = {};
  };

  struct State {
    const PolicyRule* rule = nullptr;
    Formula left, right, duration;
    std::set<std::string> watched_edges = {};
    /// The approaches whose lights the rule sets while its operation runs.
    std::vector<std::size_t> approaches = {};
    std::set<std::string> followed = {};
    std::int64_t held = 0;
    std::int64_t firings = 0;
    std::int64_t started = 0;
    double ticks_left = 0;
    bool has_changed = false;
  };

  Formula bind(const Term& term, const std::string& vehicles);
  State start(const PolicyRule& rule, const std::map<std::string, std::size_t>& approaches);
  double value_of(const Formula& formula, Traffic& traffic);
  void advance(State& state, Traffic& traffic);
  static void follow(State& state, Traffic& traffic);

  const Network& network_;
  const PolicyVariants& variants_;
  std::vector<std::vector<std::size_t>> approaches_at_;  ///< for each junction
  std::vector<Gauge> gauges_;
  std::vector<State> states_;
  std::vector<std::size_t> live_;
  std::int64_t tick_ = 0;
};

}  // namespace sosie::traffic
