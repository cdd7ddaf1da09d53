#pragma once

#include "analyses/slicing/ticks/memory.hpp"

namespace sosie::slicing {

/// The dependences that pass through links and mailboxes. They ignore the order of statements: a
/// receiver needs every send that can reach it, and the links and events that affect its delivery.
class Network {
 public:
  struct Mail {
    Node traffic = Dependences::nothing;  ///< which messages there are, and when
    std::vector<Node> leaves = {};        ///< the leaves of their content
  };

  Network(const Model& model, const InstanceClasses& classes, Memory& memory, Dependences& graph);

  /// Records a send. Without a receiver, the message goes over all of the sender's links.
  void send(InstanceClassId sender, std::size_t message, std::optional<InstanceRef> receiver,
            Node statement, const std::vector<Node>& leaves);
  /// Records a receive, and returns the mail that it may get. `acts` is the node that is needed if
  /// the receiver takes its turns.
  const Mail& receive(InstanceClassId receiver, Node acts, std::size_t message, Node statement);
  /// A node that needs all that decides whether the sender can reach these receivers.
  Node reach(InstanceClassId sender, const InstanceRef& receivers);
  void set_link(const InstanceRef& from, const InstanceRef& to, Node statement, bool must_exist);

  /// Joins sends to receives, once all are known.
  void connect();

 private:
  struct Route {
    Node declared = Dependences::nothing;
    Node state = Dependences::nothing;
    bool is_two_way = false;
    Node last_rule = Dependences::nothing;
  };

  struct Outbox {
    Mail mail;
    /// The declarations of the links, without which a send to one constituent would fail.
    Node declared_links = Dependences::nothing;
  };

  using Boxes = std::map<std::optional<InstanceRef>, Outbox>;

  void add_route(InstanceClassId from, InstanceClassId to, const LinkRule& rule);
  Mail new_mail(std::size_t message);
  void for_each_route(InstanceClassId from, const InstanceRef& to,
                      const std::function<void(InstanceClassId, Route&)>& visit);
  [[nodiscard]] bool may_send(InstanceClassId sender, std::size_t message,
                              InstanceClassId receiver) const;
  void connect(InstanceClassId sender, std::size_t message,
               const std::optional<InstanceRef>& receiver, const Outbox& outbox);

  const Model& model_;
  const InstanceClasses& classes_;
  Memory& memory_;
  Dependences& graph_;
  std::vector<std::map<InstanceClassId, Route>> routes_;
  /// Both are indexed by message type, and then by instance class.
  std::vector<std::map<InstanceClassId, Boxes>> outboxes_;
  std::vector<std::map<InstanceClassId, Mail>> inboxes_;
  /// For each system and `kept` message type, a node that is needed if the text of any such
  /// `receive` is kept.
  std::map<std::pair<std::size_t, std::size_t>, Node> open_mailboxes_;
  std::map<std::pair<InstanceClassId, InstanceRef>, Node> reaches_;
};

}  // namespace sosie::slicing
