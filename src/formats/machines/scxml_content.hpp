#pragma once

#include "formats/machines/notations.hpp"
#include "formats/machines/scxml_events.hpp"
#include "formats/machines/scxml_shapes.hpp"

namespace sosie::machines {

/// The data and the executable content of an SCXML document. Its functions throw `InputError`.
class ScxmlContent {
 public:
  struct OwnEvent {
    Span span;
    bool is_delayed = false;
  };

  ScxmlContent(const xml::Element& root, const ScxmlEvents& events, const Reading& reading);

  void declare_data(const xml::Element& datamodel);
  Expr condition(const xml::Text& text);
  Actions actions_in(const xml::Element& element, bool is_entry_or_exit);

  /// Returns the events that the machine raises or sends to itself.
  [[nodiscard]] const std::map<std::string, OwnEvent>& own_events() const { return own_events_; }

 private:
  struct Doubt {
    Span span;
    std::string cause;
  };

  Expr value(const xml::Text& text);
  void add_action(const xml::Element& element, bool is_entry_or_exit, Actions& actions);
  Action action(const xml::Element& element, bool is_entry_or_exit);
  void check_log(const xml::Element& element);
  Action branch(const xml::Element& element, bool is_entry_or_exit);
  /// Reads a <send> or a <raise>.
  Action message(const xml::Element& element, bool is_entry_or_exit);
  Action error(const xml::Element& element, const ScxmlEvents::Failure& failure);
  Action output(const xml::Element& element, bool is_entry_or_exit);
  Action own_message(const xml::Element& element, bool is_delayed);

  const ScxmlEvents& events_;
  Machine& machine_;
  Alphabet& alphabet_;
  CodeReader& code_;
  std::string language_;
  std::set<std::string> data_;
  std::map<std::string, OwnEvent> own_events_;
  /// Whether an error has ended the current block.
  bool has_failed_ = false;
  /// An element that may or may not end the current block with an error. No action may follow it.
  std::optional<Doubt> doubt_;
};

}  // namespace sosie::machines
