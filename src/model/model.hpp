#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "model/markov_chain.hpp"
#include "model/network.hpp"
#include "model/property.hpp"
#include "model/stmt.hpp"
#include "model/system_of_systems.hpp"
#include "support/diagnostic.hpp"

namespace sosie {

/// How time passes in a model. The engine compiles each of these in its own way.
enum class Scheduling : std::uint8_t { ticks, discrete_chain, continuous_chain, race };

enum class Storage : std::uint8_t {
  shared,     ///< one for the model
  constant,   ///< shared, and never written after its initial value
  attribute,  ///< one for each constituent, set before the run or by an event
  state,      ///< one for each constituent, changed by its own code
  local,      ///< local to a block or a function
  reference,  ///< a parameter that stands for its argument
};

struct Variable {
  std::string name;
  Span span;
  TypeRef type;
  Storage storage = Storage::shared;
  Range range = {};  ///< the declared bounds of an int
  /// The initial value in a Markov chain, or the default value of an attribute.
  Word initial = 0;
  bool is_mutable = true;  ///< false for a `let`, a plain parameter and a loop's variable
  /// In a network of automata, the contents of its cells at the start of a run.
  std::vector<Word> image = {};
};

/// What running a piece of a model may do.
struct Effects {
  std::set<VariableId> reads;  ///< excludes local variables and parameters
  std::set<VariableId> writes;
  bool draws = false;
  bool communicates = false;
  bool reads_state = false;  ///< whether it reads anything that can change during a run
};

struct Function {
  std::string name;
  Span span;
  std::vector<VariableId> parameters = {};
  TypeRef result = nothing_type();
  Block body = {};
  Effects effects = {};  ///< as a caller sees them, without writes to the function's locals
};

/// A typed model, as every reader produces it. Constants have been replaced by their values, and
/// each node has the span of its source text.
struct Model {
  Arithmetic arithmetic = Arithmetic::strict;
  std::vector<Variable> variables;
  std::vector<Function> functions;
  /// The behaviour that changes the variables during a run.
  std::variant<SystemOfSystems, MarkovChain, Network> dynamics;
  /// The warnings about the text of the model and of the properties that have been read.
  std::vector<Diagnostic> warnings;

  // Each of these accessors may be called only on a model of that kind.
  [[nodiscard]] const SystemOfSystems& sos() const { return std::get<SystemOfSystems>(dynamics); }
  [[nodiscard]] const MarkovChain& chain() const { return std::get<MarkovChain>(dynamics); }
  [[nodiscard]] const Network& network() const { return std::get<Network>(dynamics); }
  SystemOfSystems& sos() { return std::get<SystemOfSystems>(dynamics); }
  MarkovChain& chain() { return std::get<MarkovChain>(dynamics); }
  Network& network() { return std::get<Network>(dynamics); }

  // The remaining functions work on a model of any kind.
  [[nodiscard]] Scheduling scheduling() const;
  [[nodiscard]] bool is_discrete() const { return scheduling() < Scheduling::continuous_chain; }
  [[nodiscard]] bool is_timed() const { return scheduling() == Scheduling::race; }
  [[nodiscard]] bool is_resolved_uniformly() const;
  /// The groups of constituents. Only a system of systems has any.
  [[nodiscard]] std::span<const Group> groups() const;
  [[nodiscard]] std::span<const Event> events() const;
  /// Empty if its runs have no last tick, or no ticks at all.
  [[nodiscard]] std::optional<std::int64_t> last_tick() const;
};

/// Calls `visit` on the expressions that stand outside all blocks of a chain or a network: guards,
/// invariants, channels, weights and the values that commands assign.
void for_each_label(const Model& model, const std::function<void(const Expr&)>& visit);

/// Calls `visit` on each behaviour and update, and on the body of each function and event.
/// `AnyModel` is `Model`, with or without `const`.
template <typename AnyModel, typename Visitor>
void for_each_body(AnyModel& model, const Visitor& visit) {
  auto* const sos = std::get_if<SystemOfSystems>(&model.dynamics);
  auto* const network = std::get_if<Network>(&model.dynamics);
  if (sos != nullptr) {
    visit(sos->environment.init);
    visit(sos->environment.step);
    visit(sos->environment.after);
    for (auto& system : sos->systems) {
      visit(system.init);
      visit(system.step);
    }
  }
  if (network != nullptr) {
    visit(network->init);
  }
  for (auto& function : model.functions) {
    visit(function.body);
  }
  if (sos != nullptr) {
    std::ranges::for_each(sos->events, [&](auto& event) { visit(event.body); });
  }
  if (network != nullptr) {
    for_each_update(*network, visit);
  }
}

}  // namespace sosie
