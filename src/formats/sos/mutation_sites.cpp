// Walks the syntax tree of a `.sos` file and collects what mutation can change: expressions,
// statements that can be deleted, and the names that are in scope as replacements. The types of the
// names come from the checked model.

#include "formats/sos/mutation_sites.hpp"

#include <algorithm>

namespace sosie::sos {
namespace {

using Declared = MutationSites::Declared;

class SiteFinder {
 public:
  SiteFinder(const Source& source, const File& file, const Model& model)
      : whole_{&source, 0, static_cast<std::uint32_t>(source.text.size())},
        file_(file),
        model_(model) {
    for (const Variable& variable : model.variables) {
      if (variable.span.source == &source) {
        variables_[variable.span.begin] = &variable;
      }
    }
    for (const Function& function : model.functions) {
      functions_[function.span.begin] = &function;
    }
    for (const Part& part : file.parts) {
      if (part.kind == Part::Kind::system) {
        systems_[part.name] = part.span;
      }
    }
  }

  MutationSites run(const Notes& notes) {
    for (const auto& [constant, type] : notes.constants) {
      if (constant->name.span.source == whole_.source) {
        mutation_sites_.names.push_back(
            {Declared::Kind::constant, constant->name, type->name, whole_});
        add_value(constant->value);
      }
    }
    for (const EnumSyntax& enumeration : file_.enums) {
      for (const Name& value : enumeration.values) {
        mutation_sites_.names.push_back(
            {Declared::Kind::enumerator, value, enumeration.name.text, whole_});
      }
    }
    add_functions(file_.functions, whole_);
    add_system(file_.environment, whole_);
    for (const SystemSyntax& system : file_.systems) {
      add_system(system, systems_.at(system.name.text));
    }
    add_structure();
    for (const Notes::Site& site : notes.sites) {
      if (site.draws) {
        mutation_sites_.sites.push_back({site.call, site.owner, site.rank});
      }
    }
    return std::move(mutation_sites_);
  }

 private:
  void add_structure() {
    for (const GroupSyntax& group : file_.groups) {
      mutation_sites_.names.push_back({Declared::Kind::group, group.name,
                                       group.system.text + (group.size ? "[]" : ""), whole_});
      add_value(group.size);
      add_settings(group.settings);
    }
    add_links(file_.links);
    for (const TeamShare& share : file_.team) {
      add_value(share.count);
    }
    for (const EventSyntax& event : file_.events) {
      add_value(event.first);
      add_value(event.period);
      add_block(event.body);
    }
  }

  void add_variable(const Name& name, const Span& reach) {
    const auto found = variables_.find(name.span.begin);
    if (found != variables_.end() && name.text != "_") {
      const Variable& variable = *found->second;
      mutation_sites_.names.push_back(
          {Declared::Kind::variable, name, variable.type->name, reach,
           variable.is_mutable && variable.storage != Storage::attribute});
    }
  }

  void add_binders(const syntax::Expr& written) {
    if (written.is(syntax::Kind::binder)) {
      add_variable({written.text, written.span},
                   {whole_.source, written.operands[0].span.end, written.span.end});
    }
    std::ranges::for_each(written.operands, [&](const syntax::Expr& inner) { add_binders(inner); });
  }

  void add_value(const syntax::Expr& written) {
    mutation_sites_.values.push_back(&written);
    add_binders(written);
  }

  void add_value(const std::optional<syntax::Expr>& written) {
    if (written) {
      add_value(*written);
    }
  }

  void add_settings(const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) {
      add_value(setting.value);
    }
  }

  void add_links(const std::vector<LinkSyntax>& links) {
    for (const LinkSyntax& link : links) {
      add_value(link.from);
      if (!link.counter) {
        add_value(link.to);
      }
      add_settings(link.settings);
      add_links(link.body);
    }
  }

  void add_assignment(const Statement& statement) {
    const syntax::Expr* root = statement.operands.data();
    while (!root->operands.empty()) {
      root = root->operands.data();
    }
    mutation_sites_.assigned.insert(root->span.begin);
    if (statement.op != "=") {
      const Span between{whole_.source, statement.operands[0].span.end,
                         statement.operands[1].span.begin};
      mutation_sites_.updates.push_back(tokens_in(between).front().span);
    }
  }

  void add_statement(const Statement& statement, const Span& rest_of_block) {
    using enum Statement::Kind;
    if (statement.declared) {
      const bool is_loop = statement.kind == for_loop;
      add_variable(statement.declared->name,
                   is_loop ? Span{whole_.source, statement.operands[0].span.end, statement.span.end}
                           : rest_of_block);
      add_value(statement.declared->value);
    }
    if (statement.kind == assign) {
      add_assignment(statement);
    }
    constexpr std::array effects = {assign, assign_link, evaluate,   send,         reply,
                                    enable, disable,     break_loop, continue_loop};
    if (std::ranges::find(effects, statement.kind) != effects.end()) {
      mutation_sites_.effects.push_back({statement.span});
    }
    std::ranges::for_each(statement.operands, [&](const syntax::Expr& value) { add_value(value); });
    std::ranges::for_each(statement.blocks, [&](const Statements& inner) { add_block(inner); });
  }

  void add_block(const Statements& block) {
    for (const Statement& statement : block) {
      add_statement(statement, {whole_.source, statement.span.end, block.back().span.end});
    }
  }

  [[nodiscard]] std::string signature_of(const Function& function) const {
    std::string signature = function.result->name;
    for (const VariableId id : function.parameters) {
      const Variable& parameter = model_.variables[id];
      signature += (parameter.storage == Storage::reference ? " ref " : " ") + parameter.type->name;
    }
    return signature;
  }

  void add_functions(const std::vector<FunctionSyntax>& functions, const Span& reach) {
    for (const FunctionSyntax& function : functions) {
      mutation_sites_.names.push_back({Declared::Kind::function, function.name,
                                       signature_of(*functions_.at(function.name.span.begin)),
                                       reach});
      if (function.body.empty()) {
        continue;
      }
      for (const Declaration& parameter : function.parameters) {
        add_variable(parameter.name, function.body.front().span.through(function.body.back().span));
      }
      add_block(function.body);
    }
  }

  void add_system(const SystemSyntax& system, const Span& reach) {
    for (const auto* declarations : {&system.attributes, &system.variables}) {
      for (const Declaration& declaration : *declarations) {
        add_variable(declaration.name, reach);
        add_value(declaration.value);
      }
    }
    add_functions(system.functions, reach);
    for (const auto* behaviour : {&system.init, &system.step, &system.after}) {
      if (*behaviour) {
        add_block(**behaviour);
      }
    }
  }

  Span whole_;
  const File& file_;
  const Model& model_;
  /// Variables and functions are found by the source offsets of their names.
  std::map<std::uint32_t, const Variable*> variables_;
  std::map<std::uint32_t, const Function*> functions_;
  std::map<std::string, Span> systems_;
  MutationSites mutation_sites_;
};

}  // namespace

MutationSites mutation_sites_of(const Source& source, const File& file, const Model& model,
                                const Notes& notes) {
  return SiteFinder(source, file, model).run(notes);
}

}  // namespace sosie::sos
