// Gives each elementary function its trigger, period, execution time and power. In EAXML these are
// elements of their own, which refer to a function type or to a prototype. Of those that apply to a
// function, the most specific counts. If two are equally specific and differ, the value is left
// open for the side file.
//
// An element that may concern the system but that Sosie cannot honour is listed as unread, so that
// it is never dropped in silence.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "formats/eastadl/instances.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::eastadl {
namespace {

/// What an annotation refers to: a type, or a prototype after some of the prototypes that contain
/// it.
using Target = std::vector<const Element*>;

struct Annotation {
  const Element* element = nullptr;
  Target target;
  /// The key of the side file that says the same.
  std::string key;
  /// Why it cannot be taken; empty if it can.
  std::string obstacle = {};
  /// The target of the event at which an execution time ends; empty if it names none.
  Target stop = {};
};

/// Whether one of its references leads nowhere, so that it may mean any leaf.
bool is_unresolved(const Target& target) {
  return target.empty() || std::ranges::count(target, nullptr) > 0;
}

/// How specifically the target refers to the instance: 0 if not at all, 1 by its type, and more by
/// a path of prototypes.
std::size_t specificity_of(const Target& target, const Instance& instance) {
  if (target.size() == 1 && target.front() == instance.type) {
    return 1;
  }
  const Target& path = instance.prototypes;
  const auto is_on_path = [&](const Element* one) { return std::ranges::count(path, one) > 0; };
  const bool fits = !target.empty() && !path.empty() && target.back() == path.back() &&
                    std::ranges::all_of(target, is_on_path);
  return fits ? 1 + target.size() : 0;
}

/// Collects the texts in the element at any depth, except those of references.
void add_texts(const Element& element, std::vector<std::string>& texts) {
  if (!element.texts.empty() && !tag_of(element).ends_with("REF")) {
    texts.push_back(text_of(element));
  }
  for (const Element& child : element.children) {
    add_texts(child, texts);
  }
}

/// The number in the element. Empty if it has no text, and NaN if its text is not one number.
std::optional<double> number_in(const Element* element) {
  std::vector<std::string> texts;
  if (element != nullptr) {
    add_texts(*element, texts);
  }
  if (texts.empty()) {
    return std::nullopt;
  }
  return texts.size() == 1 ? parse_real(texts.front()).value_or(NAN) : NAN;
}

/// Whether the element has a text other than the number 0.
bool is_nonzero(const Element* element) {
  return number_in(element).value_or(0) != 0;
}

/// Whether the constraint has any value. Editors leave empty constraints behind.
bool has_amount(const Element& constraint) {
  const auto is_filled = [&](const char* tag) {
    return number_in(child_of(constraint, tag)).has_value();
  };
  return parse_real(text_in(constraint, "NAME")) ||
         std::ranges::any_of(std::array{"PERIOD", "LOWER", "UPPER", "VALUE", "TRIGGER-POLICY"},
                             is_filled);
}

bool has_content(const Element& element) {
  return !element.texts.empty() || std::ranges::any_of(element.children, has_content);
}

/// Whether a child of a trigger or a constraint is read, or cannot change the energy.
bool is_honoured(const Element& parent, const Element& child) {
  using Tags = std::set<std::string_view>;
  static const Tags common = {"SHORT-NAME",     "NAME",      "CATEGORY",
                              "UUID",           "TEXT",      "DESC",
                              "OWNED-COMMENTS", "TYPE-TREF", "EA-PACKAGE-ELEMENT-REF",
                              "MODE-REF",       "MODE-REFS"};
  static const std::map<std::string_view, Tags> own = {
      {"FUNCTION-TRIGGER",
       {"TRIGGER-POLICY", "FUNCTION-REF", "FUNCTION-PROTOTYPE-REF", "PORT-REFS"}},
      {"PERIODIC-CONSTRAINT", {"PERIOD", "EVENT-REF"}},
      {"EXECUTION-TIME-CONSTRAINT", {"LOWER", "UPPER", "START-REF", "STOP-REF"}},
      {"GENERIC-CONSTRAINT", {"KIND", "TARGET-REFS", "VALUE"}}};
  const std::string_view tag = tag_of(child);
  if (tag == "JITTER") {
    return !is_nonzero(&child);
  }
  // Events that are a period apart keep any least distance up to that.
  if (tag == "MINIMUM") {
    const std::optional<double> period = number_in(child_of(parent, "PERIOD"));
    return number_in(&child).value_or(0) <=
           (period ? period : parse_real(text_in(parent, "NAME"))).value_or(0);
  }
  return common.contains(tag) || own.at(tag_of(parent)).contains(tag);
}

/// Why one of its children cannot be taken; empty if all can.
std::string obstacle_within(const Element& element) {
  for (const Element& child : element.children) {
    const std::string_view tag = tag_of(child);
    if (!has_content(child)) {
      continue;
    }
    if (!is_honoured(element, child)) {
      return tag == "MINIMUM" ? "its MINIMUM is not a number up to its period"
                              : fmt::format("its {} is not implemented", tag);
    }
    if (&child != child_of(element, tag)) {
      return fmt::format("it has more than one {}", tag);
    }
  }
  return "";
}

/// The leaves of the instances that a target means, or all leaves if it is unresolved.
std::vector<std::size_t> leaves_under(const Target& target,
                                      const std::vector<Instance>& instances) {
  std::vector<std::size_t> leaves;
  // Each instance comes just before all that lies in it.
  std::optional<std::size_t> depth;
  for (const Instance& instance : instances) {
    if (!depth || instance.prototypes.size() <= *depth) {
      const bool is_meant = is_unresolved(target) || specificity_of(target, instance) > 0;
      depth = is_meant ? std::optional(instance.prototypes.size()) : std::nullopt;
    }
    if (depth && instance.leaf) {
      leaves.push_back(*instance.leaf);
    }
  }
  return leaves;
}

class Annotator {
 public:
  explicit Annotator(Index& index) : index_(index) {
    for (const Element* trigger : index.all("FUNCTION-TRIGGER")) {
      const Element* prototype = child_of(*trigger, "FUNCTION-PROTOTYPE-REF");
      const bool names_prototype = prototype != nullptr && !prototype->texts.empty();
      triggers_.push_back(
          {trigger,
           {index.follow(names_prototype ? prototype : child_of(*trigger, "FUNCTION-REF"))},
           "trigger"});
    }
    for (const Element* constraint : index.all("PERIODIC-CONSTRAINT")) {
      add_timing(*constraint, "EVENT-REF", "period", periods_);
    }
    for (const Element* constraint : index.all("EXECUTION-TIME-CONSTRAINT")) {
      add_timing(*constraint, "START-REF", "execution", executions_);
    }
    for (const Element* constraint : index.all("GENERIC-CONSTRAINT")) {
      for (const Element* reference : items_of(*constraint, "TARGET-REFS")) {
        if (text_in(*constraint, "KIND") == "POWERCONSUMPTION") {
          powers_.push_back({constraint, {index.follow(reference)}, "power"});
        }
      }
    }
    add_unimplemented();
    add_unhonoured_children();
  }

  void annotate(const Instance& instance, Leaf& leaf) {
    leaf.period = stated<double>(periods_, instance, [&](const Element& constraint) {
      return amount_in(constraint, number_in(child_of(constraint, "PERIOD")));
    });
    leaf.execution = stated<double>(
        executions_, instance, [&](const Element& constraint) { return execution_in(constraint); });
    leaf.power = stated<double>(powers_, instance, [&](const Element& constraint) {
      return amount_in(constraint, number_in(child_of(constraint, "VALUE")));
    });
    const auto triggering = stated<Triggering>(
        triggers_, instance, [&](const Element& one) { return triggering_in(one, instance); });
    if (triggering) {
      leaf.trigger = {triggering->value.first, triggering->span};
      leaf.triggering_ports = triggering->value.second;
    } else {
      leaf.has_unread_trigger = std::ranges::any_of(triggers_, [&](const Annotation& trigger) {
        return specificity_of(trigger.target, instance) > 0;
      });
    }
  }

  void add_unread(const std::vector<Instance>& instances, std::vector<Unread>& unread) const {
    for (const auto* annotations : {&triggers_, &periods_, &executions_, &powers_, &others_}) {
      for (const Annotation& annotation : *annotations) {
        const std::string obstacle = obstacle_to(annotation, instances);
        Unread one = unread_element(*annotation.element, "this cannot be taken: " + obstacle);
        one.key = annotation.key;
        one.leaves = obstacle.empty() ? one.leaves : leaves_under(annotation.target, instances);
        if (!one.leaves.empty()) {
          unread.push_back(std::move(one));
        }
      }
    }
  }

 private:
  using Triggering = std::pair<Trigger, std::vector<std::size_t>>;

  static std::string obstacle_to(const Annotation& annotation,
                                 const std::vector<Instance>& instances) {
    if (!annotation.obstacle.empty()) {
      return annotation.obstacle;
    }
    if (!has_amount(*annotation.element)) {
      return "";
    }
    if (is_unresolved(annotation.target)) {
      return "the file lacks what it refers to, so it may mean any component";
    }
    if (!annotation.stop.empty() &&
        !std::ranges::includes(leaves_under(annotation.stop, instances),
                               leaves_under(annotation.target, instances))) {
      return "its STOP-REF means another function than its START-REF";
    }
    const auto container = std::ranges::find_if(instances, [&](const Instance& instance) {
      return !instance.leaf && specificity_of(annotation.target, instance) > 0;
    });
    return container == instances.end()
               ? ""
               : fmt::format("`{}` has parts, and only those run", name_of(*container->type));
  }

  void add_timing(const Element& constraint, const char* reference, const char* key,
                  std::vector<Annotation>& annotations) {
    const Element* event = index_.follow(child_of(constraint, reference));
    const Target target = target_of_event(child_of(constraint, reference));
    if (event != nullptr && tag_of(*event) != "EVENT-FUNCTION") {
      others_.push_back({&constraint, target, key,
                         fmt::format("a constraint on an {} is not implemented", tag_of(*event))});
    } else {
      annotations.push_back(
          {&constraint, target, key, "", target_of_event(child_of(constraint, "STOP-REF"))});
    }
  }

  void add_unhonoured_children() {
    for (const auto* annotations : {&triggers_, &periods_, &executions_, &powers_}) {
      for (const Annotation& annotation : *annotations) {
        if (std::string obstacle = obstacle_within(*annotation.element); !obstacle.empty()) {
          // No key of the side file stands for the condition of a trigger.
          others_.push_back({annotation.element, annotation.target,
                             annotations == &triggers_ ? "" : annotation.key, std::move(obstacle)});
        }
      }
    }
  }

  /// Lists the unimplemented constraints that decide when functions run. Constraints on delays and
  /// the like are requirements, which do not change the energy.
  void add_unimplemented() {
    for (const auto& [tag, key] :
         {std::pair("SPORADIC-CONSTRAINT", "period"), std::pair("REPETITION-CONSTRAINT", "period"),
          std::pair("BURST-CONSTRAINT", "period"), std::pair("PATTERN-CONSTRAINT", "period"),
          std::pair("ARBITRARY-CONSTRAINT", "period"), std::pair("PRECEDENCE-CONSTRAINT", ""),
          std::pair("NON-CONCURRENCE-CONSTRAINT", "")}) {
      for (const Element* constraint : index_.all(tag)) {
        others_.push_back({constraint, target_of_event(child_of(*constraint, "EVENT-REF")), key,
                           fmt::format("{} is not implemented", tag)});
      }
    }
  }

  /// For an event at a port, the type that has the port. For any other event it is unresolved.
  Target owner_of_port(const Element& event) {
    const std::vector<const Element*> steps = items_of(event, "PORT-IREF");
    const auto port = std::ranges::find_if(
        steps, [](const Element* step) { return tag_of(*step).ends_with("PORT-REF"); });
    const Element* found = port == steps.end() ? nullptr : index_.follow(*port);
    return {found == nullptr ? nullptr : index_.owner_of(*found)};
  }

  Target target_of_event(const Element* reference) {
    const Element* event = index_.follow(reference);
    if (event == nullptr) {
      return {};
    }
    if (tag_of(*event) != "EVENT-FUNCTION") {
      return owner_of_port(*event);
    }
    Target contexts;
    const Element* prototype = nullptr;
    for (const Element* step : items_of(*event, "FUNCTION-IREF")) {
      if (tag_of(*step) == "FUNCTION-PROTOTYPE-TARGET-REF") {
        prototype = step;
      } else if (const Element* context = index_.follow(step);
                 context == nullptr ? !step->texts.empty()
                                    : !tag_of(*context).starts_with("FUNCTIONAL-")) {
        contexts.push_back(context);
      }
    }
    if (prototype == nullptr || prototype->texts.empty()) {
      return {index_.follow(child_of(*event, "FUNCTION-TYPE-REF"))};
    }
    contexts.push_back(index_.follow(prototype));
    return contexts;
  }

  /// The constraint's value, or else a number that stands as its name. People write it there when
  /// their editor has no field for the value.
  std::optional<double> amount_in(const Element& constraint, std::optional<double> proper) {
    const std::optional<double> named = parse_real(text_in(constraint, "NAME"));
    if (proper ? std::isnan(*proper) : !named) {
      index_.warn(place_of(constraint), "this constraint is passed over: it has no plain number");
      return std::nullopt;
    }
    if (proper && named && proper != named) {
      index_.warn(place_of(constraint),
                  fmt::format("its name says {}, but its value, {}, is taken", *named, *proper));
    }
    return proper ? proper : named;
  }

  std::optional<double> execution_in(const Element& constraint) {
    const std::optional<double> lower = number_in(child_of(constraint, "LOWER"));
    const std::optional<double> upper = number_in(child_of(constraint, "UPPER"));
    if (lower && !upper) {
      index_.warn(
          place_of(constraint),
          "this constraint is passed over: it has no upper bound, and a test needs one time");
      return std::nullopt;
    }
    if (lower && upper && !std::isnan(*upper) && lower != upper) {
      index_.warn(place_of(constraint),
                  fmt::format("this constraint is passed over: it allows from {} to {}, and a test "
                              "needs one time",
                              *lower, *upper));
      return std::nullopt;
    }
    return amount_in(constraint, upper);
  }

  std::optional<Triggering> triggering_in(const Element& trigger, const Instance& instance) {
    const std::string policy = text_in(trigger, "TRIGGER-POLICY");
    if (policy == "TIME") {
      return Triggering{Trigger::time, {}};
    }
    if (policy != "EVENT") {
      index_.warn(place_of(trigger),
                  "this trigger is passed over: its TRIGGER-POLICY is neither TIME nor EVENT");
      return std::nullopt;
    }
    Triggering triggering{Trigger::event, {}};
    const std::vector<const Element*> ports = flow_ports_of(*instance.type);
    for (const Element* reference : items_of(trigger, "PORT-REFS")) {
      const auto found = std::ranges::find(ports, index_.follow(reference));
      if (found == ports.end() || direction_of(**found) == "OUT") {
        index_.warn(place_of(*reference),
                    fmt::format("this is no input of `{}`, so its trigger is passed over",
                                name_of(*instance.type)));
        return std::nullopt;
      }
      triggering.second.push_back(static_cast<std::size_t>(found - ports.begin()));
    }
    return triggering;
  }

  template <typename Value, typename Read>
  std::optional<Stated<Value>> stated(const std::vector<Annotation>& annotations,
                                      const Instance& instance, const Read& read) {
    std::size_t most_specific = 1;
    for (const Annotation& annotation : annotations) {
      most_specific = std::max(most_specific, specificity_of(annotation.target, instance));
    }
    std::optional<Stated<Value>> found;
    for (const Annotation& annotation : annotations) {
      if (specificity_of(annotation.target, instance) != most_specific) {
        continue;
      }
      if (!text_in(*annotation.element, "MODE-REF").empty() ||
          !items_of(*annotation.element, "MODE-REFS").empty()) {
        index_.warn(place_of(*annotation.element),
                    "this is passed over: it holds only in some modes");
        return std::nullopt;
      }
      const std::optional<Value> value = read(*annotation.element);
      if (!value) {
        return std::nullopt;
      }
      if (found && found->value != *value) {
        index_.warn(place_of(*annotation.element),
                    fmt::format("this contradicts line {}, so neither is taken",
                                position_of(found->span).line));
        return std::nullopt;
      }
      found = {*value, place_of(*annotation.element)};
    }
    return found;
  }

  Index& index_;
  std::vector<Annotation> triggers_;
  std::vector<Annotation> periods_;
  std::vector<Annotation> executions_;
  std::vector<Annotation> powers_;
  std::vector<Annotation> others_;  ///< those that cannot be taken
};

void add_default_values(const Element& type, std::vector<Unread>& unread) {
  for (const Element* port : flow_ports_of(type)) {
    const Element* value = child_of(*port, "DEFAULT-VALUE");
    const bool is_truth = value != nullptr && child_of(*value, "EA-BOOLEAN-VALUE") != nullptr;
    if (is_truth ? text_in(value->children.front(), "VALUE") == "true" : is_nonzero(value)) {
      unread.push_back(
          unread_element(*port, "this port has a DEFAULT-VALUE, and a port starts at 0"));
    }
  }
}

}  // namespace

void add_annotations(Index& index, const std::vector<Instance>& instances, Structure& structure) {
  Annotator annotator(index);
  for (const Instance& instance : instances) {
    if (instance.leaf) {
      annotator.annotate(instance, structure.leaves[*instance.leaf]);
      add_default_values(*instance.type, structure.unread);
    }
  }
  annotator.add_unread(instances, structure.unread);
}

}  // namespace sosie::eastadl
