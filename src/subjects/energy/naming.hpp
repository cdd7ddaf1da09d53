#pragma once

#include <map>
#include <set>

#include "formats/energy/architecture.hpp"

namespace sosie::energy {

/// The names in the automata. A name that UPPAAL reserves, or that is already in use, gets a `_`.
class Naming {
 public:
  explicit Naming(const Architecture& architecture);

  /// The names of each component's two automata, and of each input's variable.
  std::vector<std::string> interfaces;
  std::vector<std::string> behaviours;
  std::vector<std::string> inputs;
  /// Each port that is read has a variable for its value. One that triggers its component also has
  /// a flag, which says whether the value is new.
  std::map<PortRef, std::string> buffers;
  std::map<PortRef, std::string> flags;

  /// A name for a local variable or function that hides no global name.
  [[nodiscard]] std::string local(std::string name) const;
  /// The statements that write a value to these ports.
  [[nodiscard]] std::string delivery(const std::string& value,
                                     const std::vector<PortRef>& targets) const;

 private:
  std::string claim(std::string name);

  std::set<std::string> taken_;
};

/// The number with a point or an exponent, so that UPPAAL takes it for a `double`.
std::string double_literal(double number);

}  // namespace sosie::energy
