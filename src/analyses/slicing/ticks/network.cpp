// Dependences through message passing. Sends are collected in an outbox for each sender, message
// type and receiver, and receives in an inbox for each receiver and type. After the walk, each
// inbox is connected to the outboxes that a declared link can join it to. Whether a message arrives
// is kept apart from each leaf of its content, so a field that nobody reads does not keep the code
// that computes it.

#include "analyses/slicing/ticks/network.hpp"

#include <algorithm>

namespace sosie::slicing {
namespace {

/// Calls `visit` with each key of both maps. It goes through the smaller one, since one instance
/// class may have thousands of links, and one message type thousands of users.
template <typename Left, typename Right, typename Visitor>
void for_each_common(const Left& left, const Right& right, const Visitor& visit) {
  const auto go_through = [&](const auto& smaller, const auto& larger) {
    for (const auto& entry : smaller) {
      if (larger.contains(entry.first)) {
        visit(entry.first);
      }
    }
  };
  left.size() < right.size() ? go_through(left, right) : go_through(right, left);
}

}  // namespace

Network::Network(const Model& model, const InstanceClasses& classes, Memory& memory,
                 Dependences& graph)
    : model_(model),
      classes_(classes),
      memory_(memory),
      graph_(graph),
      routes_(classes.all_classes().size()),
      outboxes_(model.sos().messages.size()),
      inboxes_(model.sos().messages.size()) {
  for (const LinkRule& rule : model.sos().links) {
    const std::vector<InstanceClassId> receivers =
        classes.classes_in(classes.member(rule.to.group, rule.to.index));
    for (const InstanceClassId from :
         classes.classes_in(classes.member(rule.from.group, rule.from.index))) {
      for (const InstanceClassId to : receivers) {
        add_route(from, to, rule);
        if (rule.two_way) {
          add_route(to, from, rule);
        }
      }
    }
  }
}

void Network::add_route(InstanceClassId from, InstanceClassId to, const LinkRule& rule) {
  if (from == to && classes_.is_split(classes_.all_classes()[to].group) &&
      classes_.all_classes()[to].first + 1 == classes_.all_classes()[to].end) {
    return;
  }
  Route& route = routes_[from][to];
  if (route.declared == Dependences::nothing) {
    route = {graph_.add(), graph_.add()};
    graph_.need(route.state, route.declared);
    graph_.need(route.state, memory_.hub(memory_.slot_of(memory_.presence(), to), Phase::running));
  }
  route.is_two_way |= rule.two_way;
  // The links that one loop declares have one text.
  if (const Node text = graph_.of_text(rule.span); text != route.last_rule) {
    graph_.need(route.declared, route.last_rule = text, Reason::link);
  }
}

Network::Mail Network::new_mail(std::size_t message) {
  Mail mail{graph_.add()};
  mail.leaves.resize(memory_.shapes().leaves(*model_.sos().messages[message].type));
  std::ranges::generate(mail.leaves, [&] { return graph_.add(); });
  return mail;
}

void Network::send(InstanceClassId sender, std::size_t message, std::optional<InstanceRef> receiver,
                   Node statement, const std::vector<Node>& leaves) {
  Outbox& outbox = outboxes_[message][sender][receiver];
  if (outbox.declared_links == Dependences::nothing) {
    outbox = {new_mail(message), graph_.add()};
  }
  graph_.need(statement, outbox.declared_links);
  graph_.need(outbox.mail.traffic, statement, Reason::message, static_cast<std::uint32_t>(message));
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
    graph_.need(outbox.mail.leaves[leaf], leaves[leaf], Reason::value);
  }
}

const Network::Mail& Network::receive(InstanceClassId receiver, Node acts, std::size_t message,
                                      Node statement) {
  Mail& inbox = inboxes_[message][receiver];
  const bool is_new = inbox.traffic == Dependences::nothing;
  if (is_new) {
    inbox = new_mail(message);
  }
  if (model_.sos().messages[message].kept) {
    // If a system keeps its mailbox, every member that acts has one, and must go on reading it so
    // that mail does not pile up.
    Node& is_open = open_mailboxes_[{classes_.system_of(receiver), message}];
    if (is_open == Dependences::nothing) {
      is_open = graph_.add();
    }
    graph_.need(Dependences::of_part(graph_.facts(statement).part), is_open);
    if (is_new) {
      graph_.need_jointly(is_open, acts, inbox.traffic);
    }
  }
  graph_.need(statement, inbox.traffic);
  graph_.need(inbox.traffic, statement, Reason::mailbox, static_cast<std::uint32_t>(message));
  return inbox;
}

void Network::for_each_route(InstanceClassId from, const InstanceRef& to,
                             const std::function<void(InstanceClassId, Route&)>& visit) {
  std::map<InstanceClassId, Route>& routes = routes_[from];
  if (to.kind == InstanceRef::Kind::anyone || to.kind == InstanceRef::Kind::sender_of_message) {
    for (auto& [receiver, route] : routes) {
      visit(receiver, route);
    }
    return;
  }
  for (const InstanceClassId receiver : classes_.classes_in(to)) {
    if (const auto found = routes.find(receiver); found != routes.end()) {
      visit(receiver, found->second);
    }
  }
}

Node Network::reach(InstanceClassId sender, const InstanceRef& receivers) {
  Node& node = reaches_[{sender, receivers}];
  if (node == Dependences::nothing) {
    node = graph_.add();
    for_each_route(sender, receivers,
                   [&](InstanceClassId, const Route& route) { graph_.need(node, route.state); });
  }
  return node;
}

void Network::set_link(const InstanceRef& from, const InstanceRef& to, Node statement,
                       bool must_exist) {
  for (const InstanceClassId sender : classes_.classes_in(from)) {
    for_each_route(sender, to, [&](InstanceClassId receiver, const Route& route) {
      graph_.need(route.state, statement, Reason::link);
      if (route.is_two_way) {
        graph_.need(routes_[receiver].at(sender).state, statement, Reason::link);
      }
      if (must_exist) {
        graph_.need(statement, route.declared);
      }
    });
  }
}

bool Network::may_send(InstanceClassId sender, std::size_t message,
                       InstanceClassId receiver) const {
  return routes_[sender].contains(receiver) &&
         std::ranges::any_of(outboxes_[message].at(sender), [&](const auto& box) {
           return classes_.may_be(box.first.value_or(InstanceRef{}), receiver);
         });
}

void Network::connect(InstanceClassId sender, std::size_t message,
                      const std::optional<InstanceRef>& receiver, const Outbox& outbox) {
  const auto deliver = [&](InstanceClassId to, const Route& route) {
    if (receiver) {
      graph_.need(outbox.declared_links, route.declared);
    }
    const auto inbox = inboxes_[message].find(to);
    if (inbox == inboxes_[message].end()) {
      return;
    }
    const auto& [traffic, leaves] = inbox->second;
    graph_.need(traffic, outbox.mail.traffic);
    graph_.need(traffic, route.state);
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      graph_.need(leaves[leaf], outbox.mail.leaves[leaf]);
    }
  };
  const std::map<InstanceClassId, Route>& routes = routes_[sender];
  if (!receiver) {
    for_each_common(routes, inboxes_[message],
                    [&](InstanceClassId to) { deliver(to, routes.at(to)); });
  } else if (receiver->kind == InstanceRef::Kind::sender_of_message) {
    for_each_common(routes, outboxes_[receiver->id], [&](InstanceClassId asker) {
      if (may_send(asker, receiver->id, sender)) {
        deliver(asker, routes.at(asker));
      }
    });
  } else {
    for_each_route(sender, *receiver, deliver);
  }
}

void Network::connect() {
  for (std::size_t message = 0; message < outboxes_.size(); ++message) {
    for (const auto& [sender, boxes] : outboxes_[message]) {
      for (const auto& [receiver, outbox] : boxes) {
        connect(sender, message, receiver, outbox);
      }
    }
  }
}

}  // namespace sosie::slicing
