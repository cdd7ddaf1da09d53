#include "subjects/model/model_version.hpp"

#include <utility>

#include "analyses/mutation/models/question.hpp"
#include "analyses/slicing/slice.hpp"
#include "subjects/model/criteria.hpp"
#include "support/fingerprint.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

ObservedPart part_with(const std::vector<std::string>& words) {
  return {fingerprint_of(words), stable_hash_of(words)};
}

/// The name of the random stream that a node draws from. Empty if it leads to no draw.
std::string stream_of(const Expr& node, const Model& model) {
  if (const auto* call = node.as<expr::Call>()) {
    return model.functions[call->function].effects.draws ? call->label : "";
  }
  if (const auto* aggregate = node.as<expr::Aggregate>()) {
    return aggregate->label;
  }
  return node.as<expr::Draw>() != nullptr ? node.as<expr::Draw>()->label : "";
}

/// Labels and ranks count through the streams that they give, and not as words.
std::vector<std::string> words_of_slice(const LoadedModel& subject, const Outline& outline,
                                        const slicing::Slice& made) {
  const Source text{"", edited_text(subject.source(), outline.cuts(made.kept))};
  std::vector<std::string> words;
  bool is_label = false;
  for (const Token& token : tokens_in(whole_of(text))) {
    if (!std::exchange(is_label, token.text() == "@") && !is_label) {
      words.emplace_back(token.text());
    }
  }
  const auto add_streams = [&](const Expr& root) {
    for_each_node(root, [&](const Expr& node) {
      const std::string stream = stream_of(node, subject.model());
      if (!stream.empty() && made.kept[outline.part_at(node.span)]) {
        words.emplace_back(stream);
      }
    });
  };
  for_each_body(subject.model(), [&](const Block& body) {
    for_each_statement(body, [&](const Stmt& statement) {
      std::ranges::for_each(statement.operands, add_streams);
    });
  });
  for (const Event& event : subject.model().events()) {
    for (const std::optional<Expr>* time : {&event.first, &event.period}) {
      if (*time) {
        add_streams(**time);
      }
    }
  }
  words.push_back(join(made.idle, ","));
  return words;
}

/// A slice takes the constants in its goals as they are, so any of these may be one that it relies
/// on.
std::set<std::string> names_behind(std::vector<Span> texts, const Outline& outline,
                                   const Source* properties) {
  if (properties != nullptr) {
    texts.push_back(whole_of(*properties));
  }
  std::set<std::string> names;
  for (const PartId id : mutation::definitions_behind(texts, outline, true)) {
    names.insert(outline.parts()[id].name);
  }
  for (const Span& text : texts) {
    std::ranges::for_each(tokens_in(text),
                          [&](const Token& token) { names.emplace(token.text()); });
  }
  return names;
}

}  // namespace

std::vector<std::string> words_of(const Source& text) {
  std::vector<std::string> words;
  for (const Token& token : tokens_in(whole_of(text))) {
    words.emplace_back(token.text());
  }
  return words;
}

ModelVersion::ModelVersion(const ModelOptions& options, const Inputs& inputs, const Source& text,
                           const Settings& settings, const std::vector<std::string>& goals)
    : inputs_(inputs, text), subject_(options, inputs_, settings) {
  for (const std::string& goal : goals) {
    observation_.goals.push_back(subject_.property(goal));
  }
}

std::size_t ModelVersion::size() const {
  const EntityTable& entities = subject_.entity_table();
  std::size_t size =
      subject_.source().text.size() + entities.constituents().size() + entities.links().size();
  // A template of automata or a renamed module has few words for its variables.
  size += 100 * subject_.model().variables.size();
  for (const Group& group : subject_.model().groups()) {
    size += group.attributes.size() / 10;
  }
  return size;
}

ObservedPart ModelVersion::observed_part(const std::set<std::string>& varied) const {
  if (!subject_.options().slices) {
    return part_with(words_of(subject_.source()));
  }
  const slicing::SlicingCriterion criterion{goals()};
  const std::vector<Span> texts = texts_of(criterion, subject_);
  const Outline outline = subject_.reader().outline(texts);
  const Setup no_setup;
  try {
    const slicing::Slice made =
        slicing::slice_model({subject_.model(), outline, criterion, no_setup, {}, false});
    std::set<std::string> fixed = names_behind(texts, outline, inputs_.properties);
    fixed.insert(made.fixed.begin(), made.fixed.end());
    const bool holds_for_all =
        std::ranges::none_of(varied, [&](const std::string& name) { return fixed.contains(name); });
    return part_with(holds_for_all ? words_of_slice(subject_, outline, made)
                                   : words_of(subject_.source()));
  } catch (const InputError&) {
    return part_with(words_of(subject_.source()));  // it is too large to slice
  }
}

const EntityTable& ModelVersion::entity_table(const std::vector<const ParameterTest*>& tests,
                                              bool as_slice) {
  if (!as_slice) {
    return subject_.entity_table();
  }
  if (sliced_) {
    return sliced_->entity_table();
  }
  Setup all;
  for (const ParameterTest* test : tests) {
    const Setup own = subject_.request(test->settings, goals()).setup;
    all.attributes.insert(all.attributes.end(), own.attributes.begin(), own.attributes.end());
  }
  return sliced_.emplace(subject_, goals(), all).entity_table();
}

/// A run can fail only at a fault site, and a slice has no site that the whole model lacks. An idle
/// constituent, though, skips the sites that it shares with others.
bool ModelVersion::may_run_as_slice(const std::vector<const ParameterTest*>& tests) {
  const EntityTable& whole = subject_.entity_table();
  const EntityTable& slice = entity_table(tests, true);
  if (&slice == &whole || !std::ranges::equal(slice.model().groups(), whole.model().groups(), {},
                                              &Group::idle, &Group::idle)) {
    return false;
  }
  return lowered(tests, true).program.sites.size() == lowered(tests, false).program.sites.size();
}

engine::Lowered ModelVersion::lowered(const std::vector<const ParameterTest*>& tests,
                                      bool as_slice) {
  return engine::lower(entity_table(tests, as_slice), observation_);
}

std::unique_ptr<engine::Engine> ModelVersion::simulator(
    const std::vector<const ParameterTest*>& tests, bool as_slice, engine::CodeCache* cache,
    const engine::Rewrite& rewrite) {
  // Probes are no runs that the user has asked for, so they are compiled only if that pays.
  const engine::Executor asked = subject_.options().executor;
  const bool is_free = rewrite.is_observer && asked == engine::Executor::compile;
  return std::make_unique<engine::Engine>(entity_table(tests, as_slice), observation_,
                                          is_free ? engine::Executor::automatic : asked, cache,
                                          rewrite);
}

}  // namespace sosie::subjects
