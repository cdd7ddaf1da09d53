// Runs many versions of the policies as a tree of simulations that share their common prefixes.
//
// Versions that have made the same requests of the lights so far are in the same traffic, so one
// simulation serves them all. Where their requests differ, the process forks. Unlike SUMO's saved
// states, a fork continues bit for bit, so each version gets the run that it would have alone, and
// each tick of the tree is simulated once.

#include "subjects/traffic/worker/tree.hpp"

#include <libsumo/libsumo.h>

#include <algorithm>
#include <numeric>

#include "subjects/traffic/worker/confinement.hpp"
#include "subjects/traffic/worker/engine.hpp"
#include "subjects/traffic/worker/lights.hpp"
#include "subjects/traffic/worker/streets.hpp"
#include "subjects/traffic/worker/survey.hpp"
#include "support/stable_hash.hpp"

namespace sosie::sumo {
namespace {

using Kind = traffic::Reply::Kind;
using traffic::LightRequests;
using Versions = std::vector<std::size_t>;

class Tree {
 public:
  Tree(const traffic::Job& job, const traffic::Network& network, Reporter& reporter)
      : job_(job),
        reporter_(reporter),
        recording_{libsumo::Simulation::getTime()},
        streets_(network, job.scenario, job.records ? &recording_ : nullptr),
        lights_(network, job),
        controller_(network, job.lineup),
        versions_(job.lineup.versions.size()),
        light_requests_(network.approaches.size(), traffic::own_program) {
    std::iota(versions_.begin(), versions_.end(), 0);
  }

  void run() {
    while (true) {
      lights_.advance();
      streets_.step();
      ++tick_;
      reporter_.count_tick();
      if (job_.records) {
        lights_.record(recording_);
      }
      if (const auto end = streets_.end(job_.timeout)) {
        report(streets_.finish(*end));
        return;
      }
      if (controller_.observe(streets_)) {
        branch();
      }
    }
  }

 private:
  /// Splits the versions by their requests. The largest part stays in this process, which keeps the
  /// chain of waiting processes short.
  void branch() {
    std::map<LightRequests, Versions> parts;
    for (const std::size_t version : versions_) {
      parts[controller_.may_have_changed(version) ? controller_.requests_of(version)
                                                  : light_requests_]
          .push_back(version);
    }
    const auto largest = parts.extract(
        std::ranges::max_element(parts, {}, [](const auto& part) { return part.second.size(); }));
    for (const auto& part : parts) {
      reporter_.in_child([&] {
        go_on_with(part.first, part.second);
        run();
      });
    }
    go_on_with(largest.key(), largest.mapped());
  }

  void go_on_with(const LightRequests& light_requests, const Versions& versions) {
    if (versions.size() != versions_.size()) {
      versions_ = versions;
      controller_.confine(versions);
    }
    if (light_requests != light_requests_) {
      light_requests_ = light_requests;
      lights_.request_lights(light_requests);
      course_.add(std::to_string(tick_)).add(light_requests);
    }
  }

  void report(traffic::RunResult result) {
    if (job_.records) {
      reporter_.send(Kind::recording, traffic::encoded(recording_));
    }
    result.course = course_.text();
    for (const std::size_t version : versions_) {
      result.firings = controller_.firings_of(version);
      reporter_.send(Kind::result, traffic::encoded(result), version);
    }
  }

  const traffic::Job& job_;
  Reporter& reporter_;
  traffic::Recording recording_;
  Streets streets_;
  Lights lights_;
  traffic::Controller controller_;
  Versions versions_;
  LightRequests light_requests_;
  StableHash course_;
  std::int64_t tick_ = 0;
};

}  // namespace

void carry_out(const traffic::Job& job, Reporter& reporter) {
  if (job.lists_options) {
    reporter.send(Kind::options, traffic::encoded(option_template()));
    return;
  }
  try {
    load(job);
  } catch (const std::exception& error) {
    reporter.send(Kind::refusal, describe(error));
    return;
  }
  traffic::Network network = survey();
  if (job.lineup.versions.empty()) {
    network.types = survey_types();
    network.files = files_read();
    reporter.send(Kind::network, traffic::encoded(network));
  } else {
    Tree(job, network, reporter).run();
  }
}

}  // namespace sosie::sumo
