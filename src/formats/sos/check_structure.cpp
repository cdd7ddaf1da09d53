// Checks the structure of a system of systems: its constituents, links and team, and the events
// that change them during a run. Sizes, attributes and loops over links are evaluated here, so all
// entities are known before a run.

#include <fmt/core.h>

#include <algorithm>

#include "formats/sos/checker.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::sos {
namespace {

using syntax::Kind;

bool is_wildcard(const syntax::Expr& written) {
  return written.is(Kind::index) && written.operands[1].is(Kind::wildcard);
}

LinkProperty link_property(const Name& name) {
  if (name.text != "delay" && name.text != "loss") {
    throw InputError(name.span, fmt::format("a link has no attribute `{}`", name.text),
                     "it has `delay` and `loss`");
  }
  return name.text == "delay" ? LinkProperty::delay : LinkProperty::loss;
}

}  // namespace

void Checker::resolve_group(Symbol& symbol) {
  const GroupSyntax& written = file_.groups[symbol.position];
  const Symbol& system = require_symbol(written.system, Symbol::Kind::system, "system");
  const Word size = written.size ? at_least(0, *written.size, "the number of constituents") : 1;
  if (size > limits::constituents - constituents_) {
    throw InputError(written.name.span, "this makes more constituents than the limit of " +
                                            with_commas(limits::constituents));
  }
  constituents_ += size;
  symbol.type = system.type;
  symbol.id = symbol.position;
  Group group{written.name.text, written.name.span, system.position, static_cast<std::size_t>(size),
              written.size.has_value()};
  set_attributes(written, group);
  model_.sos().groups[symbol.id] = std::move(group);
}

void Checker::set_attributes(const GroupSyntax& written, Group& group) {
  Symbols& members = members_[group.system];
  std::map<std::string, const syntax::Expr*> given;
  for (const auto& [name, setting] : written.settings) {
    const auto found = members.find(name.text);
    if (found == members.end() || found->second.kind != Symbol::Kind::attribute) {
      throw InputError(name.span,
                       fmt::format("`{}` has no attribute `{}`", written.system.text, name.text));
    }
    given[name.text] = &setting;
  }
  for (std::size_t index = 0; index < group.size; ++index) {
    frame_.scopes.back()["index"].value = static_cast<Word>(index);
    for (const Declaration& declared : file_.systems[group.system].attributes) {
      const std::string& name = declared.name.text;
      const Symbol& attribute = resolved(members.at(name));
      if (given.contains(name)) {
        group.attributes.push_back(constant(*given[name], attribute.type, "this attribute"));
      } else if (attribute.value) {
        group.attributes.push_back(*attribute.value);
      } else {
        throw InputError(written.name.span, fmt::format("the attribute `{}` has no default", name),
                         fmt::format("add `{{ {} = ...; }}` here", name));
      }
    }
  }
}

Selection Checker::selection(const syntax::Expr& written) {
  const syntax::Expr& named = written.is(Kind::index) ? written.operands[0] : written;
  if (!named.is(Kind::name)) {
    throw InputError(written.span, "expected a constituent, as in `robot[0]` or `robot[*]`");
  }
  const Symbol& symbol =
      require_symbol({named.text, named.span}, Symbol::Kind::group, "constituent");
  if (!written.is(Kind::index) || is_wildcard(written)) {
    return {symbol.id, std::nullopt};
  }
  const auto index = static_cast<std::size_t>(at_least(0, written.operands[1], "an index"));
  const std::size_t size = model_.sos().groups[symbol.id].size;
  if (index >= size) {
    throw InputError(written.span,
                     fmt::format("there is no `{0}[{1}]`: `{0}` has {2}, counted from 0",
                                 named.text, index, size));
  }
  return {symbol.id, index};
}

void Checker::check_link(const LinkSyntax& written) {
  if (written.counter) {
    if (!written.from.is(Kind::binary, "..")) {
      throw InputError(written.from.span, "expected a range such as `0..n`");
    }
    const Word first = constant(written.from.operands[0], int_type(), "a bound");
    const Word end = constant(written.from.operands[1], int_type(), "a bound");
    frame_.scopes.emplace_back();
    for (Word counter = first; counter < end; ++counter) {
      link_work_ += std::max<Word>(1, std::ssize(written.body));
      if (link_work_ > limits::links) {
        throw InputError(written.from.span,
                         "this makes more links than the limit of " + with_commas(limits::links));
      }
      frame_.scopes.back()[written.counter->text].value = counter;
      for (const LinkSyntax& inner : written.body) {
        check_link(inner);
      }
    }
    frame_.scopes.pop_back();
    return;
  }
  LinkRule rule{selection(written.from), selection(written.to), written.two_way};
  rule.span = written.from.span.through(written.to.span);
  for (const auto& [name, setting] : written.settings) {
    if (link_property(name) == LinkProperty::delay) {
      rule.delay = at_least(0, setting, "a delay");
      continue;
    }
    rule.loss = as_real(constant(setting, real_type(), "a loss"));
    if (rule.loss < 0 || rule.loss > 1) {
      throw InputError(setting.span, "a loss is a probability from 0 to 1");
    }
  }
  model_.sos().links.push_back(rule);
}

void Checker::check_team() {
  for (const auto& [count, name] : file_.team) {
    Group& group = model_.sos().groups[require_symbol(name, Symbol::Kind::group, "constituent").id];
    if (group.drawn) {
      throw InputError(name.span, fmt::format("the team names `{}` twice", name.text));
    }
    group.drawn = static_cast<std::size_t>(at_least(0, count, "a team's size"));
    if (*group.drawn > group.size) {
      throw InputError(count.span, fmt::format("the team takes {} of `{}`, but there are only {}",
                                               *group.drawn, name.text, group.size));
    }
  }
  model_.sos().one_to_one = file_.one_to_one.has_value();
  if (file_.one_to_one && file_.team.size() < 2) {
    throw InputError(*file_.one_to_one, "`one_to_one` pairs the members of two drawn groups",
                     "name both, as in `3 of robot; 3 of drone;`");
  }
}

void Checker::check_idle(const IdleSyntax& written) {
  Group& group =
      model_.sos().groups[require_symbol(written.group, Symbol::Kind::group, "constituent").id];
  Word first = 0;
  auto end = static_cast<Word>(group.size);
  if (const std::optional<syntax::Expr>& members = written.members) {
    const bool is_range = members->is(Kind::binary, "..");
    first = at_least(0, is_range ? members->operands[0] : *members, "an index");
    const Word last = is_range ? at_least(first, members->operands[1], "the end") - 1 : first;
    if (last >= end) {
      throw InputError(members->span,
                       fmt::format("there is no `{0}[{1}]`: `{0}` has {2}, counted from 0",
                                   group.name, last, group.size));
    }
    end = last + 1;
  }
  group.idle.resize(group.size);
  std::fill(group.idle.begin() + first, group.idle.begin() + end, true);
}

void Checker::check_events() {
  std::set<std::string> names;
  for (const EventSyntax& written : file_.events) {
    const std::string name =
        written.name ? written.name->text : fmt::format("event{}", model_.sos().events.size() + 1);
    if (!names.insert(name).second) {
      throw InputError(written.span, fmt::format("there is already an event `{}`", name));
    }
    const FrameGuard entered(*this, {name + ":", std::nullopt, CodeContext::event});
    Event event{written.span};
    if (written.period) {
      event.period = value(*written.period, int_type(), "a period");
    }
    if (written.first) {
      event.first = value(*written.first, int_type(), "a tick");
    }
    event.body = block(written.body);
    model_.sos().events.push_back(std::move(event));
  }
}

void Checker::require_event(const Span& span, std::string_view what) const {
  if (frame_.place != CodeContext::event) {
    throw InputError(span, fmt::format("only an event can {}", what),
                     "put it in a block such as `events { at 50 { ... } }`");
  }
}

Stmt Checker::for_each_selected(const syntax::Expr& written, const std::function<Stmt(Expr)>& act) {
  if (!is_wildcard(written)) {
    Expr chosen = value(written);
    if (!chosen.type->is(TypeKind::constituent)) {
      throw InputError(written.span, "expected a constituent, as in `robot[0]` or `robot[*]`");
    }
    return act(std::move(chosen));
  }
  const std::size_t group = selection(written).group;
  const TypeRef& type = globals_.at(model_.sos().groups[group].name).type;
  const VariableId each = add_local({"_", written.span}, type, false);
  return {stmt::ForEach{each},
          written.span,
          {Expr{expr::Members{group, true}, type, written.span}},
          {Block{act(Expr{expr::Read{each}, type, written.span})}}};
}

Stmt Checker::link_change(const Statement& written, const syntax::Expr& to, LinkProperty property,
                          const Expr& value) {
  require_event(written.span, "change a link");
  const syntax::Expr& from = written.operands[0];
  const stmt::SetLink change{property, is_wildcard(from) || is_wildcard(to)};
  return for_each_selected(from, [&](const Expr& sender) {
    return for_each_selected(to, [&](const Expr& receiver) {
      return Stmt{change, written.span, {sender, receiver, value}};
    });
  });
}

Stmt Checker::presence_change(const Statement& written) {
  const bool present = written.kind == Statement::Kind::enable;
  if (written.operands.size() == 2) {
    return link_change(written, written.operands[1], LinkProperty::present,
                       bool_literal(present, written.span));
  }
  require_event(written.span, "take a constituent out or in");
  return for_each_selected(written.operands[0], [&](const Expr& constituent) {
    return Stmt{stmt::SetPresence{present}, written.span, {constituent}};
  });
}

Stmt Checker::link_assignment(const Statement& written) {
  const syntax::Expr& target = written.operands[1];
  if (!target.is(Kind::field)) {
    throw InputError(target.span, "expected `.delay` or `.loss` after the link");
  }
  const LinkProperty property = link_property({target.text, target.span});
  const TypeRef& type = property == LinkProperty::delay ? int_type() : real_type();
  return link_change(written, target.operands[0], property,
                     value(written.operands[2], type, "a " + target.text));
}

}  // namespace sosie::sos
