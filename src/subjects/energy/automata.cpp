// Translates an architecture into a network of priced timed automata for UPPAAL. Each component
// becomes an interface automaton, which starts and ends its runs, and a behaviour automaton, which
// computes. One more automaton changes the inputs, and a monitor integrates the power.
//
// Events that are due at the same time must happen in the order of the timetable. But a race
// between automata breaks ties at random, and UPPAAL's statistical engine has no priorities. So
// guards fix the order. They compare whole numbers of ticks, on which rounding has no effect.
//
// As they are written for people, the guards and the power look at every component after every
// step. The incremental form keeps both in variables, which change only when time may pass. It
// wakes the waiting components at the same steps, so ties are broken alike, and it adds the same
// numbers in the same order.

#include "subjects/energy/automata.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie::energy {
namespace {

using uppaal::drawing::DrawnEdge;
using uppaal::drawing::DrawnTemplate;

constexpr std::string_view common_declarations = R"(// The architecture {name}. Time is in {unit}.
const int32_t N = {count};
const double TICK = {tick};
const int32_t NEVER = 2147483647;
const double POWER[N] = {{{powers}}};

clock time, energy;
// In ticks: the last event, the next change of the inputs, and the end of each component's run.
int32_t now;
int32_t next_change = {first_change};
int32_t finish[N] = {{{nevers}}};
double cost[N]; // of the branch that each has last taken
broadcast chan start[N], stop[N];
urgent broadcast chan hurry;

// A component reads its ports only after all writes of the same moment.
bool is_settled() {{
  return next_change > now && forall (i : int[0, N - 1]) finish[i] > now;
}}

double power() {{
  double used = 0.0;
  for (i : int[0, N - 1]) {{
    if (finish[i] != NEVER) used = used + POWER[i];
  }}
  return used;
}}
)";

/// `earliest` is a tournament tree of the ends of the runs. `reading` counts the components that
/// are about to start. A write wakes all who wait, so `settled` is written only if it changes.
constexpr std::string_view incremental_declarations = R"(
int32_t {earliest}[2 * N] = { {nevers}, {nevers} };
bool {settled} = true;
int32_t {reading};
double {drawn};
void {set_finish}(int32_t id, int32_t due) {
  int32_t i = N + id;
  {earliest}[i] = due;
  while (i > 1) {
    i = i / 2;
    {earliest}[i] = {earliest}[2 * i] <? {earliest}[2 * i + 1];
  }
}
void {settle}() {
  if ({settled} != (next_change > now && {earliest}[1] > now)) {settled} = !{settled};
}
void {measure}() {
  if ({settled} && {reading} == 0) {drawn} = power();
})";

std::set<PortRef> targets_of(const Component& component) {
  std::set<PortRef> targets;
  for (const Port& port : component.ports) {
    targets.insert(port.targets.begin(), port.targets.end());
  }
  return targets;
}

class Translator {
 public:
  Translator(const Architecture& architecture, AutomataForm form)
      : architecture_(architecture),
        form_(form),
        naming_(architecture),
        tick_(tick_of(architecture)) {}

  std::string run() {
    std::vector<DrawnTemplate> drawn_templates = {
        {"Monitor",
         "",
         {{"Measure", {0, 0}, "energy' == " + incremental("{drawn}", "power()")}},
         {}}};
    if (!architecture_.inputs.empty()) {
      drawn_templates.push_back(input_template());
    }
    for (std::size_t number = 0; number < architecture_.components.size(); ++number) {
      drawn_templates.push_back(interface_template(number));
      drawn_templates.push_back(behaviour_template(architecture_, naming_, number));
    }
    std::vector<std::string> signals = naming_.inputs;
    signals.insert(signals.begin(), "energy");
    const std::string bound = decimal_of(architecture_.bound);
    return uppaal::drawing::file_of(
        declarations(), drawn_templates,
        {{fmt::format("E[<={}](max: energy)", bound), "The mean energy under random inputs."},
         {fmt::format("simulate [<={}; 1] {{{}}}", bound, join(signals, ", ")), "One run."}});
  }

 private:
  /// Gives the first text in the incremental form, with names that the architecture leaves free
  /// and that no goal will use by mistake.
  [[nodiscard]] std::string incremental(std::string_view text, std::string plain = "") const {
    if (form_ == AutomataForm::plain) {
      return plain;
    }
    std::string code(text);
    for (const std::string_view name :
         {"earliest", "settled", "reading", "drawn", "set_finish", "settle", "measure"}) {
      const std::string free_name = naming_.local(fmt::format("sosie_{}", name));
      code = replace_all(code, fmt::format("{{{}}}", name), free_name);
    }
    // Both forms have the same lines, so a fault's line can be looked up in the converted file.
    return replace_all(code, "\n", " ");
  }

  [[nodiscard]] std::string declarations() const {
    std::vector<std::string> powers;
    std::ranges::transform(
        architecture_.components, std::back_inserter(powers),
        [](const Component& component) { return double_literal(component.power); });
    const std::string nevers = join(std::vector<std::string>(powers.size(), "NEVER"), ", ");
    std::string text =
        fmt::format(fmt::runtime(common_declarations), fmt::arg("name", architecture_.name),
                    fmt::arg("unit", architecture_.time_unit), fmt::arg("count", powers.size()),
                    fmt::arg("tick", double_literal(static_cast<double>(tick_) / one_unit)),
                    fmt::arg("powers", join(powers, ", ")),
                    fmt::arg("first_change", architecture_.inputs.empty() ? "NEVER" : "0"),
                    fmt::arg("nevers", nevers));
    text += replace_all(incremental(incremental_declarations), "{nevers}", nevers);
    text += "\n// The inputs, and the buffers of the ports.\n";
    for (std::size_t at = 0; at < naming_.inputs.size(); ++at) {
      text += fmt::format("int32_t {} = {};\n", naming_.inputs[at], architecture_.inputs[at].low);
    }
    for (const auto& [port, name] : naming_.buffers) {
      const auto flag = naming_.flags.find(port);
      text += fmt::format("int32_t {};{}\n", name,
                          flag == naming_.flags.end() ? "" : " bool " + flag->second + ";");
    }
    return text;
  }

  [[nodiscard]] DrawnTemplate input_template() const {
    std::string body;
    for (std::size_t at = 0; at < architecture_.inputs.size(); ++at) {
      const Input& input = architecture_.inputs[at];
      const std::string& name = naming_.inputs[at];
      body += input.low == input.high ? fmt::format("  {} = {};\n", name, input.low)
                                      : fmt::format("  {} = {} + fint(random({}.0));\n", name,
                                                    input.low, input.high - input.low + 1);
      body += naming_.delivery(name, input.targets);
    }
    return {"Inputs",
            "void change() {\n" + body + "}\n",
            {{"Hold", {0, 0}, "time <= next_change * TICK"}},
            {{"Hold",
              "Hold",
              {-34, -170},
              "time >= next_change * TICK",
              "",
              fmt::format("now = next_change,\nnext_change += {}{},\nchange()",
                          architecture_.hold / tick_, incremental(", {settle}(), {measure}()")),
              {{0, -85}, {102, -85}}}}};
  }

  /// The guard that orders simultaneous writes to one port: the inputs go first, and then the
  /// components in their order.
  std::string write_order_guard(std::size_t number) {
    const std::set<PortRef> own = targets_of(architecture_.components[number]);
    const auto is_shared = [&](const PortRef& port) { return own.contains(port); };
    std::string guard;
    if (std::ranges::any_of(architecture_.inputs, [&](const Input& input) {
          return std::ranges::any_of(input.targets, is_shared);
        })) {
      guard += "\n&& next_change != finish[id]";
    }
    std::set<std::size_t> earlier_writers;
    for (const PortRef& port : own) {
      earlier_writers.insert(writers_[port].begin(), writers_[port].end());
      writers_[port].push_back(number);
    }
    for (const std::size_t writer : earlier_writers) {
      guard += fmt::format("\n&& finish[{}] != finish[id]", writer);
    }
    return guard;
  }

  DrawnTemplate interface_template(std::size_t number) {
    constexpr int width = 476;
    constexpr int height = 272;
    const Component& component = architecture_.components[number];
    DrawnTemplate drawn_template{
        naming_.interfaces[number],
        fmt::format("// Of the type {}.\nconst int32_t id = {};\nclock used; // its own energy\n",
                    component.type, number),
        {{"Idle", {0, 0}, "used' == 0"},
         {"Read", {width, 0}, "used' == 0", "urgent"},
         {"Exec", {width, height}, "used' == POWER[id]\n&& time <= finish[id] * TICK"},
         {"Write", {0, height}, "used' == 0", "committed"}},
        {}};
    DrawnEdge release{"Idle", "Read", {102, -68}};
    DrawnEdge start{
        "Read", "Exec", {width + 17, 85}, incremental("{settled}", "is_settled()"), "start[id]!"};
    start.update = fmt::format("finish[id] = now + {}", component.execution / tick_) +
                   incremental(", {set_finish}(id, finish[id]), {reading}--, {measure}()");
    if (component.trigger == Trigger::time) {
      drawn_template.declarations +=
          fmt::format("int32_t due = {}; // in ticks\n", component.period / tick_);
      drawn_template.places.front().invariant += "\n&& time <= due * TICK";
      release.guard = "time >= due * TICK";
      release.update = fmt::format("now = due, due += {}", component.period / tick_) +
                       incremental(", {reading}++, {settle}()");
    } else {
      std::vector<std::string> flags;
      for (const std::size_t port : component.triggering_ports) {
        flags.push_back(naming_.flags.at({number, port}));
        // The incremental form saves the line that the update of its release takes.
        const std::string gap = flags.size() == 1 ? incremental(" ", "\n") : "\n";
        start.update += fmt::format(",{}{} = false", gap, flags.back());
      }
      release.caption.y = -17 * (2 + static_cast<int>(flags.size()));
      release.guard = join(flags, "\n&& ");
      release.synchronisation = "hurry!";
      release.update = incremental("{reading}++");
    }
    if (component.is_removed) {
      drawn_template.places.front().invariant = "used' == 0";
      release.guard = "false";
    }
    drawn_template.arrows = {
        release,
        start,
        {"Exec",
         "Write",
         {153, height + 17},
         "time >= finish[id] * TICK" + write_order_guard(number),
         "stop[id]!",
         "now = finish[id]"},
        {"Write",
         "Idle",
         {17, 119},
         "",
         "",
         "finish[id] = NEVER,\nused = used + cost[id],\nenergy = energy + cost[id]" +
             incremental(", {set_finish}(id, NEVER), {settle}(), {measure}()")}};
    return drawn_template;
  }

  const Architecture& architecture_;
  AutomataForm form_;
  Naming naming_;
  Time tick_;
  /// For each port, the components that write it, among those translated so far.
  std::map<PortRef, std::vector<std::size_t>> writers_;
};

}  // namespace

std::string automata_of(const Architecture& architecture, AutomataForm form) {
  return Translator(architecture, form).run();
}

}  // namespace sosie::energy
