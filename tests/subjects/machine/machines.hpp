#pragma once

#include "campaigns.hpp"

/// Machines in short notations, and what Sosie makes of them.
namespace sosie::test {

std::string scxml(const std::string& content, const std::string& attributes = "");
/// An output in SCXML.
std::string send(const std::string& name);

/// Builds the XMI of Papyrus. A vertex has its name as its id, and a signal `a` the event `on_a`.
namespace uml {

std::string file(const std::string& machine, const std::string& beside = "");
/// It begins at `initial`, unless that is empty.
std::string region(const std::string& initial, const std::string& content);
std::string state(const std::string& name, const std::string& content = "");
/// It gives `enter_NAME` and `exit_NAME`.
std::string loud_state(const std::string& name, const std::string& content = "");
std::string final_state(const std::string& name);
std::string pseudostate(const std::string& name, const std::string& kind,
                        const std::string& tag = "subvertex");
std::string code(const std::string& tag, const std::string& body,
                 const std::string& language = "sos");
std::string integer(const std::string& name, int first = 0);

struct Arc {
  /// A signal from `a` to `d`, or `t5` or `t8` for a time.
  std::string on = {};
  std::string guard = {};
  std::string effect = {};
  std::string kind = "external";
};
std::string transition(const std::string& source, const std::string& target, const Arc& arc = {});

}  // namespace uml

/// For the start and each event, the outputs, a `>` and the states.
Words walk(const std::string& name, const std::string& text, const std::string& events);

/// Whether the machine has the traces of a system such as `0 ?a 1, 1 !x 0`.
testing::AssertionResult has_traces(const std::string& name, const std::string& text,
                                    const std::string& system, const Words& options = {});

/// The message with which `convert` refuses it.
std::string refusal_of(const std::string& name, const std::string& text, const Words& options = {});

std::string car_alarm(const std::string& name);

}  // namespace sosie::test
