// Only SUMO's record of trips knows when a vehicle was meant to leave. It goes to standard output,
// which is kept in memory, so that a forked process has its own copy.

#include "sumo/engine.hpp"

#include <libsumo/libsumo.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <pugixml.hpp>
#include <sstream>

#include "support/text.hpp"

namespace sosie::sumo {
namespace {

std::stringbuf trips_written;
std::stringbuf errors_written;

/// A path to this text, for as long as the process lives.
std::string file_in_memory(const std::string& text) {
  std::string path = "/proc/self/fd/" + std::to_string(memfd_create("additional", 0));
  std::ofstream(path) << text;
  return path;
}

std::string additional_files_of(const traffic::Scenario& scenario) {
  std::vector<std::string> names = scenario.files_of("additional-files");
  for (std::string& name : names) {
    if (const auto muted = scenario.muted_files.find(name); muted != scenario.muted_files.end()) {
      name = file_in_memory(muted->second);
    }
  }
  return join(names, ",");
}

/// Returns its planned departure.
double add_trip(const pugi::xml_node& trip, double now, double last_departure,
                std::map<std::string, traffic::TypeTally>& types) {
  const auto number = [&](const char* name) { return trip.attribute(name).as_double(); };
  const bool has_left = number("depart") >= 0;
  const bool has_arrived = number("arrival") >= 0;
  const double departure = has_left ? number("depart") : now;
  const double planned = departure - number("departDelay");
  if (!has_left && planned > last_departure) {
    return planned;
  }
  const double arrival = has_arrived ? number("arrival") : now;
  traffic::TypeTally& tally = types[shared_type(trip.attribute("vType").value())];
  tally.first_departure =
      tally.vehicles++ == 0 ? departure : std::min(tally.first_departure, departure);
  tally.last_arrival = std::max(tally.last_arrival, arrival);
  tally.stranded += has_arrived ? 0 : 1;
  tally.travel_time += arrival - planned;
  return planned;
}

}  // namespace

void load(const traffic::Job& job) {
  std::cout.rdbuf(&trips_written);
  std::cerr.rdbuf(&errors_written);
  std::filesystem::current_path(job.scenario.folder);
  // With validation, SUMO may try to download schemas.
  std::vector<std::string> words = {"--xml-validation=never",
                                    "--xml-validation.net=never",
                                    "--xml-validation.routes=never",
                                    "--no-step-log",
                                    "--no-warnings",
                                    "--precision=3",
                                    "--tripinfo-output=stdout",
                                    "--tripinfo-output.write-unfinished",
                                    "--tripinfo-output.write-undeparted",
                                    "--seed=" + std::to_string(job.seed)};
  std::map<std::string, std::string> options = job.scenario.options;
  if (job.lineup.versions.empty()) {
    // A survey reads all routes at once, to know their types and faults. In a run, that would
    // change the order of SUMO's draws.
    options["route-steps"] = "0";
  }
  for (const auto& [option, value] : options) {
    words.push_back("--" + option);
    words.back() +=
        "=" + (option == "additional-files" ? additional_files_of(job.scenario) : value);
  }
  libsumo::Simulation::load(words);
}

std::map<std::string, double> close_and_tally(double last_departure,
                                              std::map<std::string, traffic::TypeTally>& types) {
  const double now = libsumo::Simulation::getTime();
  std::map<std::string, std::string> classes;
  for (const std::string& type : libsumo::VehicleType::getIDList()) {
    classes[type] = libsumo::VehicleType::getVehicleClass(type);
  }
  libsumo::Simulation::close();
  const std::string_view text = trips_written.view();
  const std::size_t begin = text.find("<tripinfos");
  pugi::xml_document document;
  if (begin == std::string_view::npos ||
      !document.load_buffer(&text[begin], text.size() - begin,
                            pugi::parse_default | pugi::parse_fragment)) {
    throw std::runtime_error("its record of trips cannot be read");
  }
  std::map<std::string, double> planned;
  for (const pugi::xml_node& trip : document.child("tripinfos").children("tripinfo")) {
    planned[trip.attribute("id").value()] = add_trip(trip, now, last_departure, types);
  }
  for (auto& [type, tally] : types) {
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
