#include "formats/machines/alphabet.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lts/directions.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

constexpr std::size_t prefix_length = std::string_view("ctr ").size();
constexpr std::string_view wait_prefix = "ctr wait ";

bool has_prefix(std::string_view text) {
  return text.starts_with("ctr ") || text.starts_with("obs ");
}

LabelKind kind_of(Label label, const std::string& text) {
  if (label == lts::internal) {
    return LabelKind::internal;
  }
  if (text == lts::quiescence_text) {
    return LabelKind::quiescence;
  }
  if (text.starts_with("ctr ")) {
    return LabelKind::input;
  }
  return has_prefix(text) && delay_named(text.substr(prefix_length)) ? LabelKind::delay
                                                                     : LabelKind::output;
}

}  // namespace

Label Alphabet::add(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  return labels_.add(text);
}

Label Alphabet::delay(Milliseconds time) {
  return output("after(" + seconds_text(time) + ")");
}

Label Alphabet::wait(Milliseconds time) {
  return add(std::string(wait_prefix) + seconds_text(time));
}

Label Alphabet::quiescence() {
  return add(lts::quiescence_text);
}

Label Alphabet::fault(std::string_view cause) {
  const std::scoped_lock lock(mutex_);
  const Label label = labels_.add("a fault: " + std::string(cause));
  faults_.insert(label);
  return label;
}

bool Alphabet::is_fault(Label label) const {
  const std::scoped_lock lock(mutex_);
  return faults_.contains(label);
}

std::string Alphabet::text(Label label) const {
  const std::scoped_lock lock(mutex_);
  return labels_[label];
}

std::vector<std::string> Alphabet::texts(const Trace& trace) const {
  const std::scoped_lock lock(mutex_);
  return labels_.texts_of(trace);
}

std::string Alphabet::name(Label label) const {
  const std::string whole = text(label);
  return has_prefix(whole) ? whole.substr(prefix_length) : whole;
}

LabelKind Alphabet::kind(Label label) const {
  return kind_of(label, text(label));
}

std::vector<LabelKind> Alphabet::kinds() const {
  const std::scoped_lock lock(mutex_);
  std::vector<LabelKind> all(labels_.size());
  for (Label label = 0; label < all.size(); ++label) {
    all[label] = kind_of(label, labels_[label]);
  }
  return all;
}

std::string describe(const Trace& trace, const Alphabet& alphabet) {
  constexpr std::ptrdiff_t longest = 30;
  const std::ptrdiff_t skipped = std::max<std::ptrdiff_t>(std::ssize(trace) - longest, 0);
  return (skipped > 0 ? counted(skipped, "step") + " and then " : "") +
         join(alphabet.texts({trace.begin() + skipped, trace.end()}), ", ");
}

std::string seconds_text(Milliseconds time) {
  std::string text = fmt::format("{}.{:03}", time / 1000, time % 1000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

std::optional<Milliseconds> milliseconds_of(double amount, Milliseconds unit) {
  constexpr double longest = 1e13;
  const double exact = amount * static_cast<double>(unit);
  if (exact >= 0 && exact <= longest && std::abs(exact - std::round(exact)) < 1e-3) {
    return std::llround(exact);
  }
  return std::nullopt;
}

std::optional<Milliseconds> delay_named(std::string_view name) {
  constexpr std::string_view opening = "after(";
  if (!name.starts_with(opening) || !name.ends_with(')')) {
    return std::nullopt;
  }
  const std::optional<double> seconds =
      parse_real(name.substr(opening.size(), name.size() - opening.size() - 1));
  return seconds ? milliseconds_of(*seconds) : std::nullopt;
}

std::optional<Milliseconds> wait_named(std::string_view text) {
  const std::optional<double> seconds =
      text.starts_with(wait_prefix) ? parse_real(text.substr(wait_prefix.size())) : std::nullopt;
  const std::optional<Milliseconds> time = seconds ? milliseconds_of(*seconds) : std::nullopt;
  return time == 0 ? std::nullopt : time;
}

std::optional<std::string> error_in_delay(std::string_view text) {
  if (text.starts_with(wait_prefix) && text.find_first_of("-.0123456789") == wait_prefix.size() &&
      !wait_named(text)) {
    return fmt::format(
        "`{}` is no wait: that is a number of seconds, above 0, in whole milliseconds",
        text.substr(prefix_length));
  }
  if (!text.starts_with("obs after(") || delay_named(text.substr(prefix_length))) {
    return std::nullopt;
  }
  return fmt::format("`{}` is no delay: that is a number of seconds, from 0, in whole milliseconds",
                     text.substr(prefix_length));
}

}  // namespace sosie::machines
