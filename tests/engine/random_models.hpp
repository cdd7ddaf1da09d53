#pragma once

#include <string>
#include <vector>

#include "engine/grammar.hpp"

namespace sosie::test {

/// A well-typed model, with what to ask of it. Some of its runs may end in a fault.
struct RandomModel {
  std::string text;
  std::vector<std::string> watches;
  std::vector<std::string> goals;
};

using ModelGrower = RandomModel (*)(const Chooser&);

Chooser seeded(unsigned seed);

RandomModel random_sos_model(const Chooser& choose);
/// A system of systems whose goals depend on its messages, its links and the order of its turns.
RandomModel random_messengers(const Chooser& choose);
RandomModel random_prism_model(const Chooser& choose);
/// A chain whose guards mostly compare a variable with a number, as those of protocols do.
RandomModel random_protocol(const Chooser& choose);

}  // namespace sosie::test
