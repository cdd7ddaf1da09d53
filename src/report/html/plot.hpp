#pragma once

#include "analyses/mutation/mutation_subject.hpp"

namespace sosie::report::html {

/// The second signal over the first, under these names, and below them their difference.
std::string drawing_of(const mutation::Plot& plot, const std::string& first,
                       const std::string& second);

}  // namespace sosie::report::html
