#include "formats/uppaal/reader.hpp"

#include "formats/uppaal/document.hpp"
#include "formats/uppaal/mutation_sites.hpp"
#include "formats/uppaal/outline.hpp"
#include "formats/uppaal/queries.hpp"

namespace sosie::uppaal {
namespace {

Model empty_network() {
  Model model;
  model.dynamics = Network();
  model.arithmetic = Arithmetic::loose;
  return model;
}

class UppaalReader final : public Reader {
 public:
  UppaalReader(const Source& source, ReadOptions options)
      : source_(source),
        document_(parse_document(source)),
        given_(std::move(options.constants)),
        checker_(source, document_, model_, given_) {
    // As in UPPAAL, a file of queries replaces the stored ones. The properties from a slice's
    // record do not, because a slice stores its goals as queries.
    if (options.properties != nullptr && !options.are_properties_recorded) {
      queries_ = queries_in(*options.properties);
      return;
    }
    for (const StoredQuery& query : document_.queries) {
      if (query.formula.source != nullptr) {
        queries_.push_back(query.formula);
      }
    }
  }

  [[nodiscard]] const Model& model() const override { return model_; }
  [[nodiscard]] const GivenConstants& constants() const override { return given_; }

  [[nodiscard]] std::vector<std::string> stored_names() const override {
    return std::vector<std::string>(queries_.size());
  }

  Property stored_property(std::size_t index) override {
    return read_query(queries_[index], checker_);
  }

  Property property(const Source& text) override { return read_query(whole_of(text), checker_); }

  Expr expression(const Source& text) override { return read_watch(whole_of(text), checker_); }

  [[nodiscard]] Outline outline(const std::vector<Span>& criteria) const override {
    return outline_of(source_, document_, checker_.notes(), criteria);
  }

  [[nodiscard]] Amendments amendments(const Remainder& remainder) const override {
    return amendments_for(remainder, source_, document_, checker_.notes(), given_);
  }

  [[nodiscard]] MutationSites mutation_sites() const override {
    return mutation_sites_of(source_, document_, checker_.notes());
  }

 private:
  const Source& source_;
  Document document_;
  Model model_ = empty_network();
  GivenConstants given_;
  Checker checker_;
  std::vector<Span> queries_;
};

}  // namespace

std::unique_ptr<Reader> read(const Source& source, ReadOptions options) {
  return std::make_unique<UppaalReader>(source, std::move(options));
}

}  // namespace sosie::uppaal
