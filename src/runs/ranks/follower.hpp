#pragma once

#include <atomic>
#include <functional>

#include "runs/ranks/transport.hpp"

namespace sosie::ranks {

using Say = std::function<void(std::string reply)>;

/// Answers a request of the leader, and ends soon after `stop` is set. Several threads call it.
using Service =
    std::function<void(const std::string& request, const Say& say, const std::atomic<bool>& stop)>;

struct Offer {
  Service service;
  int threads = 1;
};

/// Works for the leader until the leader tells it to quit. Whatever is thrown goes to the leader.
void follow(Transport& transport,
            const std::function<Offer(const std::string& greeting)>& offer_for);

}  // namespace sosie::ranks
