#pragma once

#include "formats/xml/document.hpp"
#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {

/// The mean travel time from the planned departures, as the program `sumo` has it.
inline double plain_travel_time(const std::string& options) {
  const TempFile trips("trips.xml", "");
  output_of("sumo -X never --xml-validation.routes never --precision 3 " + options +
            " --tripinfo-output " + trips.path());
  const Source source{"trips.xml", trips.content()};
  const xml::Element root = xml::read(source);
  double total = 0;
  for (const xml::Element& trip : root.children) {
    total += std::stod(trip.required_attribute("duration").raw) +
             std::stod(trip.required_attribute("departDelay").raw);
  }
  return total / static_cast<double>(root.children.size());
}

}  // namespace sosie::test
