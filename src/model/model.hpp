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

/// How time passes. Each has its own lowering.
enum class Scheduling : std::uint8_t { ticks, discrete_chain, continuous_chain, race };

enum class Storage : std::uint8_t {
  shared,     ///< one for the model
  constant,   ///< shared, and never written after its initial value
  attribute,  ///< one for each constituent, set before the run or by an event
  state,      ///< one for each constituent
  local,      ///< of a block or a function
  reference,  ///< a parameter that stands for its argument
};

struct Variable {
  std::string name;
  Span span;
  TypeRef type;
  Storage storage = Storage::shared;
  Range range = {};              ///< of an int with declared bounds
  Word initial = 0;              ///< in a Markov chain; the default of an attribute
  bool is_mutable = true;        ///< false for a `let`, a plain parameter and a loop's variable
  std::vector<Word> image = {};  ///< in a network: its cells at the start of a run
};

/// What running a piece of a model may do.
struct Effects {
  std::set<VariableId> reads;  ///< without locals
  std::set<VariableId> writes;
  bool draws = false;
  bool communicates = false;
  bool reads_state = false;  ///< anything that changes during a run
};

struct Function {
  std::string name;
  Span span;
  std::vector<VariableId> parameters = {};
  TypeRef result = nothing_type();
  Block body = {};
  Effects effects = {};  ///< as a caller sees them: without the function's own locals
};

/// What every reader produces. Constants have their values; each node knows its source.
struct Model {
  Arithmetic arithmetic = Arithmetic::strict;
  std::vector<Variable> variables;
  std::vector<Function> functions;
  /// What changes the variables.
  std::variant<SystemOfSystems, MarkovChain, Network> dynamics;
  /// About the text of the model, and of the properties that have been read.
  std::vector<Diagnostic> warnings;

  // Each of these is only for a model of its kind.
  [[nodiscard]] const SystemOfSystems& sos() const { return std::get<SystemOfSystems>(dynamics); }
  [[nodiscard]] const MarkovChain& chain() const { return std::get<MarkovChain>(dynamics); }
  [[nodiscard]] const Network& network() const { return std::get<Network>(dynamics); }
  SystemOfSystems& sos() { return std::get<SystemOfSystems>(dynamics); }
  MarkovChain& chain() { return std::get<MarkovChain>(dynamics); }
  Network& network() { return std::get<Network>(dynamics); }

  // These are for any model.
  [[nodiscard]] Scheduling scheduling() const;
  [[nodiscard]] bool is_discrete() const { return scheduling() < Scheduling::continuous_chain; }
  [[nodiscard]] bool is_timed() const { return scheduling() == Scheduling::race; }
  [[nodiscard]] bool is_resolved_uniformly() const;
  /// Its constituents, which only a system of systems has.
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
