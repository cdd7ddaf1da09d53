#include "subjects/machine/machine_options.hpp"

#include "formats/machines/read.hpp"
#include "formats/parameters/settings.hpp"
#include "subjects/machine/run/state_space.hpp"

namespace sosie::subjects {

machines::ReadOptions MachineOptions::for_reading() const {
  machines::ReadOptions options{.machine = name};
  for (const Setting& setting : single_settings(settings)) {
    options.constants[setting.name] = setting.value;
  }
  if (tick) {
    options.tick = machines::milliseconds_of(*tick);
    if (options.tick.value_or(0) == 0) {
      throw InputError("--tick is in seconds, above 0, and a whole number of milliseconds");
    }
  }
  return options;
}

machines::Exploration MachineOptions::for_exploring(const std::atomic<bool>* interrupt) const {
  return {{max_states, interrupt}, swallows, is_partial, has_max_states};
}

}  // namespace sosie::subjects
