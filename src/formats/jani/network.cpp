// Each use of an automaton becomes a module, with its location as a variable. Each synchronisation
// vector becomes an action of its own, and gets a copy of the edges that take part in it.

#include "formats/jani/network.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/jani/assignments.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

using json::Node;

/// One use of an automaton.
struct Instance {
  const Node* automaton = nullptr;
  std::string name;
  Names* names = nullptr;
  std::vector<std::string> locations = {};
  std::optional<Expr> location = {};  ///< if it has several
  /// Those that are not silent.
  std::multimap<std::string, const Node*> edges = {};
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

/// Automata that move together read the state as it was, so none can see what another writes.
void require_independent(const Effect& first, const Effect& second, const Span& span) {
  for (const auto& [variable, level] : first.first_writes) {
    const std::string& name = variable->declaration->at("name").text;
    if (second.last_reads.contains(variable) && second.last_reads.at(variable) > level) {
      throw InputError(
          span,
          fmt::format("passing a value between automata, as here through `{}`, is not supported",
                      name));
    }
  }
  for (const Assignment& assignment : first.assignments) {
    if (std::ranges::find(second.assignments, assignment.variable, &Assignment::variable) !=
        second.assignments.end()) {
      throw InputError(
          assignment.span,
          "another automaton that moves together with this one may assign the same variable");
    }
  }
}

class NetworkReader {
 public:
  NetworkReader(const Node& root, Scope& scope, Model& model)
      : root_(root), scope_(scope), model_(model), actions_(names_in(root.list("actions"))) {}

  std::vector<Emission> run() {
    const Node& system = root_.at("system");
    system.allow_only({"elements", "syncs"});
    std::ranges::for_each(root_.list("constants"),
                          [&](const Node& constant) { scope_.declare_constant(constant); });
    std::ranges::for_each(root_.list("functions"), [&](const Node& function) {
      scope_.declare_function(function, scope_.globals());
    });
    for (const Node& variable : root_.list("variables")) {
      scope_.declare_variable(variable, scope_.globals(), variable.at("name").string());
    }
    instantiate(system.at("elements"));
    std::ranges::for_each(instances_, [&](Instance& instance) { declare(instance); });
    require_initial(root_, scope_.globals());
    // An automaton on its own needs no vectors to take its labelled edges.
    const bool is_free = instances_.size() == 1 && system.find("syncs") == nullptr;
    for (std::size_t module = 0; module < instances_.size(); ++module) {
      require_initial(*instances_[module].automaton, *instances_[module].names);
      sort_edges(module, is_free);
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
      if (!element.list("input-enable").empty()) {
        throw InputError(element.at("input-enable").span, "`input-enable` is not supported");
      }
      const auto position =
          static_cast<std::size_t>(position_among(names, element.at("automaton"), "automaton"));
      const int use = ++uses[names[position]];
      instances_.push_back({&automata[position],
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
    Module& module = model_.modules.emplace_back(Module{instance.name, automaton.at("name").span});
    const VariableId first = model_.variables.size();
    std::ranges::for_each(automaton.list("functions"), [&](const Node& function) {
      scope_.declare_function(function, *instance.names);
    });
    for (const Node& variable : automaton.list("variables")) {
      const std::string& name = variable.at("name").text;
      const bool is_unique = local_names_[name] == 1 && scope_.globals().find(name) == nullptr;
      scope_.declare_variable(variable, *instance.names,
                              is_unique ? name : instance.name + "_" + name);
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
      instance.location = scope_.add_counter(instance.name + "_location", initial.span,
                                             std::ssize(instance.locations), start);
    }
    for (VariableId id = first; id < model_.variables.size(); ++id) {
      module.variables.push_back(id);
    }
    std::ranges::for_each(automaton.at("locations").children,
                          [&](const Node& location) { note_values(instance, location); });
  }

  static void note_values(const Instance& instance, const Node& location) {
    location.allow_only({"name", "transient-values"});
    for (const Node& given : location.list("transient-values")) {
      given.allow_only({"ref", "value"});
      const Node& name = given.at("ref");
      Names::Entry* entry = instance.names->find(name.string());
      if (entry == nullptr || entry->kind != Names::Entry::Kind::transient) {
        throw InputError(name.span, fmt::format("`{}` is not a transient variable", name.text));
      }
      entry->location_values.push_back(
          {is_at(instance, location.at("name")), expression_of(given.at("value")), instance.names});
    }
  }

  void require_initial(const Node& owner, const Names& names) {
    const Node* restriction = owner.find("restrict-initial");
    std::vector<Word> state(model_.variables.size());
    std::ranges::transform(model_.variables, state.begin(), &Variable::initial);
    if (restriction != nullptr &&
        evaluate(scope_.condition(wrapped_expression_of(*restriction), {&names}), model_.arithmetic,
                 state) == 0) {
      throw InputError(restriction->span,
                       "the initial values do not meet this, so the model has no initial state");
    }
  }

  void sort_edges(std::size_t module, bool is_free) {
    Instance& instance = instances_[module];
    for (const Node& edge : instance.automaton->at("edges").elements()) {
      edge.allow_only({"location", "action", "rate", "guard", "destinations"});
      const Node* action = edge.find("action");
      if (action != nullptr) {
        position_among(actions_, *action, "action");
      }
      if (action == nullptr || is_free) {
        add_command(module, edge, "");
      } else {
        instance.edges.emplace(action->text, &edge);
      }
    }
  }

  void synchronise(const Node& vector) {
    vector.allow_only({"synchronise", "result"});
    const std::vector<Node>& labels = vector.at("synchronise").elements();
    if (labels.size() != instances_.size()) {
      throw InputError(vector.span, fmt::format("a vector needs one entry for each of the {}",
                                                counted(std::ssize(instances_), "element")));
    }
    std::vector<std::size_t> parties;
    for (std::size_t module = 0; module < labels.size(); ++module) {
      if (labels[module].is(Node::Kind::null)) {
        continue;
      }
      position_among(actions_, labels[module], "action");
      if (!instances_[module].edges.contains(labels[module].text)) {
        return;  // it blocks the others for ever
      }
      parties.push_back(module);
    }
    const std::string action = fmt::format("vector {}", ++vectors_);
    std::vector<Effect> earlier;
    for (const std::size_t module : parties) {
      std::vector<Effect> own;
      const auto [first, last] = instances_[module].edges.equal_range(labels[module].text);
      for (const auto& edge : std::ranges::subrange(first, last)) {
        std::ranges::move(add_command(module, *edge.second, action), std::back_inserter(own));
      }
      for (const Effect& effect : own) {
        for (const Effect& other : earlier) {
          require_independent(effect, other, vector.span);
          require_independent(other, effect, vector.span);
        }
      }
      std::ranges::move(own, std::back_inserter(earlier));
    }
  }

  /// A destination's probability, or in continuous time its share of the edge's rate.
  std::vector<Expr> weights_of(const Node& edge, const Context& context) {
    std::vector<Expr> weights;
    for (const Node& destination : edge.at("destinations").elements()) {
      const Node* probability = destination.find("probability");
      weights.push_back(probability == nullptr
                            ? real_literal(1, destination.span)
                            : scope_.number(wrapped_expression_of(*probability), context));
    }
    if (weights.empty() || model_.is_discrete() == (edge.find("rate") != nullptr)) {
      throw InputError(edge.span, weights.empty()
                                      ? "an edge needs a destination"
                                      : "an edge has a `rate` in a ctmc, and only there");
    }
    if (!model_.is_discrete()) {
      share_rate(scope_.number(wrapped_expression_of(edge.at("rate")), context), weights,
                 edge.span);
    }
    return weights;
  }

  /// Converters write a probability as a rate over the sum of the rates, which may be 0 / 0.
  static void share_rate(const Expr& rate, std::vector<Expr>& weights, const Span& span) {
    constexpr double tolerance = 1e-5;
    Expr sum = real_literal(0, span);
    for (const Expr& weight : weights) {
      sum = combined("+", std::move(sum), weight);
    }
    const double total = as_real(known_value(sum).value_or(to_word(1)));
    if (std::abs(total - 1) > tolerance) {
      throw InputError(span, fmt::format("the probabilities of this edge sum to {}, not 1", total));
    }
    for (Expr& weight : weights) {
      weight = weights.size() == 1 && known_value(weight)
                   ? rate
                   : choice_of(combined(">", rate, real_literal(0, span)),
                               combined("*", rate, std::move(weight)), rate);
    }
  }

  std::vector<Effect> add_command(std::size_t module, const Node& edge, const std::string& action) {
    const Instance& instance = instances_[module];
    const Context context{instance.names};
    Command command{action, is_at(instance, edge.at("location")), {}, edge.span};
    if (const Node* guard = edge.find("guard")) {
      Expr own = scope_.condition(wrapped_expression_of(*guard), context);
      command.guard = instance.location ? combined("and", std::move(command.guard), std::move(own))
                                        : std::move(own);
    }
    std::vector<Effect> effects;
    for (Expr& weight : weights_of(edge, context)) {
      const Node& destination = edge.at("destinations").children[effects.size()];
      destination.allow_only({"location", "probability", "assignments"});
      const Effect& effect =
          effects.emplace_back(effect_of(destination.list("assignments"), scope_, *instance.names));
      Branch& branch = command.branches.emplace_back(Branch{std::move(weight), effect.assignments});
      const Node& target = destination.at("location");
      const Word position = position_among(instance.locations, target, "location");
      if (target.text != edge.at("location").text) {
        branch.assignments.push_back({instance.location->as<expr::Read>()->variable,
                                      int_literal(position, target.span), target.span});
      }
      if (!effect.transients.empty()) {
        branch.mark = fmt::format("branch {}", emissions_.size());
        emissions_.push_back({branch.mark, action, module, effect.transients});
      }
    }
    model_.modules[module].commands.push_back(std::move(command));
    return effects;
  }

  const Node& root_;
  Scope& scope_;
  Model& model_;
  std::vector<std::string> actions_;
  std::vector<Instance> instances_;
  /// How many instances have a variable of each name.
  std::map<std::string, int> local_names_;
  int vectors_ = 0;
  std::vector<Emission> emissions_;
};

}  // namespace

std::vector<Emission> read_network(const Node& root, Scope& scope, Model& model) {
  return NetworkReader(root, scope, model).run();
}

}  // namespace sosie::jani
