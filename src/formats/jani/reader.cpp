#include "formats/jani/reader.hpp"

#include <fmt/core.h>

#include "formats/common/mutation_sites.hpp"
#include "formats/jani/properties.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

Model empty_model(const json::Node& root, const ReadOptions& options) {
  const json::Node& version = root.at("jani-version");
  if (parse_real(version.text) != 1) {
    throw InputError(
        version.span,
        fmt::format("this is version {} of JANI, and only version 1 is known", version.text));
  }
  root.allow_only({"jani-version", "name", "metadata", "type", "features", "actions", "constants",
                   "variables", "restrict-initial", "properties", "automata", "system",
                   "functions"});
  const json::Node& type = root.at("type");
  if (type.string() == "mdp" && !options.resolve_uniformly) {
    throw InputError(type.span,
                     "an mdp is not supported: non-determinism has no probability of its own",
                     "add --uniform to take each enabled choice with equal probability");
  }
  if (type.text != "dtmc" && type.text != "ctmc" && type.text != "mdp") {
    throw InputError(
        type.span,
        fmt::format("a JANI model of the type `{}` is not supported; a dtmc or a ctmc is",
                    type.text));
  }
  if (options.properties != nullptr) {
    throw InputError::about_file(options.properties->name,
                                 "a JANI model stores its properties; write others out with -p");
  }
  Model model;
  model.dynamics =
      MarkovChain{.is_continuous = type.text == "ctmc", .resolved_uniformly = type.text == "mdp"};
  model.arithmetic = arithmetic;
  return model;
}

class JaniReader final : public Reader {
 public:
  JaniReader(const Source& source, ReadOptions options)
      : root_(json::read(source)),
        model_(empty_model(root_, options)),
        given_(std::move(options.constants)),
        scope_(model_, given_),
        properties_(scope_, model_, read_network(root_, scope_, model_)) {}

  [[nodiscard]] const Model& model() const override { return model_; }
  [[nodiscard]] const GivenConstants& constants() const override { return given_; }

  [[nodiscard]] std::vector<std::string> stored_names() const override {
    std::vector<std::string> names;
    for (const json::Node& stored : root_.list("properties")) {
      names.push_back(stored.at("name").string());
    }
    return names;
  }

  Property stored_property(std::size_t index) override {
    const json::Node& stored = root_.list("properties")[index];
    Property checked = properties_.stored(stored.at("expression"));
    checked.name = stored.at("name").string();
    return checked;
  }

  Property property(const Source& text) override { return properties_.written(text); }

  Expr expression(const Source& text) override {
    return scope_.check(parse_whole_expression(text, dialect()), scope_.in_property());
  }

  [[nodiscard]] Outline outline(const std::vector<Span>& /*criteria*/) const override {
    refuse_edits();
  }
  [[nodiscard]] Amendments amendments(const Remainder& /*remainder*/) const override {
    refuse_edits();
  }
  [[nodiscard]] MutationSites mutation_sites() const override { refuse_edits(); }

 private:
  [[noreturn]] void refuse_edits() const {
    throw InputError::about_file(
        root_.span.source->name,
        "a JANI model can be checked and simulated, but not sliced or mutated");
  }

  json::Node root_;
  Model model_;
  GivenConstants given_;
  Scope scope_;
  Properties properties_;
};

}  // namespace

std::unique_ptr<Reader> read(const Source& source, ReadOptions options) {
  return std::make_unique<JaniReader>(source, std::move(options));
}

}  // namespace sosie::jani
