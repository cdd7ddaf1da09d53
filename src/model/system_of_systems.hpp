#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/stmt.hpp"

namespace sosie {

struct Message {
  TypeRef type;       ///< a record whose last field is the sender
  bool kept = false;  ///< if true, it waits until it is read, and not just for one tick
};

struct System {
  std::string name;
  Span span;
  std::vector<VariableId> attributes = {};
  std::vector<VariableId> variables = {};
  Block init = {};  ///< starts with the variables' initial values
  Block step = {};
  std::set<std::size_t> received_messages = {};
};

/// Constituents of one system that are declared under one name.
struct Group {
  std::string name;
  Span span;
  std::size_t system = 0;
  std::size_t size = 1;
  bool indexed = false;  ///< whether members are written `name[i]`
  /// The values of all attributes of the first member, then of the second, and so on.
  std::vector<Word> attributes = {};
  /// How many members a random team takes. If it is empty, the team takes all.
  std::optional<std::size_t> drawn = {};
  /// For each member, whether it is idle: it never acts or receives messages. The list may be empty
  /// if no member is.
  std::vector<bool> idle = {};

  [[nodiscard]] bool is_idle(std::size_t index) const { return !idle.empty() && idle[index]; }
};

/// One member of a group, or without an index all of them.
struct Selection {
  std::size_t group = 0;
  std::optional<std::size_t> index;
};

/// Declares a link from each constituent in `from` to each other constituent in `to`.
struct LinkRule {
  Selection from;
  Selection to;
  bool two_way = false;
  Word delay = 1;
  double loss = 0;
  Span span = {};
};

/// A block that runs at tick `first`, and then every `period` ticks. Without `first`, it starts
/// after one period. Both expressions are evaluated once per run.
struct Event {
  Span span;
  std::optional<Expr> first = {};
  std::optional<Expr> period = {};
  Block body = {};
};

struct Environment {
  Block init;  ///< starts with the shared variables' initial values
  Block step;
  Block after;
};

/// Constituents that take turns in ticks, share an environment and send messages over links.
struct SystemOfSystems {
  Environment environment;
  std::vector<Message> messages;
  std::vector<System> systems;
  std::vector<Group> groups;
  std::vector<LinkRule> links;
  std::vector<Event> events;
  bool shuffled = false;
  bool one_to_one = false;
  std::optional<std::int64_t> last_tick;
};

}  // namespace sosie
