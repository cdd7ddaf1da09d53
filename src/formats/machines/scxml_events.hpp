#pragma once

#include <set>

#include "formats/xml/document.hpp"

namespace sosie::machines {

/// Normalises an event descriptor: `a.*` and `a.` mean the same as `a`.
std::string descriptor_of(std::string word);

/// Whether a transition that names the descriptor takes the event.
bool fits(const std::string& descriptor, const std::string& event);

/// Where the events of an SCXML document go. That depends on all of its transitions: an event
/// without a target that none of them takes can only be meant for the outside.
class ScxmlEvents {
 public:
  enum class Route : std::uint8_t { internal_queue, external_queue, output };

  struct Failure {
    /// The event that is raised instead.
    std::string error;
    std::string warning;
  };

  /// The events in `own_events` stay within the machine, even if no transition takes them.
  ScxmlEvents(const xml::Element& root, std::set<std::string> own_events);

  /// Returns why a <send> cannot be delivered, or nothing if it can. Throws `InputError` if that
  /// depends on the platform and a transition waits for the error.
  [[nodiscard]] std::optional<Failure> failure_of(const xml::Element& element) const;
  /// Returns where the event of a <raise>, or of a <send> that can be delivered, goes.
  [[nodiscard]] Route route_of(const xml::Element& element) const;
  /// Whether any transition takes the event, including one for `*`.
  [[nodiscard]] bool takes(const std::string& event) const;
  /// Returns a warning if the author may not have meant this element as an output, or else an empty
  /// text.
  [[nodiscard]] std::string doubt_about_output(const xml::Element& element) const;

 private:
  void survey(const xml::Element& element, std::vector<const xml::Element*>& sends);
  /// Whether a transition names the event or a prefix of it. `*` does not count.
  [[nodiscard]] bool names(const std::string& event) const;
  [[nodiscard]] bool stays_within(const xml::Element& element) const;

  std::set<std::string> own_events_;
  std::set<std::string> descriptors_;
  bool sends_outputs_ = false;
};

}  // namespace sosie::machines
