// The `Walker`'s top level. It walks the criterion, the environment, the events and the behaviours
// of each instance class, and then connects sends to receives. One walk of each is enough for any
// number of ticks, since values pass between behaviours only through hubs and mailboxes.

#include "analyses/slicing/ticks/expansion.hpp"
#include "analyses/slicing/ticks/walker.hpp"
#include "engine/interpret/tracer.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"

namespace sosie::slicing {

Analysis::Analysis(const Model& model, const Outline& outline, const SlicingCriterion& criterion,
                   const AnalysisOptions& options)
    : graph(outline), classes(model, criterion, options.assumes), memory(model, classes, graph) {
  if (expanded_size(model, criterion, classes) > limits::dependences / 4.0) {
    throw TooLarge{};
  }
  Walker(model, criterion, options, *this).walk_model();
}

Walker::Walker(const Model& model, const SlicingCriterion& criterion,
               const AnalysisOptions& options, Analysis& analysis)
    : model_(model),
      criterion_(criterion),
      options_(options),
      analysis_(analysis),
      graph_(analysis.graph),
      classes_(analysis.classes),
      memory_(analysis.memory),
      shapes_(memory_.shapes()),
      assumed_constants_(analysis.assumed_constants),
      network_(model, classes_, memory_, graph_),
      definitions_(memory_, graph_),
      instance_class_(engine::Tracer::nobody) {}

void Walker::walk_model() {
  observe();
  if (options_.only_observes) {
    return;
  }
  behaviour(Phase::start, {}, model_.sos().environment.init);
  behaviour(Phase::running, {}, model_.sos().environment.step);
  behaviour(Phase::running, {}, model_.sos().environment.after);
  for (const Event& event : model_.sos().events) {
    walk_event(event);
  }
  note_changed_attributes();
  for (InstanceClassId instance_class = 0; instance_class < classes_.all_classes().size();
       ++instance_class) {
    walk_class(instance_class);
  }
  network_.connect();
}

void Walker::observe() {
  for (const Property& goal : criterion_.goals) {
    graph_.need(Dependences::criterion, graph_.of_text(goal.span), Reason::asked);
  }
  for (const Expr* expression : criterion_.expressions()) {
    definitions_.behaviour(Phase::running, [&] { operand(*expression); });
  }
}

void Walker::behaviour(Phase phase, const Context& context, const Block& statements) {
  context_ = context;
  definitions_.behaviour(phase, [&] { body(statements); });
}

void Walker::walk_event(const Event& event) {
  context_ = {};
  const Node schedule = begin_statement(event.span);
  definitions_.behaviour(Phase::start, [&] {
    if (event.period) {
      operand(*event.period);
    }
    if (event.first) {
      operand(*event.first);
    }
  });
  behaviour(Phase::running, {.parent = schedule, .control = schedule}, event.body);
}

void Walker::note_changed_attributes() {
  for (const Event& event : model_.sos().events) {
    changed_attributes_.merge(effects_of(model_, event.body).writes);
  }
}

void Walker::walk_class(InstanceClassId instance_class) {
  instance_class_ = instance_class;
  const std::size_t group = classes_.all_classes()[instance_class].group;
  if (classes_.is_split(group)) {
    assumed_constants_.rely_on(assumed_constants_.of_definition(model_.sos().groups[group].name));
  }
  const Node acts = analysis_.acts.emplace_back(graph_.add());
  graph_.need(acts, graph_.of_text(model_.sos().groups[group].span), Reason::control);
  const Node has_turn = graph_.add();
  graph_.need(has_turn, acts);
  graph_.need(has_turn,
              memory_.hub(memory_.slot_of(memory_.presence(), instance_class), Phase::running));

  const System& system = model_.sos().systems[classes_.system_of(instance_class)];
  behaviour(Phase::start, {.parent = acts, .control = acts}, system.init);
  behaviour(Phase::running, {.parent = acts, .control = has_turn}, system.step);
}

}  // namespace sosie::slicing
