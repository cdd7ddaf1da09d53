#pragma once

#include "engine/chain_methods.hpp"

namespace sosie::engine {

/// Gives a worker that makes the runs of a chain by whichever method proves fastest. The arguments
/// must outlive it.
std::unique_ptr<Worker> start_chain_worker(ChainMethods& methods, const Request& request,
                                           const std::atomic<bool>& stop);

}  // namespace sosie::engine
