#pragma once

#include <map>
#include <set>

#include "subjects/energy/architecture.hpp"

namespace sosie::energy {

/// The names in the automata. One that is taken, by UPPAAL or by another, gets a `_`.
class Naming {
 public:
  explicit Naming(const Architecture& architecture);

  /// For each component, and for each input.
  std::vector<std::string> interfaces;
  std::vector<std::string> behaviours;
  std::vector<std::string> inputs;
  /// For each port that is read: its value; and if it triggers, whether that is new.
  std::map<PortRef, std::string> buffers;
  std::map<PortRef, std::string> flags;

  /// One that hides no global name.
  [[nodiscard]] std::string local(std::string name) const;
  /// The statements that write a value to these ports.
  [[nodiscard]] std::string delivery(const std::string& value,
                                     const std::vector<PortRef>& targets) const;

 private:
  std::string claim(std::string name);

  std::set<std::string> taken_;
};

/// With a point or an exponent, so that UPPAAL takes it for a `double`.
std::string double_literal(double number);

}  // namespace sosie::energy
