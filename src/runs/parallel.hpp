#pragma once

#include <cstddef>
#include <functional>

namespace sosie {

/// Calls `task` with each number below `count`, on at most `threads` threads. If tasks throw, so
/// does this, once all have ended.
void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

}  // namespace sosie
