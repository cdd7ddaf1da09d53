#pragma once

#include <array>

#include "analyses/mutation/threshold.hpp"
#include "formats/eastadl/structure.hpp"
#include "subjects/energy/units.hpp"

/// An EAST-ADL system together with its side file: all that its energy depends on.
namespace sosie::energy {

using eastadl::Port;
using eastadl::PortRef;
using eastadl::Trigger;

enum class Operation : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  less,
  at_most,
  greater,
  at_least,
  equal,
  unequal,
  both,
  either,
  negate,
  choose,
  absolute,
  minimum,
  maximum
};

/// In the order of the operations: as in C, `?` for a choice, or the name of a function.
constexpr std::array<std::string_view, 18> operation_symbols = {
    "+",  "-",  "*",  "/",  "%", "<", "<=",  ">",   ">=",
    "==", "!=", "&&", "||", "!", "?", "abs", "min", "max"};

/// An expression on whole numbers. A comparison is 0 or 1.
struct Term {
  enum class Kind : std::uint8_t { number, input, output, state, operation };

  Kind kind = Kind::number;
  /// A number itself; or the position of a port, or of a state.
  std::int64_t number = 0;
  Operation operation = Operation::add;
  std::vector<Term> operands = {};
  Span span = {};
};

struct Update {
  Term target;
  Term value;
};

/// A run of a component takes the first whose condition holds, if there is one.
struct Branch {
  std::optional<Term> condition;
  double cost = 0;
  /// All values are worked out before the first is stored.
  std::vector<Update> updates = {};
};

struct State {
  std::string name;
  std::int64_t initial = 0;
};

struct Behaviour {
  std::vector<State> states;
  std::vector<Branch> branches;
};

struct Component {
  std::string name;
  std::string type;
  std::vector<Port> ports;
  Trigger trigger = Trigger::time;
  std::vector<std::size_t> triggering_ports = {};
  Time period = 0;
  Time execution = 0;
  double power = 0;  ///< energy in one unit of time, while it runs
  Behaviour behaviour = {};
  bool is_removed = false;  ///< then it never starts
  Span place = {};          ///< in the EAXML file
};

/// One on which the energy depends.
struct Input {
  std::string name;
  std::vector<PortRef> targets;
  std::int64_t low = 0;
  std::int64_t high = 0;
};

/// What the side file says about tests. Only the commands that work with tests need it.
struct Testing {
  std::vector<Time> samples = {};
  std::optional<mutation::SignalThreshold> threshold = {};
  std::string energy_unit = {};
};

struct Architecture {
  std::string name;
  std::string time_unit = {};
  Time bound = 0;
  Time hold = 0;  ///< of the inputs, if there are any
  std::vector<Component> components = {};
  std::vector<Input> inputs = {};
  /// Those that no branch reads and no trigger waits for.
  std::vector<Input> idle_inputs = {};
  Testing testing = {};
};

/// The positions of those that it reads.
std::vector<std::size_t> input_ports_of(const std::vector<Port>& ports);

/// A digest of all that its energy depends on.
std::string meaning_of(const Architecture& architecture);

/// For each component that waits for an event which never comes, a port that it waits on.
std::vector<PortRef> starved_ports(const Architecture& architecture);

/// The longest time of which each moment of an event is a multiple.
Time tick_of(const Architecture& architecture);

}  // namespace sosie::energy
