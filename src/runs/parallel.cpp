// Threads take the next task from a shared counter, so that long tasks hold up no others. The
// calling thread works too.

#include "runs/parallel.hpp"

#include <atomic>
#include <future>
#include <vector>

namespace sosie {

void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t number = next++; number < count; number = next++) {
      task(number);
    }
  };
  // A future of `std::async` waits for its thread when it is destroyed.
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(count, static_cast<std::size_t>(threads))) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) {
    helper.get();
  }
}

}  // namespace sosie
