#pragma once

#include <set>

#include "formats/machines/notations.hpp"
#include "formats/machines/xmi.hpp"

namespace sosie::machines {

/// The attributes, guards, behaviours and triggers of a UML machine. Its functions throw
/// `InputError`.
class UmlContent {
 public:
  UmlContent(Xmi& xmi, const Reading& reading);

  /// Declares the attributes of the machine and of the class that owns it, unless they are declared
  /// already.
  void declare_attributes(const xml::Element& state_machine);
  /// `feature` is `entry`, `doActivity`, `exit` or `effect`.
  Actions behaviour(const xml::Element& owner, std::string_view feature);
  void read_guard(const xml::Element& element, Transition& transition);
  /// For a time trigger, this also makes the source state start and cancel a timer.
  void read_triggers(const xml::Element& element, Transition& transition,
                     const std::string& context);
  Label deferred_event(const xml::Element& trigger);
  /// Makes inputs of the signals that the machine does not send to itself. Call it once all
  /// triggers are read.
  void find_inputs();

  /// Returns the edit that makes the guard of this transition false.
  [[nodiscard]] MachineSites::Rewrite false_guard_of(const xml::Element& element,
                                                     const std::string& context);

 private:
  void declare_attribute(const xml::Element& attribute);
  TypeRef type_of_attribute(const xml::Element& attribute);
  TypeRef enumeration(const xml::Element& type);
  Expr value_of_specification(const xml::Element& specification, const char* what);
  Actions calls_in_any_language(const Span& body, const std::string& language, bool is_of_state);
  void note_parameters(const xml::Element& signal);
  void require_own_name(const xml::Element& signal);
  std::string signal_of(const xml::Element& event);
  Milliseconds delay_of(const xml::Element& event);
  /// Returns the event of the state's timer for this delay. Transitions with the same delay share a
  /// timer, so that their guards decide among them.
  Label timer_in(VertexId state, Milliseconds delay, const Span& place);
  void require_one_port(const xml::Element& trigger, const std::string& signal);
  void require_unrelated(const xml::Element& signal);

  Xmi& xmi_;
  Machine& machine_;
  Alphabet& alphabet_;
  CodeReader& code_;
  std::set<const xml::Element*> declared_;
  std::set<std::string> attribute_names_;
  std::map<const xml::Element*, TypeRef> enums_;
  /// The signals and operations that triggers refer to.
  std::vector<const xml::Element*> signals_;
  /// For the name of each signal, the package or class that owns it, and its port.
  std::map<std::string, std::string> homes_;
  std::map<std::string, std::string> ports_;
};

}  // namespace sosie::machines
