#pragma once

#include "formats/energy/architecture.hpp"
#include "formats/energy/signals/heading.hpp"

namespace sosie::energy {

/// What a column of a test holds, other than its times.
enum class Role : std::uint8_t { input, energy, threshold, format, remark };

Role role_of(const Heading& heading);

/// The heading of each input. One whose name would be taken for another role, such as `energy`, is
/// headed `input NAME`.
std::vector<std::string> input_headings(const Architecture& architecture);

/// A heading such as `time [ms]`.
std::string with_unit(const std::string& name, const std::string& unit);

}  // namespace sosie::energy
