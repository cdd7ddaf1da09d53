// Writes a side file for the user to fill in. Every value is left as a comment, so that one which
// the user forgets is reported as missing, and no default is taken in its place.

#include <fmt/core.h>

#include <algorithm>

#include "formats/energy/side_file.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using eastadl::Leaf;
using Leaves = std::vector<const Leaf*>;

constexpr std::string_view skeleton_head =
    R"(# What the EAXML file lacks. Take the `#` from a line, and put a value for its `?`.
format = {}
root = "{}"

[time]
# unit = "?"        # s, ms, us or ns: of all times here, and of the results
# file_unit = "?"   # of the times in the EAXML file
# bound = ?         # how long a run lasts
# hold = ?          # how long an input keeps a value

[tests]             # for `generate`, `mutate` and `test`
# samples = ?       # the time between two comparisons of the energy, or a list of times
# threshold = ?     # a greater difference fails a test: an energy, or as in "1%" of the last sample

[inputs]            # whole numbers; only those that a branch reads are needed
)";

std::string port_names(const Leaf& leaf, bool Port::* has_role) {
  std::vector<std::string> names;
  for (const Port& port : leaf.ports) {
    if (port.*has_role) {
      names.push_back(port.name);
    }
  }
  return names.empty() ? "none" : join(names, ", ");
}

std::string line_for(const Leaves& leaves, std::string_view key,
                     std::optional<eastadl::Stated<double>> Leaf::* member) {
  std::vector<std::string> values;
  for (const Leaf* leaf : leaves) {
    const auto& stated = leaf->*member;
    const std::string value = stated ? fmt::format("{}", stated->value) : "none";
    if (std::ranges::find(values, value) == values.end()) {
      values.push_back(value);
    }
  }
  if (values.size() > 1) {
    return fmt::format("# {} = ?   # the file has {}\n", key, join(values, " or "));
  }
  return values.front() == "none" ? fmt::format("# {} = ?\n", key)
                                  : fmt::format("# The file has the {} {}.\n", key, values.front());
}

std::string table_for(const Leaves& leaves) {
  const Leaf& first = *leaves.front();
  std::vector<std::string> names;
  std::ranges::transform(leaves, std::back_inserter(names),
                         [](const Leaf* leaf) { return leaf->name.text; });
  std::string text = fmt::format("\n[types.{}]\n# Components: {}\n# Inputs: {}\n# Outputs: {}\n",
                                 first.type, join(names, ", "), port_names(first, &Port::is_read),
                                 port_names(first, &Port::is_written));
  if (std::ranges::any_of(leaves, [](const Leaf* leaf) { return !leaf->trigger; })) {
    text += "# trigger = \"?\"   # time, with a period; or event\n";
  }
  const auto has_no_period = [](const Leaf* leaf) {
    return leaf->trigger && leaf->trigger->value == Trigger::event;
  };
  text += std::ranges::all_of(leaves, has_no_period) ? "# The file has it triggered by events.\n"
                                                     : line_for(leaves, "period", &Leaf::period);
  text += line_for(leaves, "execution", &Leaf::execution) + line_for(leaves, "power", &Leaf::power);
  std::vector<std::string> updates;
  for (const Port& port : first.ports) {
    if (port.is_written) {
      updates.push_back(port.name + " = \"?\"");
    }
  }
  const std::string set = updates.empty() ? "" : ", set = { " + join(updates, ", ") + " }";
  return text +
         fmt::format(
             "# branches = [\n#   {{ when = \"?\", cost = ?{0} }},\n#   {{ cost = ?{0} }},\n# ]\n",
             set);
}

}  // namespace

std::string skeleton_of(const eastadl::Structure& structure) {
  std::string text = fmt::format(skeleton_head, side_file_format, structure.root);
  for (const eastadl::Inlet& inlet : structure.inlets) {
    text += fmt::format("# {} = [?, ?]\n", inlet.name.text);
  }
  text += "\n# A table [components.NAME] takes the same keys as a type, for one component.\n";
  std::vector<Leaves> by_type;
  for (const Leaf& leaf : structure.leaves) {
    const auto group =
        std::ranges::find(by_type, leaf.type, [](const Leaves& one) { return one.front()->type; });
    (group == by_type.end() ? by_type.emplace_back() : *group).push_back(&leaf);
  }
  for (const Leaves& leaves : by_type) {
    text += table_for(leaves);
  }
  return text;
}

}  // namespace sosie::energy
