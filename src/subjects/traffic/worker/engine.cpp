// Loads a scenario into libsumo, and tallies the trips when the run ends.
//
// Only SUMO's tripinfo output says when a vehicle was meant to depart and whether it was removed,
// so it is written to a file in memory. A forked process continues writing at its parent's offset
// in that file, and the parent seeks back to that offset afterwards.

#include "subjects/traffic/worker/engine.hpp"

#include <libsumo/libsumo.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <pugixml.hpp>
#include <sstream>

#include "subjects/traffic/worker/confinement.hpp"
#include "support/text.hpp"

namespace sosie::sumo {
namespace {

int trips_written = -1;
std::stringbuf errors_written;

/// Returns the descriptor of a file in memory with this text. It stays open until the process ends.
int file_in_memory(std::string_view text) {
  const int file = memfd_create("sosie", 0);
  if (file < 0 || write(file, text.data(), text.size()) != std::ssize(text)) {
    throw std::system_error(errno, std::generic_category(), "cannot keep a file in memory");
  }
  return file;
}

std::string value_of(const traffic::Scenario& scenario, const std::string& option) {
  if (std::ranges::find(traffic::input_options, option) == traffic::input_options.end()) {
    return scenario.options.at(option);
  }
  std::vector<std::string> names = scenario.files_of(option);
  for (std::string& name : names) {
    if (const auto text = scenario.texts.find(name); text != scenario.texts.end()) {
      name = path_of_descriptor(file_in_memory(text->second));
    }
  }
  return join(names, ",");
}

std::string text_of_trips() {
  std::string text(static_cast<std::size_t>(lseek(trips_written, 0, SEEK_CUR)), '\0');
  return pread(trips_written, text.data(), text.size(), 0) == std::ssize(text) ? text : "";
}

/// Adds a trip to the result, and returns its planned departure.
double add_trip(const pugi::xml_node& trip, double now, double last_departure,
                traffic::RunResult& result) {
  const auto number = [&](const char* name) { return trip.attribute(name).as_double(); };
  const bool has_left = number("depart") >= 0;
  // SUMO gives a time of arrival also to a vehicle that it takes off the road.
  const bool is_removed = number("arrival") >= 0 && *trip.attribute("vaporized").value() != '\0';
  const bool has_arrived = number("arrival") >= 0 && !is_removed;
  const double departure = has_left ? number("depart") : now;
  const double planned = departure - number("departDelay");
  if (!has_left && planned > last_departure) {
    return planned;
  }
  const double arrival = has_arrived ? number("arrival") : now;
  result.removed += is_removed ? 1 : 0;
  traffic::TypeTally& tally = result.types[shared_type(trip.attribute("vType").value())];
  tally.first_departure =
      tally.vehicles++ == 0 ? departure : std::min(tally.first_departure, departure);
  tally.last_arrival = std::max(tally.last_arrival, arrival);
  tally.stranded += has_arrived ? 0 : 1;
  tally.travel_time += arrival - planned;
  return planned;
}

}  // namespace

std::string option_template() {
  static std::stringbuf written;
  std::cout.rdbuf(&written);
  libsumo::Simulation::load({"--save-template=stdout"});
  return written.str();
}

void load(const traffic::Job& job) {
  trips_written = file_in_memory("");
  keep_output(trips_written);
  std::cerr.rdbuf(&errors_written);
  std::filesystem::current_path(job.scenario.folder);
  // With validation, SUMO may try to download schemas.
  std::vector<std::string> words = {"--xml-validation=never",
                                    "--xml-validation.net=never",
                                    "--xml-validation.routes=never",
                                    "--no-step-log",
                                    "--no-warnings",
                                    "--precision=3",
                                    "--tripinfo-output=" + path_of_descriptor(trips_written),
                                    "--tripinfo-output.write-unfinished",
                                    "--tripinfo-output.write-undeparted",
                                    "--seed=" + std::to_string(job.seed)};
  traffic::Scenario scenario = job.scenario;
  if (job.lineup.versions.empty()) {
    // A survey reads all routes at once, to find their types and errors. In a run, that would
    // change the order of SUMO's random draws.
    scenario.options["route-steps"] = "0";
  }
  for (const auto& entry : scenario.options) {
    words.push_back("--" + entry.first + "=" + value_of(scenario, entry.first));
  }
  libsumo::Simulation::load(words);
}

int trips_file() {
  return trips_written;
}

std::map<std::string, double> close_and_tally(double last_departure, traffic::RunResult& result) {
  const double now = libsumo::Simulation::getTime();
  std::map<std::string, std::string> classes;
  for (const std::string& type : libsumo::VehicleType::getIDList()) {
    classes[type] = libsumo::VehicleType::getVehicleClass(type);
  }
  libsumo::Simulation::close();
  std::string text = text_of_trips();
  pugi::xml_document document;
  if (!document.load_buffer_inplace(text.data(), text.size())) {
    throw std::runtime_error("its record of trips cannot be read");
  }
  std::map<std::string, double> planned;
  for (const pugi::xml_node& trip : document.child("tripinfos").children("tripinfo")) {
    planned[trip.attribute("id").value()] = add_trip(trip, now, last_departure, result);
  }
  for (auto& [type, tally] : result.types) {
    tally.vehicle_class = classes[type];
  }
  return planned;
}

std::string describe(const std::exception& error) {
  std::vector<std::string> lines = split(errors_written.str() + "\n" + error.what(), '\n');
  std::erase_if(lines,
                [](const std::string& line) { return line.empty() || line == "Process Error"; });
  constexpr std::size_t most_lines = 6;
  lines.resize(std::min(lines.size(), most_lines));
  return replace_all(join(lines, " "), "Error: ", "");
}

}  // namespace sosie::sumo
