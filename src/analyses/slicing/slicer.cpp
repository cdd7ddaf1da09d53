#include "analyses/slicing/slicer.hpp"

#include <variant>

#include "analyses/slicing/chain/demands.hpp"
#include "analyses/slicing/chain/slicer.hpp"
#include "analyses/slicing/ticks/slicer.hpp"
#include "analyses/slicing/timed/slicer.hpp"
#include "support/overloaded.hpp"

namespace sosie::slicing {

Slicer slicer_for(const Model& model) {
  return std::visit(Overloaded{
                        [](const SystemOfSystems&) {
                          return Slicer{slice_ticks, observed_in_ticks, prune_ticks};
                        },
                        [](const MarkovChain&) { return Slicer{slice_chain, observed_in_chain}; },
                        [](const Network&) { return Slicer{slice_network, observed_in_network}; },
                    },
                    model.dynamics);
}

}  // namespace sosie::slicing
