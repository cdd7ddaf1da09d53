#pragma once

#include <map>
#include <string>

namespace sosie::traffic {

struct SumoOption {
  std::string name;   ///< the main name, not a synonym
  std::string topic;  ///< SUMO's section for it: `input`, `output`, `report` and so on
};

/// Each option, under its main name and under each synonym.
using SumoOptions = std::map<std::string, SumoOption>;

/// Reads the options from what `sumo --save-template` writes.
SumoOptions options_in_template(const std::string& text);

}  // namespace sosie::traffic
