#pragma once

#include <optional>

#include "subjects/traffic/network.hpp"

namespace sosie::traffic {

/// Sets of policies that meet the same traffic. A rule that several have is there once.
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
  /// The mean, in seconds; 0 if there is nobody.
  virtual double waiting_on(const std::string& edge, const std::string& vehicles) = 0;
  /// The approaches among so many edges of its route, or with 0 all; none once it has arrived.
  virtual std::optional<std::vector<std::size_t>> approaches_ahead(const std::string& vehicle,
                                                                   std::int64_t edges) = 0;
};

/// For each approach, the light that policies ask for: `g`, `r`, `y` or `own_program`.
using LightRequests = std::string;
constexpr char own_program = '.';

/// Follows the policies of many versions through the same traffic. An operation runs its time
/// whether or not it wins a junction, so versions can share the state of a rule.
class Controller {
 public:
  Controller(const Network& network, const PolicyVariants& variants);

  /// From now on only these are followed.
  void confine(const std::vector<std::size_t>& versions);
  /// Returns whether any version may now ask otherwise.
  bool observe(Traffic& traffic);
  [[nodiscard]] bool may_have_changed(std::size_t version) const;
  [[nodiscard]] LightRequests requests_of(std::size_t version) const;
  /// For each of its policies.
  [[nodiscard]] std::vector<std::int64_t> firings_of(std::size_t version) const;

 private:
  struct Gauge {
    Term::Kind kind = Term::Kind::count;
    std::string edge;
    std::string vehicles;
    std::int64_t read_at = -1;
    double value = 0;
  };

  /// A term whose gauges are numbered.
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
    /// Those that it sets while it runs.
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
