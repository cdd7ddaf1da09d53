#include "formats/sos/reader.hpp"

#include <fmt/core.h>

#include "formats/common/property_checker.hpp"
#include "formats/sos/checker.hpp"
#include "formats/sos/parser.hpp"
#include "formats/sos/statement_parser.hpp"

namespace sosie::sos {
namespace {

File parse(const Source& source, const Source* goals) {
  File file = parse_model(source);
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
  SosReader(const Source& source, ReadOptions options)
      : file_(parse(source, options.properties)),
        given_(std::move(options.constants)),
        checker_(file_, model_, given_) {
    std::set<std::string> names;
    for (const auto& [name, written] : file_.goals) {
      if (!name.text.empty() && !names.insert(name.text).second) {
        throw InputError(name.span, fmt::format("there is already a goal `{}`", name.text));
      }
      goals_.push_back(check(written));
      goals_.back().name = name.text;
    }
  }

  [[nodiscard]] const Model& model() const override { return model_; }
  [[nodiscard]] const GivenConstants& constants() const override { return given_; }

  [[nodiscard]] std::vector<std::string> stored_names() const override {
    std::vector<std::string> names;
    names.reserve(goals_.size());
    for (const Property& goal : goals_) {
      names.push_back(goal.name);
    }
    return names;
  }

  Property stored_property(std::size_t index) override { return goals_[index]; }

  Property property(const Source& text) override {
    return check(parse_whole_property(Cursor(text), goal_dialect()));
  }

  Expr expression(const Source& text) override {
    return checker_.observation(parse_whole_expression(text, goal_dialect()));
  }

 private:
  Property check(const syntax::Property& written) {
    const auto observe = [&](const syntax::Expr& part) { return checker_.observation(part); };
    return check_property(written, {model_, observe, refuse_rewards});
  }

  File file_;
  Model model_;
  GivenConstants given_;
  Checker checker_;
  std::vector<Property> goals_;
};

}  // namespace

std::unique_ptr<Reader> read(const Source& source, ReadOptions options) {
  return std::make_unique<SosReader>(source, std::move(options));
}

}  // namespace sosie::sos
