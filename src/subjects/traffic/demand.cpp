// Sorts a scenario's traffic into what the generator may vary and what it must keep. A vehicle is
// fixed if moving or copying it would break something else: if it is triggered, serves a line,
// carries persons or containers, has a scheduled stop, or follows a route with stops.

#include "subjects/traffic/demand.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace sosie::traffic {
namespace {

bool is_one_of(const pugi::xml_node& element, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, std::string_view(element.name())) != names.end();
}

bool is_vehicle_element(const pugi::xml_node& element) {
  return is_one_of(element, {"vehicle", "trip", "flow"});
}

/// Whether a stop is tied to a time or to other traffic. One that only has a duration can happen at
/// any time.
bool is_scheduled(const pugi::xml_node& stop) {
  constexpr std::array ties = {"until",     "arrival",  "started", "ended", "containerTriggered",
                               "triggered", "expected", "split",   "join",  "expectedContainers"};
  return std::ranges::any_of(ties, [&](const char* name) { return !stop.attribute(name).empty(); });
}

/// Copies the elements of each <interval> to the top level, where its flows inherit its times.
void dissolve_intervals(pugi::xml_node root) {
  for (const pugi::xml_node& interval : root.children("interval")) {
    for (const pugi::xml_node& element : interval.children()) {
      pugi::xml_node copy = root.insert_copy_before(element, interval);
      for (const char* time : {"begin", "end"}) {
        if (is_one_of(copy, {"flow"}) && copy.attribute(time).empty()) {
          copy.append_copy(interval.attribute(time));
        }
      }
    }
  }
}

}  // namespace

Demand::Demand(const Scenario& scenario)
    : additional_(elements_of(scenario.paths_of("additional-files"))),
      state_(elements_of(scenario.paths_of("load-state"))),
      route_files_(elements_of(scenario.paths_of("route-files"))) {
  dissolve_intervals(route_files_.document_element());
  for (const pugi::xml_document* document : {&additional_, &route_files_}) {
    document->find_node([&](const pugi::xml_node& element) {
      note_names(element);
      return false;
    });
  }
  additional_.find_node([&](const pugi::xml_node& element) {
    read_additional(element);
    return false;
  });
  for (const pugi::xml_node& element : route_files_.document_element().children()) {
    read_routes(element);
  }
  for (const pugi::xml_node& element : state_.document_element().children()) {
    read_state(element);
  }
}

bool Demand::has_stops(const pugi::xml_node& route) const {
  const auto names_one = [&](const pugi::xml_node& element) {
    const std::vector<std::string> names = split(element.attribute("routes").value(), ' ');
    return routes_with_stops_.contains(element.attribute("refId").value()) ||
           std::ranges::any_of(
               names, [&](const std::string& name) { return routes_with_stops_.contains(name); });
  };
  return names_one(route) || !route
                                  .find_node([&](const pugi::xml_node& element) {
                                    return is_one_of(element, {"stop"}) || names_one(element);
                                  })
                                  .empty();
}

void Demand::note_names(const pugi::xml_node& element) {
  const std::string id = element.attribute("id").value();
  if (is_one_of(element, {"vType"})) {
    type_ids_.insert(id);
  } else if (is_one_of(element, {"vTypeDistribution"})) {
    distribution_ids_.insert(id);
  } else if (is_one_of(element, {"route", "routeDistribution"})) {
    if (!id.empty() && has_stops(element)) {
      routes_with_stops_.insert(id);
    }
  } else if (is_one_of(element, {"ride", "transport"})) {
    for (const std::string& line : split(element.attribute("lines").value(), ' ')) {
      ridden_.insert(line);
      ridden_.insert(line.substr(0, line.rfind('.')));
    }
  }
}

void Demand::read_additional(const pugi::xml_node& element) {
  if (is_vehicle_element(element) || is_one_of(element, {"calibrator"})) {
    has_additional_traffic_ = true;
    definitions_[element.attribute("id").value()] = {};
    fixed_ids_.insert(element.attribute("id").value());
  }
}

/// A generated test does not load the saved state, so it needs those of the state's types that no
/// other file defines.
void Demand::read_state(pugi::xml_node element) {
  const std::string id = element.attribute("id").value();
  if (is_one_of(element, {"vType"}) && !id.starts_with("DEFAULT_") && type_ids_.insert(id).second) {
    types_.push_back(element);
  } else if (is_one_of(element, {"vTypeDistribution"})) {
    distribution_ids_.insert(id);
  } else if (is_one_of(element, {"vehicle"}) && definition_of(id).empty()) {
    // Its attributes describe where it is and not how it entered, so they must not be copied.
    element.remove_attributes();
    element.remove_children();
    definitions_.emplace(id, element);
  }
}

void Demand::read_routes(const pugi::xml_node& element) {
  const bool is_vehicle = is_vehicle_element(element);
  if (is_vehicle) {
    definitions_[element.attribute("id").value()] = element;
  }
  if (is_one_of(element, {"vType", "vTypeDistribution"})) {
    types_.push_back(element);
  } else if (is_one_of(element, {"route", "routeDistribution"})) {
    routes_.push_back(element);
  } else if (is_vehicle
                 ? is_fixed(element)
                 : is_one_of(element, {"person", "personFlow", "container", "containerFlow"})) {
    const pugi::xml_attribute time = element.attribute("depart").empty()
                                         ? element.attribute("begin")
                                         : element.attribute("depart");
    // A person who starts in a vehicle keeps the time of the element before, and so comes after
    // that vehicle. A vehicle that waits for a person gets time 0, and so comes first.
    if (is_vehicle || time.empty() || is_time(time)) {
      last_time_ = seconds_in(time);
    }
    timetable_.emplace(last_time_, element);
    fixed_ids_.insert(element.attribute("id").value());
  }
}

pugi::xml_node Demand::definition_of(const std::string& vehicle) const {
  // The vehicles of a flow, and the copies that `scale` makes, are named `ID.NUMBER`.
  for (std::string id = vehicle;; id.resize(id.rfind('.'))) {
    if (const auto found = definitions_.find(id); found != definitions_.end()) {
      return found->second;
    }
    if (id.find('.') == std::string::npos) {
      return {};
    }
  }
}

bool Demand::is_fixed(const pugi::xml_node& definition) const {
  const std::string_view departure = definition.attribute("depart").value();
  const auto ties_it = [&](const pugi::xml_node& part) {
    return is_one_of(part, {"stop"}) ? is_scheduled(part) : has_stops(part);
  };
  return departure == "triggered" || departure == "containerTriggered" || departure == "split" ||
         !definition.attribute("line").empty() ||
         (!definition.attribute("id").empty() &&
          ridden_.contains(definition.attribute("id").value())) ||
         routes_with_stops_.contains(definition.attribute("route").value()) ||
         !definition.find_child(ties_it).empty();
}

}  // namespace sosie::traffic
