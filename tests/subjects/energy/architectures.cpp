#include "subjects/energy/architectures.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace sosie::test {
namespace {

std::string tagged(const std::string& tag, const std::string& name, const std::string& content) {
  return fmt::format("<{0}><SHORT-NAME>{1}</SHORT-NAME>{2}</{0}>\n", tag, name, content);
}

std::string type_element(const Words& clauses) {
  const std::string& type = clauses.front();
  std::map<std::string, std::string> part_types;
  const auto end_at = [&](const std::string& end) {
    const Words steps = split(end, '.');
    const bool is_own = steps.size() == 1;
    return fmt::format(
        "<PORT-IREF><FUNCTION-PROTOTYPE-REF>{}</FUNCTION-PROTOTYPE-REF>"
        "<FUNCTION-PORT-REF>/P/{}/{}</FUNCTION-PORT-REF></PORT-IREF>",
        is_own ? "" : "/P/" + type + "/" + steps[0], is_own ? type : part_types.at(steps[0]),
        steps.back());
  };
  std::string ports;
  std::string parts;
  std::string connectors;
  for (const std::string& clause : Words(clauses.begin() + 1, clauses.end())) {
    const Words words = split(clause, ' ');
    if (words[0] == "part") {
      part_types[words[1]] = words[2];
      parts += tagged("DESIGN-FUNCTION-PROTOTYPE", words[1],
                      "<TYPE-TREF>/P/" + words[2] + "</TYPE-TREF>");
    } else if (words[0] == "wire") {
      connectors += tagged("FUNCTION-CONNECTOR", "wire" + std::to_string(connectors.size()),
                           "<PORT-IREFS>" + end_at(words[1]) + end_at(words[2]) + "</PORT-IREFS>");
    } else {
      ports +=
          tagged("FUNCTION-FLOW-PORT", words[1],
                 words[0] == "in" ? "<DIRECTION>IN</DIRECTION>" : "<DIRECTION>OUT</DIRECTION>");
    }
  }
  return tagged("DESIGN-FUNCTION-TYPE", type,
                fmt::format("<PORTS>{}</PORTS><CONNECTORS>{}</CONNECTORS><PARTS>{}</PARTS>", ports,
                            connectors, parts));
}

}  // namespace

std::string eaxml(const std::string& text) {
  std::string elements;
  std::string system;
  for (const std::string& line : split(trim(text), '\n')) {
    if (line.starts_with('<')) {
      elements += line + "\n";
    } else {
      const Words clauses = split(replace_all(line, "::", "|"), '|');
      elements += type_element(clauses);
      system = clauses.front();
    }
  }
  elements += tagged("DESIGN-LEVEL", "Design",
                     tagged("FUNCTIONAL-DESIGN-ARCHITECTURE", "system",
                            "<TYPE-TREF>/P/" + system + "</TYPE-TREF>"));
  return "<EAXML xmlns=\"http://east-adl.info/2.1.12\"><TOP-LEVEL-PACKAGES>\n" +
         tagged("EA-PACKAGE", "P", "<ELEMENTS>\n" + elements + "</ELEMENTS>") +
         "</TOP-LEVEL-PACKAGES></EAXML>\n";
}

Reply sosie_with_side(const std::string& command, const std::string& model, const std::string& side,
                      const Words& options) {
  const TempFile side_file("model.toml", side);
  return sosie(Words{command, side_file.beside("model.eaxml", model)} + options);
}

double energy_of(const std::string& model, const std::string& side, double time) {
  std::vector<double> energies;
  for (const char* engine : {"interpret", "compile"}) {
    const Reply reply = sosie_with_side(
        "check", model, side,
        {"-p", fmt::format("E[<={}; 40](max: energy)", time), "--engine", engine, "--json"});
    EXPECT_EQ(reply.status, 0) << reply.messages;
    const nlohmann::json result = nlohmann::json::parse(reply.out).at("results").at(0);
    energies.push_back(result.at("estimate"));
    EXPECT_LT(result.at("standard_error").get<double>(), 1e-9);
  }
  EXPECT_EQ(energies.front(), energies.back());
  return energies.front();
}

}  // namespace sosie::test
