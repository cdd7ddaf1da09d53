#include "subjects/machine/transition_system.hpp"

#include <algorithm>
#include <iterator>
#include "formats/machines/read.hpp"
#include "subjects/machine/run/state_space.hpp"

namespace sosie::subjects {

lts::Graph system_of_machine(const std::string& path, const MachineOptions& options,
                             const lts::LabelMaker& label_for, const lts::Budget& budget,
                             std::vector<Diagnostic>& warnings) {
  Sources sources;
  machines::Alphabet alphabet;
  const machines::Machine machine =
      machines::read_machine(sources.load(path), alphabet, options.for_reading());
  const machines::StateSpace state_space(machine, alphabet,
                                         options.for_exploring(budget.interrupt));
  const lts::Graph& own = whole_graph(state_space, budget);
  std::ranges::copy(machine.warnings, std::back_inserter(warnings));
  std::ranges::copy(state_space.unreached(), std::back_inserter(warnings));
  std::vector<lts::Label> shared(alphabet.labels().size(), lts::internal);
  for (const lts::Label label : labels_in(own)) {
    shared[label] = label_for(alphabet.text(label));
  }
  lts::Graph graph;
  graph.reserve(own.size(), own.transitions().size());
  for (; graph.size() < own.size(); graph.close_state()) {
    for (const auto& [label, target] : own.from(graph.size())) {
      graph.add(shared[label], target);
    }
  }
  return graph;
}

}  // namespace sosie::subjects
