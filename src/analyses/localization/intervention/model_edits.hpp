#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/model.hpp"

/// Changes that need a simulator of their own. Each is a line of text, so that the list of them can
/// name that simulator to other ranks.
namespace sosie::localization {

std::string edit_of_constant(const std::string& name, const std::string& value);
/// Leaves out a statement of an event.
std::string edit_to_drop(const Stmt& statement);
/// Adds a link like those of `rule` between two constituents.
std::string edit_to_link(const std::string& from, const std::string& to, const LinkRule& rule);

std::string simulator_name_of(std::vector<std::string> edits);

struct ModelEdits {
  explicit ModelEdits(const std::string& simulator_name);

  /// Applies all but the constants, which the reader needs.
  void apply_to(Model& model) const;

  struct Link {
    std::string from;
    std::string to;
    LinkRule rule;
  };

  std::map<std::string, std::string> constants;
  std::vector<std::uint32_t> dropped;  ///< where the statements begin, in ascending order
  std::vector<Link> links;
};

}  // namespace sosie::localization
