#include "formats/prism/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/property_checker.hpp"
#include "formats/common/typing.hpp"
#include "formats/prism/modules.hpp"
#include "formats/prism/mutation_sites.hpp"
#include "formats/prism/outline.hpp"
#include "formats/prism/parser.hpp"
#include "support/text.hpp"

namespace sosie::prism {
namespace {

constexpr Context in_property{nullptr, true};

File parse(const Source& source, const ReadOptions& options) {
  File file = parse_model(source);
  if (options.properties != nullptr) {
    parse_property_file(*options.properties, file);
  }
  return file;
}

class PrismReader final : public Reader {
 public:
  PrismReader(const Source& source, ReadOptions options)
      : source_(source),
        file_(parse(source, options)),
        given_(std::move(options.constants)),
        scope_(file_, model_, given_) {
    model_.arithmetic = Arithmetic::prism;
    choose_scheduling(options.resolve_uniformly);
    if (options.is_slice) {
      scope_.check_only_used_outside(source);
    }
    check_modules(file_, scope_, model_);
    check_reward_names();
    scope_.check_unused();
  }

  [[nodiscard]] const Model& model() const override { return model_; }
  [[nodiscard]] const GivenConstants& constants() const override { return given_; }

  [[nodiscard]] std::vector<std::string> stored_names() const override {
    std::vector<std::string> names;
    names.reserve(file_.properties.size());
    for (const StoredProperty& stored : file_.properties) {
      names.push_back(stored.name);
    }
    return names;
  }

  Property stored_property(std::size_t index) override {
    Property checked = read_property(Cursor(file_.properties[index].tokens));
    checked.name = file_.properties[index].name;
    return checked;
  }

  Property property(const Source& text) override { return read_property(Cursor(text)); }

  Expr expression(const Source& text) override {
    return scope_.check(parse_whole_expression(text, dialect()), in_property);
  }

  [[nodiscard]] Outline outline(const std::vector<Span>& criteria) const override {
    Outline made = outline_of(source_, file_, model_, reward_uses_, criteria);
    made.add_renamed_uses(scope_.renamed_uses());
    return made;
  }

  [[nodiscard]] Amendments amendments(const Remainder& remainder) const override {
    return amendments_for(remainder, source_, file_, given_);
  }

  [[nodiscard]] MutationSites mutation_sites() const override {
    return mutation_sites_of(source_, file_, model_);
  }

 private:
  void choose_scheduling(bool resolve_uniformly) {
    const std::string type = file_.type ? file_.type->text : "mdp";
    model_.dynamics =
        MarkovChain{.is_continuous = type == "ctmc" || type == "stochastic",
                    .resolved_uniformly = type == "mdp" || type == "nondeterministic"};
    if (!model_.is_resolved_uniformly() || resolve_uniformly) {
      return;
    }
    if (!file_.type) {
      throw InputError(file_.start, "a model that names no type is an mdp, which is not supported",
                       "start the file with `dtmc` or `ctmc`, or add --uniform");
    }
    throw InputError(file_.type->span,
                     "an mdp is not supported: non-determinism has no probability of its own",
                     "add --uniform to take each enabled choice with equal probability");
  }

  void check_reward_names() const {
    std::set<std::string> actions = {""};
    for (const Module& module : model_.chain().modules) {
      for (const Command& command : module.commands) {
        actions.insert(command.action);
      }
    }
    std::set<std::string> names;
    for (const auto& [name, items] : file_.rewards) {
      if (!name.text.empty() && !names.insert(name.text).second) {
        throw InputError(name.span, fmt::format("there are already rewards \"{}\"", name.text));
      }
      for (const RewardItemSyntax& item : items) {
        if (item.action && !actions.contains(item.action->text)) {
          throw InputError(item.action->span,
                           fmt::format("no command has the action `{}`", item.action->text),
                           suggest(item.action->text, {actions.begin(), actions.end()}));
        }
      }
    }
  }

  Property read_property(Cursor cursor) {
    const PropertyScope scope{
        model_, [&](const syntax::Expr& written) { return scope_.check(written, in_property); },
        [&](const syntax::Property& written) { return check_rewards(written); }};
    return check_property(parse_whole_property(std::move(cursor), dialect()), scope);
  }

  const RewardsSyntax& find_rewards(const syntax::Property& written) {
    if (file_.rewards.empty()) {
      throw InputError(written.span, "the model has no rewards");
    }
    if (!written.reward) {
      return file_.rewards.front();
    }
    const syntax::Expr& selector = *written.reward;
    std::vector<std::string> names;
    for (const RewardsSyntax& rewards : file_.rewards) {
      if (selector.is(syntax::Kind::quoted, rewards.name.text)) {
        return rewards;
      }
      names.push_back(rewards.name.text);
    }
    const bool is_named = selector.is(syntax::Kind::quoted);
    const Word number = is_named ? 0 : scope_.constant(selector, in_property, int_type(), "this");
    if (number < 1 || number > std::ssize(names)) {
      throw InputError(selector.span,
                       fmt::format("the model has no rewards {}", selector.span.text()),
                       fmt::format("it has \"{}\", numbered from 1", join(names, "\", \"")));
    }
    return file_.rewards[static_cast<std::size_t>(number - 1)];
  }

  /// A structure that is selected by its position needs those before it, if only as empty ones.
  void note_use(const syntax::Property& written, const RewardsSyntax& used) {
    const bool is_named = written.reward && written.reward->is(syntax::Kind::quoted);
    for (const auto* rewards = is_named ? &used : file_.rewards.data(); rewards <= &used;
         ++rewards) {
      reward_uses_.push_back({written.span, rewards->name.span});
    }
  }

  std::vector<RewardItem> check_rewards(const syntax::Property& written) {
    const RewardsSyntax& rewards = find_rewards(written);
    note_use(written, rewards);
    std::vector<RewardItem> items;
    items.reserve(rewards.items.size());
    for (const auto& [action, guard, value, span] : rewards.items) {
      items.push_back({action.has_value(), action ? action->text : "",
                       convert(scope_.check(guard, {}), bool_type(), "a guard"),
                       convert(scope_.check(value, {}), real_type(), "a reward"), span});
    }
    return items;
  }

  const Source& source_;
  File file_;
  Model model_;
  GivenConstants given_;
  Scope scope_;
  std::vector<Use> reward_uses_;
};

}  // namespace

std::unique_ptr<Reader> read(const Source& source, ReadOptions options) {
  return std::make_unique<PrismReader>(source, std::move(options));
}

}  // namespace sosie::prism
