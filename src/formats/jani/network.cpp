// Translates a JANI network of automata to modules of guarded commands, like PRISM's.
//
// Each instance of an automaton becomes a module, with its location as a variable. Each
// synchronisation vector becomes an action of its own, with a copy of the edges that take part in
// it. Modules synchronise on the actions that they share, so exactly the automata of a vector move
// together.

#include "formats/jani/network.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/jani/edges.hpp"
#include "formats/jani/rates.hpp"
#include "formats/jani/states.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

using json::Node;

/// One instance of an automaton in the system.
struct Instance {
  const Node* element = nullptr;
  const Node* automaton = nullptr;
  std::string name;
  Names* names = nullptr;
  std::vector<std::string> locations = {};
  std::optional<Expr> location = {};  ///< reads its location, if it has more than one
  /// The edges that take part in synchronisation, by their action.
  std::multimap<std::string, const Node*> edges = {};
  /// The actions on which it is input-enabled.
  std::set<std::string> inputs = {};
};

Word position_among(const std::vector<std::string>& names, const Node& name,
                    std::string_view what) {
  const auto found = std::ranges::find(names, name.string());
  if (found == names.end()) {
    throw InputError(name.span, fmt::format("there is no {} `{}`", what, name.text),
                     suggest(name.text, names));
  }
  return found - names.begin();
}

std::vector<std::string> names_in(const std::vector<Node>& declarations) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const Node& declaration : declarations) {
    const Node& name = declaration.at("name");
    if (!seen.insert(names.emplace_back(name.string())).second) {
      throw InputError(name.span, fmt::format("`{}` is already declared", name.text));
    }
  }
  return names;
}

Expr is_at(const Instance& instance, const Node& name) {
  const Word position = position_among(instance.locations, name, "location");
  return instance.location ? combined("==", *instance.location, int_literal(position, name.span))
                           : bool_literal(true, name.span);
}

/// The disjunction of the edges' guards. It is a balanced tree, since an action may have thousands
/// of edges.
Expr is_any_enabled(std::span<const Edge> edges, const Span& span) {
  if (edges.size() <= 1) {
    return edges.empty() ? bool_literal(false, span) : edges[0].guard;
  }
  const std::size_t half = edges.size() / 2;
  return combined("or", is_any_enabled(edges.first(half), span),
                  is_any_enabled(edges.subspan(half), span));
}

/// Checks constant probabilities while reading, because runs would seldom reveal the error in an
/// edge that is seldom taken.
void require_constants_sum_to_one(const Edge& edge) {
  constexpr double tolerance = 1e-5;
  double sum = 0;
  for (const Destination& destination : edge.destinations) {
    const std::optional<Word> probability = known_value(destination.weight);
    if (!probability) {
      return;
    }
    sum += as_real(*probability);
  }
  if (std::abs(sum - 1) > tolerance) {
    throw InputError(edge.span,
                     fmt::format("the probabilities of this edge sum to {}, not 1", sum));
  }
}

/// Such an edge needs an action, because a reward on `steps` may read the transient variable.
bool sets_transient(const Edge& edge) {
  return std::ranges::any_of(edge.destinations, [](const Destination& destination) {
    return !destination.effect.transients.empty();
  });
}

class NetworkReader {
 public:
  NetworkReader(const Node& root, Scope& scope, Model& model)
      : root_(root), scope_(scope), model_(model), actions_(names_in(root.list("actions"))) {}

  std::vector<TransientBranch> run() {
    const Node& system = root_.at("system");
    system.allow_only({"elements", "syncs"});
    scope_.declare_constants(root_.list("constants"));
    std::ranges::for_each(root_.list("functions"), [&](const Node& function) {
      scope_.declare_function(function, scope_.globals());
    });
    const InitialValues initial(root_);
    for (const Node& variable : root_.list("variables")) {
      scope_.declare_variable(variable, initial.of(variable), scope_.globals(),
                              variable.at("name").string());
    }
    instantiate(system.at("elements"));
    std::ranges::for_each(instances_, [&](Instance& instance) { declare(instance); });
    require_initial(root_, scope_.globals(), scope_, model_);
    require_location_values(scope_.globals());
    // A single automaton without `syncs` takes its labelled edges without synchronisation vectors.
    const bool needs_no_vectors = instances_.size() == 1 && system.find("syncs") == nullptr;
    for (std::size_t module = 0; module < instances_.size(); ++module) {
      require_initial(*instances_[module].automaton, *instances_[module].names, scope_, model_);
      require_location_values(*instances_[module].names);
      classify_edges(module, needs_no_vectors);
    }
    std::ranges::for_each(system.list("syncs"), [&](const Node& vector) { synchronise(vector); });
    return std::move(emissions_);
  }

 private:
  void instantiate(const Node& elements) {
    const std::vector<Node>& automata = root_.at("automata").elements();
    const std::vector<std::string> names = names_in(automata);
    std::map<std::string, int> uses;
    for (const Node& element : elements.elements()) {
      element.allow_only({"automaton", "input-enable"});
      const auto position =
          static_cast<std::size_t>(position_among(names, element.at("automaton"), "automaton"));
      const int use = ++uses[names[position]];
      instances_.push_back({&element, &automata[position],
                            use == 1 ? names[position] : fmt::format("{}{}", names[position], use),
                            &scope_.new_names()});
      for (const Node& variable : automata[position].list("variables")) {
        ++local_names_[variable.at("name").string()];
      }
    }
    if (instances_.empty()) {
      throw InputError(elements.span, "the system has no automaton");
    }
  }

  void declare(Instance& instance) {
    const Node& automaton = *instance.automaton;
    automaton.allow_only({"name", "variables", "restrict-initial", "locations", "initial-locations",
                          "edges", "functions"});
    Module& module =
        model_.chain().modules.emplace_back(Module{instance.name, automaton.at("name").span});
    const VariableId first = model_.variables.size();
    std::ranges::for_each(automaton.list("functions"), [&](const Node& function) {
      scope_.declare_function(function, *instance.names);
    });
    const InitialValues values(automaton);
    for (const Node& variable : automaton.list("variables")) {
      const std::string& name = variable.at("name").text;
      const bool is_unique = local_names_[name] == 1 && scope_.globals().find(name) == nullptr;
      scope_.declare_variable(variable, values.of(variable), *instance.names,
                              unused_title(is_unique ? name : instance.name + "_" + name));
    }
    instance.locations = names_in(automaton.at("locations").elements());
    const Node& initial = automaton.at("initial-locations");
    if (initial.elements().size() != 1) {
      throw InputError(
          initial.span,
          "an automaton needs one initial location; multiple initial states are not supported");
    }
    const Word start = position_among(instance.locations, initial.children[0], "location");
    if (instance.locations.size() > 1) {
      instance.location = scope_.add_counter(unused_title(instance.name + "_location"),
                                             initial.span, std::ssize(instance.locations), start);
    }
    for (VariableId id = first; id < model_.variables.size(); ++id) {
      module.variables.push_back(id);
    }
    std::ranges::for_each(automaton.at("locations").children,
                          [&](const Node& location) { note_values(instance, location); });
  }

  /// Appends `_` until the name is unused, because a generated name must not hide a name of the
  /// file.
  [[nodiscard]] std::string unused_title(std::string title) const {
    while (scope_.in_property().names->find(title) != nullptr) {
      title += '_';
    }
    return title;
  }

  static void note_values(const Instance& instance, const Node& location) {
    location.allow_only({"name", "transient-values"});
    Entries seen;
    for (const Node& given : location.list("transient-values")) {
      given.allow_only({"ref", "value"});
      const Node& name = given.at("ref");
      Names::Entry* entry = instance.names->find(name.string());
      if (entry == nullptr || entry->kind != Names::Entry::Kind::transient) {
        throw InputError(name.span, fmt::format("`{}` is not a transient variable", name.text));
      }
      if (!seen.insert(entry).second) {
        throw InputError(name.span, fmt::format("this location sets `{}` twice", name.text));
      }
      entry->location_values.push_back(
          {is_at(instance, location.at("name")), expression_of(given.at("value")), instance.names});
    }
  }

  void require_location_values(const Names& names) {
    for (const auto& [name, entry] : names.entries) {
      std::ranges::move(requirements_on_locations(*entry, scope_),
                        std::back_inserter(model_.chain().state_requirements));
    }
  }

  void classify_edges(std::size_t module, bool needs_no_vectors) {
    Instance& instance = instances_[module];
    for (const Node& written : instance.automaton->at("edges").elements()) {
      written.allow_only({"location", "action", "rate", "guard", "destinations"});
      const Node* action = written.find("action");
      if (action != nullptr) {
        position_among(actions_, *action, "action");
      }
      if (action != nullptr && !needs_no_vectors) {
        instance.edges.emplace(action->text, &written);
        continue;
      }
      Edge edge = edge_of(instance, written);
      // An action that only one module has does not synchronise with any other.
      const std::string own_action = sets_transient(edge) ? fmt::format("silent {}", module) : "";
      add_command(module, std::move(edge), own_action);
    }
    for (const Node& action : instance.element->list("input-enable")) {
      position_among(actions_, action, "action");
      if (needs_no_vectors) {
        throw InputError(action.span, "`input-enable` is supported only in a system with `syncs`");
      }
      instance.inputs.insert(action.text);
    }
  }

  void synchronise(const Node& vector) {
    vector.allow_only({"synchronise", "result"});
    const std::vector<Node>& labels = vector.at("synchronise").elements();
    if (labels.size() != instances_.size()) {
      throw InputError(vector.span, fmt::format("a vector needs one entry for each of the {}",
                                                counted(std::ssize(instances_), "element")));
    }
    std::vector<Participant> participants;
    for (std::size_t module = 0; module < labels.size(); ++module) {
      if (labels[module].is(Node::Kind::null)) {
        continue;
      }
      position_among(actions_, labels[module], "action");
      const std::string& label = labels[module].text;
      if (!instances_[module].edges.contains(label) && !instances_[module].inputs.contains(label)) {
        return;  // this automaton can never take part, so the vector is never enabled
      }
      participants.push_back({module});
    }
    for (auto& [module, edges] : participants) {
      edges = edges_with(labels[module], instances_[module]);
    }
    compose_dependent(participants, scope_, vector.span);
    const std::string action = fmt::format("vector {}", ++vectors_);
    for (auto& [module, edges] : participants) {
      for (Edge& edge : edges) {
        add_command(module, std::move(edge), action);
      }
    }
  }

  std::vector<Edge> edges_with(const Node& label, const Instance& instance) {
    std::vector<Edge> edges;
    const auto [first, last] = instance.edges.equal_range(label.text);
    std::transform(first, last, std::back_inserter(edges),
                   [&](const auto& labelled) { return edge_of(instance, *labelled.second); });
    if (instance.inputs.contains(label.text)) {
      // An input-enabled automaton gets a self-loop for the states in which no edge for the input
      // is enabled.
      Edge loop{negation_of(is_any_enabled(edges, label.span)), label.span};
      loop.destinations.push_back({real_literal(1, label.span)});
      edges.push_back(std::move(loop));
    }
    return edges;
  }

  Edge edge_of(const Instance& instance, const Node& written) {
    const Context context{instance.names};
    Edge edge{is_at(instance, written.at("location")), written.span};
    if (const Node* guard = written.find("guard")) {
      Expr own = scope_.condition(wrapped_expression_of(*guard), context);
      edge.guard = instance.location ? combined("and", std::move(edge.guard), std::move(own))
                                     : std::move(own);
    }
    const Node* rate = written.find("rate");
    if (rate != nullptr && model_.is_resolved_uniformly()) {
      throw InputError(rate->span, "an edge of an mdp has no `rate`");
    }
    if (rate == nullptr && !model_.is_discrete()) {
      throw InputError(written.span, "an edge of a ctmc needs a `rate`");
    }
    std::vector<Expr> rates =
        model_.is_discrete() ? std::vector<Expr>() : destination_rates(written, scope_, context);
    edge.has_destination_rates = !rates.empty();
    if (rate != nullptr && !edge.has_destination_rates) {
      edge.rate = scope_.number(wrapped_expression_of(*rate), context);
    }
    for (const Node& destination : written.at("destinations").elements()) {
      destination.allow_only({"location", "probability", "assignments"});
      Expr weight = edge.has_destination_rates ? std::move(rates[edge.destinations.size()])
                                               : probability_of(destination, context);
      edge.destinations.push_back(
          destination_of(instance, destination, written.at("location"), std::move(weight)));
    }
    if (edge.destinations.empty()) {
      throw InputError(written.span, "an edge needs a destination");
    }
    if (!model_.is_discrete() && !edge.has_destination_rates) {
      require_constants_sum_to_one(edge);
    }
    return edge;
  }

  Expr probability_of(const Node& destination, const Context& context) {
    const Node* probability = destination.find("probability");
    return probability == nullptr ? real_literal(1, destination.span)
                                  : scope_.number(wrapped_expression_of(*probability), context);
  }

  Destination destination_of(const Instance& instance, const Node& written, const Node& source,
                             Expr weight) {
    Destination made{std::move(weight)};
    for (const Node& assignment : written.list("assignments")) {
      made.updates.push_back({&assignment, instance.names});
    }
    made.effect = effect_of(made.updates, scope_);
    const Node& target = written.at("location");
    const Word position = position_among(instance.locations, target, "location");
    if (instance.location && target.text != source.text) {
      made.moves.push_back({instance.location->as<expr::Read>()->variable,
                            int_literal(position, target.span), target.span});
    }
    return made;
  }

  void add_command(std::size_t module, Edge edge, const std::string& action) {
    Command command{action, std::move(edge.guard), {}, edge.span};
    command.rate = std::move(edge.rate);
    for (Destination& destination : edge.destinations) {
      Effect& effect = destination.effect;
      Branch branch{std::move(destination.weight), effect.assignments};
      std::ranges::move(destination.moves, std::back_inserter(branch.assignments));
      branch.requirements = effect.requirements;
      if (!effect.transients.empty()) {
        branch.mark = fmt::format("branch {}", emissions_.size());
        emissions_.push_back({branch.mark, action, module, std::move(effect)});
      }
      command.branches.push_back(std::move(branch));
    }
    model_.chain().modules[module].commands.push_back(std::move(command));
  }

  const Node& root_;
  Scope& scope_;
  Model& model_;
  std::vector<std::string> actions_;
  std::vector<Instance> instances_;
  /// How many instances have a variable of each name.
  std::map<std::string, int> local_names_;
  int vectors_ = 0;
  std::vector<TransientBranch> emissions_;
};

}  // namespace

std::vector<TransientBranch> read_network(const Node& root, Scope& scope, Model& model) {
  return NetworkReader(root, scope, model).run();
}

}  // namespace sosie::jani
