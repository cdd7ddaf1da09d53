#pragma once

#include <fmt/core.h>

#include "campaigns.hpp"
#include "plain_sumo.hpp"

namespace sosie::test {

inline const std::string example_policies = project_path("examples/traffic/policy.xml");
inline const std::string district = project_path("examples/traffic/city.sumocfg");

/// Scenarios in the district of the example.
class Simulation : public testing::Test {
 protected:
  [[nodiscard]] std::string scenario_with(const std::string& routes,
                                          const std::string& options = "") const {
    return none.beside(
        "own.sumocfg",
        fmt::format(
            R"(<configuration><net-file value="{}"/><route-files value="{}"/>{}</configuration>)",
            project_path("examples/traffic/network/district.net.xml"),
            none.beside("own.rou.xml", "<routes>" + routes + "</routes>"), options));
  }
  /// The option that loads these elements.
  [[nodiscard]] std::string additional(const std::string& elements) const {
    return fmt::format(R"(<additional-files value="{}"/>)",
                       none.beside("own.add.xml", "<additional>" + elements + "</additional>"));
  }
  /// Writes a compressed file, whose name ends in `.gz`.
  void compress(const std::string& name, const std::string& content) const {
    output_of("gzip -f " + shell_word(none.beside(name, content)));
  }
  static json results(const std::string& policies, const std::string& scenario,
                      const Words& options = {}) {
    return json_of(Words{"simulate", policies, "--tests", scenario} + options)
        .at("tests")[0]
        .at("results");
  }

  TempFile none{"none.xml", "<policySet/>"};
  std::string flow =
      R"(<flow id="f" begin="100" end="900" period="10"><route edges="WA AB BN"/></flow>)";
};

}  // namespace sosie::test
