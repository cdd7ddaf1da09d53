#include "formats/sos/reader.hpp"

#include <fmt/core.h>

#include "formats/common/property_checker.hpp"
#include "formats/sos/amendments.hpp"
#include "formats/sos/checker.hpp"
#include "formats/sos/mutation_sites.hpp"
#include "formats/sos/outline.hpp"
#include "formats/sos/parser.hpp"
#include "formats/sos/statement_parser.hpp"

namespace sosie::sos {
namespace {

File with_goals(File file, const Source* goals) {
  if (goals != nullptr) {
    parse_goal_file(*goals, file);
  }
  return file;
}

std::vector<RewardItem> refuse_rewards(const syntax::Property& written) {
  throw InputError(written.span, "a .sos model has no rewards for `R`",
                   "ask for an expectation, as in `E=? [ rescued at 100 ]`");
}

class SosReader final : public Reader {
 public:
  SosReader(const Source& source, File file, ReadOptions options)
      : source_(source),
        file_(with_goals(std::move(file), options.properties)),
        given_(std::move(options.constants)),
        checker_(file_, model_, given_) {
    std::set<std::string> names;
    for (const GoalSyntax& goal : file_.goals) {
      const Name& name = goal.name;
      const bool is_for_whole_model = options.is_slice && name.span.source != &source;
      if (!name.text.empty() && !names.insert(name.text).second) {
        if (is_for_whole_model) {
          continue;
        }
        throw InputError(name.span, fmt::format("there is already a goal `{}`", name.text));
      }
      goals_.push_back(&goal);
      if (!is_for_whole_model) {
        check(goal.property);
      }
    }
  }

  [[nodiscard]] const Model& model() const override { return model_; }
  [[nodiscard]] const GivenConstants& constants() const override { return given_; }

  [[nodiscard]] std::vector<std::string> stored_names() const override {
    std::vector<std::string> names;
    names.reserve(goals_.size());
    for (const GoalSyntax* goal : goals_) {
      names.push_back(goal->name.text);
    }
    return names;
  }

  Property stored_property(std::size_t index) override {
    Property checked = check(goals_[index]->property);
    checked.name = goals_[index]->name.text;
    return checked;
  }

  Property property(const Source& text) override {
    return check(parse_whole_property(Cursor(text), goal_dialect()));
  }

  Expr expression(const Source& text) override {
    return checker_.observation(parse_whole_expression(text, goal_dialect()));
  }

  [[nodiscard]] Outline outline(const std::vector<Span>& criteria) const override {
    return outline_of(source_, file_, model_, checker_.notes(), criteria);
  }

  [[nodiscard]] Amendments amendments(const Remainder& remainder) const override {
    return {amendments_for(remainder, source_, file_, checker_.notes(), given_)};
  }

  [[nodiscard]] MutationSites mutation_sites() const override {
    return mutation_sites_of(source_, file_, model_, checker_.notes());
  }

 private:
  Property check(const syntax::Property& written) {
    const auto observe = [&](const syntax::Expr& part) { return checker_.observation(part); };
    const auto bind = [&](const syntax::Expr& binder, const std::function<void()>& inside) {
      return checker_.bind_in_goal(binder, inside);
    };
    return check_property(written, {model_, observe, refuse_rewards, bind});
  }

  const Source& source_;
  File file_;
  Model model_;
  GivenConstants given_;
  Checker checker_;
  std::vector<const GoalSyntax*> goals_;
};

}  // namespace

std::unique_ptr<Reader> read(const Source& source, ReadOptions options) {
  return read(source, parse_model(source), std::move(options));
}

std::unique_ptr<Reader> read(const Source& source, File file, ReadOptions options) {
  return std::make_unique<SosReader>(source, std::move(file), std::move(options));
}

}  // namespace sosie::sos
