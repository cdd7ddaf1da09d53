#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/stmt.hpp"

namespace sosie {

struct Message {
  TypeRef type;       ///< a record whose last field is the sender
  bool kept = false;  ///< until read, rather than for one tick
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

/// Constituents of one system under one name.
struct Group {
  std::string name;
  Span span;
  std::size_t system = 0;
  std::size_t size = 1;
  bool indexed = false;                   ///< written `name[i]`
  std::vector<Word> attributes = {};      ///< of each member in turn
  std::optional<std::size_t> drawn = {};  ///< how many a random team takes; none for all
  /// For each member, whether it never acts or gets mail. Empty if all do.
  std::vector<bool> idle = {};

  [[nodiscard]] bool is_idle(std::size_t index) const { return !idle.empty() && idle[index]; }
};

/// One member of a group, or without an index all of them.
struct Selection {
  std::size_t group = 0;
  std::optional<std::size_t> index;
};

/// A link from each selected constituent to each other one.
struct LinkRule {
  Selection from;
  Selection to;
  bool two_way = false;
  Word delay = 1;
  double loss = 0;
  Span span = {};
};

/// Runs at tick `first`, or else after one `period`, and then every `period` ticks. Both are
/// evaluated once a run.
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
