#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/cursor.hpp"
#include "support/diagnostic.hpp"

/// What an EAXML file says about the elementary functions of its system. All names are identifiers.
namespace sosie::eastadl {

struct PortRef {
  std::size_t leaf = 0;
  std::size_t port = 0;

  auto operator<=>(const PortRef&) const = default;
};

struct Port {
  std::string name;
  bool is_read = false;
  bool is_written = false;
  /// The ports whose buffers a write fills, through however many connectors.
  std::vector<PortRef> targets = {};
};

enum class Trigger : std::uint8_t { time, event };

/// A value with the place where a file states it.
template <typename Value>
struct Stated {
  Value value;
  Span span;
};

/// An elementary function: an instance of a function type that has no parts.
struct Leaf {
  Name name;
  std::string type;
  std::vector<Port> ports;
  std::optional<Stated<Trigger>> trigger = {};
  std::vector<std::size_t> triggering_ports = {};
  /// The numbers are as written. The side file gives their unit.
  std::optional<Stated<double>> period = {};
  std::optional<Stated<double>> execution = {};
  std::optional<Stated<double>> power = {};
  /// Whether the file has a trigger for it that cannot be taken. A period does not stand in for
  /// that.
  bool has_unread_trigger = false;
};

/// A port that no leaf writes, at the outermost place where it is still connected.
struct Inlet {
  Name name;
  std::vector<PortRef> targets;
};

/// An element that may change the energy, and that Sosie cannot honour.
struct Unread {
  Name name;
  std::string reason;
  /// The key of the side file that takes its place, if one does, and the leaves that need it.
  std::string key = {};
  std::vector<std::size_t> leaves = {};
};

struct Structure {
  std::string root;
  std::vector<Leaf> leaves;
  std::vector<Inlet> inlets;
  std::vector<Unread> unread = {};
};

/// `root` names the type to take as the system, in the place of the file's own choice.
Structure read_structure(const Source& source, const std::optional<Name>& root,
                         std::vector<Diagnostic>& warnings);

}  // namespace sosie::eastadl
