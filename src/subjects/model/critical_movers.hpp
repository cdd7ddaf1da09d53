#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace sosie::subjects {

/// The modules or processes that have made a transition.
struct Movers {
  std::vector<std::string> names = {};
  std::optional<int> line = {};  ///< of a command or edge, if no other could have made it
};

/// The states have a word for each variable.
Movers movers_of_chain(const Model& model, std::span<const Word> before,
                       std::span<const Word> after);

/// `locations` has for each process the one before and the one after.
Movers movers_of_network(const Model& model, const std::set<VariableId>& changed,
                         std::span<const std::pair<Word, Word>> locations);

}  // namespace sosie::subjects
