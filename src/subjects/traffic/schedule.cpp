#include "subjects/traffic/schedule.hpp"

#include <cmath>

#include "subjects/traffic/sumo_files.hpp"

namespace sosie::traffic {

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

std::vector<double> rerouting_ends_in(const pugi::xml_document& document) {
  std::vector<double> ends;
  for (const pugi::xml_node& rerouter : document.document_element().children("rerouter")) {
    for (const pugi::xml_node& interval : rerouter.children("interval")) {
      if (is_time(interval.attribute("end"))) {
        ends.push_back(seconds_in(interval.attribute("end")));
      }
    }
  }
  return ends;
}

std::optional<std::size_t> find_unsorted_trip(const std::string& routes) {
  pugi::xml_document document;
  document.load_buffer(routes.data(), routes.size(), pugi::parse_minimal);
  double latest = 0;
  for (const pugi::xml_node& trip : document.document_element().children()) {
    const std::string_view kind = trip.name();
    const pugi::xml_attribute time = trip.attribute(kind == "flow" ? "begin" : "depart");
    const bool has_time = is_time(time);
    if (has_time && seconds_in(time) < latest) {
      return trip.offset_debug();
    }
    // A vehicle of a public transport line may be listed before others that depart earlier.
    latest = has_time && trip.attribute("line").empty() ? seconds_in(time) : latest;
  }
  return std::nullopt;
}

}  // namespace sosie::traffic
