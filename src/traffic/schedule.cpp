#include "traffic/schedule.hpp"

#include <array>
#include <cmath>
#include <pugixml.hpp>

#include "support/text.hpp"

namespace sosie::traffic {
namespace {

/// Seconds, `H:M:S` or `D:H:M:S`. SUMO reports one that is malformed.
double seconds_in(const pugi::xml_attribute& attribute) {
  constexpr std::array units = {1, 60, 3600, 86'400};
  const std::vector<std::string> parts = split(attribute.value(), ':');
  double seconds = 0;
  for (std::size_t at = 0; at < parts.size() && at < units.size(); ++at) {
    seconds += units.at(at) * parse_real(parts[parts.size() - 1 - at]).value_or(0);
  }
  return seconds;
}

}  // namespace

bool ProgramSwitch::is_due(double after, double until) const {
  const double latest = period > 0 ? time + period * std::floor((until - time) / period) : time;
  return after < latest && latest <= until;
}

std::vector<ProgramSwitch> switches_in(const pugi::xml_document& document) {
  std::vector<ProgramSwitch> switches;
  const pugi::xml_node root = document.document_element();
  for (const pugi::xml_node& junction : root.children("wautJunction")) {
    const pugi::xml_node schedule =
        root.find_child_by_attribute("WAUT", "id", junction.attribute("wautID").value());
    for (const pugi::xml_node& change : schedule.children("wautSwitch")) {
      switches.push_back(
          {junction.attribute("junctionID").value(), change.attribute("to").value(),
           seconds_in(schedule.attribute("refTime")) + seconds_in(change.attribute("time")),
           seconds_in(schedule.attribute("period"))});
    }
  }
  return switches;
}

std::optional<std::size_t> find_unsorted_trip(const std::string& routes) {
  pugi::xml_document document;
  document.load_buffer(routes.data(), routes.size(), pugi::parse_minimal);
  double latest = 0;
  for (const pugi::xml_node& trip : document.document_element().children()) {
    const std::string_view kind = trip.name();
    const pugi::xml_attribute time = trip.attribute(kind == "flow" ? "begin" : "depart");
    const bool has_time = std::isdigit(static_cast<unsigned char>(*time.value())) != 0;
    if (has_time && seconds_in(time) < latest) {
      return trip.offset_debug();
    }
    // The vehicles of public transport lines may stand ahead of their time.
    latest = has_time && trip.attribute("line").empty() ? seconds_in(time) : latest;
  }
  return std::nullopt;
}

}  // namespace sosie::traffic
