#pragma once

#include <cstdint>

namespace sosie::machines {

/// The tests from which a generated suite was chosen.
struct Candidates {
  std::int64_t given = 0;
  std::int64_t found = 0;
  bool is_smallest = true;
};

}  // namespace sosie::machines
