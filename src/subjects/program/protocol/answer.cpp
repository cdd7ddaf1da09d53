// A line is not built as a tree. Each value is looked up by its path as it comes, so
// `{"land": {"dead": 3}}` and `{"land.dead": 3}` are the same, and what no goal reads costs little.

#include "subjects/program/protocol/answer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/child.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::external {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse_line(const std::string& line, const std::string& fault) {
  constexpr std::size_t shown_bytes = 200;
  std::size_t end = std::min(line.size(), shown_bytes);
  while (end > 0 && continues_character(line[end])) {
    --end;
  }
  throw ChildFailure(fmt::format("the program wrote `{}{}`, which {}",
                                 printable(std::string(trim(line.substr(0, end)))),
                                 end < line.size() ? "..." : "", fault));
}

/// Many languages write 3 as 3.0, and C has no other truth values than 0 and 1.
std::optional<Word> whole_value_of(const Json& value) {
  constexpr double beyond_ints = 0x1p63;
  if (value.is_number_float()) {
    const auto real = value.get<double>();
    return real == std::floor(real) && std::fabs(real) < beyond_ints
               ? std::optional(static_cast<Word>(real))
               : std::nullopt;
  }
  const bool fits = value.is_number_unsigned() ? value.get<Word>() >= 0 : value.is_number();
  return fits ? std::optional(value.get<Word>()) : std::nullopt;
}

std::optional<Word> value_as(const Type& type, const Json& value) {
  if (type.is(TypeKind::real)) {
    return value.is_number() ? std::optional(to_word(value.get<double>())) : std::nullopt;
  }
  if (type.is(TypeKind::enumeration)) {
    return value.is_string() ? parse_value(type, value.get<std::string>()) : std::nullopt;
  }
  const std::optional<Word> whole = whole_value_of(value);
  if (type.is(TypeKind::integer) || whole == 0 || whole == 1) {
    return whole;
  }
  return value.is_boolean() ? std::optional<Word>(value.get<bool>()) : std::nullopt;
}

/// Python and Java write these, though JSON lacks them. They do no harm in values that no goal
/// reads.
std::string with_null_for_no_number(std::string line) {
  for (const std::string_view word : {"NaN", "-Infinity", "Infinity"}) {
    line = replace_all(line, word, "null");
  }
  return line;
}

std::string values_of(const Type& type) {
  return type.is(TypeKind::enumeration) ? "one of " + first_few(type.values)
                                        : "of type " + type.name;
}

}  // namespace

/// The handler that the SAX parser of nlohmann::json calls.
class AnswerReader::Events {
 public:
  Events(const AnswerReader& reader, const std::string& line, std::span<Word> values)
      : reader_(reader), line_(line), values_(values), is_missing_(reader.is_due_) {}

  bool null() { return take(nullptr); }
  bool boolean(bool value) { return take(value); }
  bool number_integer(std::int64_t value) { return take(value); }
  bool number_unsigned(std::uint64_t value) { return take(value); }
  bool number_float(double value, const std::string& /*text*/) { return take(value); }
  bool string(const std::string& value) { return take(value); }
  static bool binary(const Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return enter(std::nullopt); }
  bool start_array(std::size_t /*size*/) { return enter(0); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }
  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                          const Json::exception& /*error*/) {
    return false;
  }

  bool key(const std::string& name) {
    if (levels_.size() == 1) {
      member_ = name;
      path_.clear();
      return true;
    }
    path_.resize(levels_.back().path_size);
    path_.append(path_.empty() ? "" : ".").append(name);
    if (is_in_state()) {
      require_declared_indices(levels_.back().path_size);
    }
    return true;
  }

  /// Whether the line holds a state.
  [[nodiscard]] bool conclude(std::int64_t tick) const {
    if (ends_ && has_state_) {
      refuse_line(line_, "has both a `state` and `end`; the end needs a line of its own");
    }
    if (ends_) {
      return false;
    }
    if (!has_state_ || !tick_) {
      refuse_line(line_, R"(is neither {"tick": N, "state": {...}} nor {"end": true})");
    }
    if (tick_ != tick) {
      refuse_line(line_, fmt::format("is not the state of tick {}; a run counts from 0, and an "
                                     "answer has no more states than were asked for",
                                     tick));
    }
    const auto missing = std::find(is_missing_.begin(), is_missing_.end(), true);
    if (missing != is_missing_.end()) {
      const engine::Slot& slot = *(reader_.slots_.begin() + (missing - is_missing_.begin()));
      refuse_line(line_, fmt::format("has no value for `{}`", slot.name));
    }
    return true;
  }

 private:
  struct Level {
    std::size_t path_size = 0;
    std::optional<std::int64_t> next_index;  ///< empty unless this level is a list
  };

  [[nodiscard]] bool is_in_state() const { return levels_.size() > 1 && member_ == "state"; }

  /// Makes the path that of the value which starts here.
  void step() {
    if (!is_in_state() || !levels_.back().next_index) {
      return;
    }
    path_.resize(levels_.back().path_size);
    path_.append("[").append(std::to_string((*levels_.back().next_index)++)).append("]");
    require_declared_indices(levels_.back().path_size);
  }

  /// Refuses an index, in the path from offset `from` on, that is beyond the declared length. A sum
  /// over only a part of a list would be wrong without notice.
  void require_declared_indices(std::size_t from) const {
    for (std::size_t at = path_.find('[', from); at != std::string::npos;
         at = path_.find('[', at + 1)) {
      const auto list = reader_.lengths_.find(path_.substr(0, at));
      const std::string_view index =
          std::string_view(path_).substr(at + 1, path_.find(']', at) - at - 1);
      if (list != reader_.lengths_.end() && parse_integer(index) >= list->second) {
        refuse_line(line_, fmt::format("has more than the declared {} in `{}`",
                                       counted(list->second, "element"), list->first));
      }
    }
  }

  bool enter(std::optional<std::int64_t> first_index) {
    step();
    has_state_ |= levels_.size() == 1 && member_ == "state" && !first_index;
    levels_.push_back({path_.size(), first_index});
    return levels_.size() <= limits::nesting;
  }

  bool leave() {
    levels_.pop_back();
    return true;
  }

  bool take(const Json& value) {
    step();
    if (levels_.size() == 1) {
      ends_ |= member_ == "end" && value == true;
      tick_ = member_ == "tick" ? whole_value_of(value) : tick_;
    }
    const auto found = reader_.positions_.find(path_);
    if (!is_in_state() || found == reader_.positions_.end() || !reader_.is_due_[found->second]) {
      return true;
    }
    const Type& type = *reader_.slots_[found->second].type;
    const std::optional<Word> word = value_as(type, value);
    if (!word) {
      refuse_line(line_, fmt::format("gives `{}` the value {:.60}, and that is not {}", path_,
                                     value.dump(), values_of(type)));
    }
    values_[found->second] = *word;
    is_missing_[found->second] = false;
    return true;
  }

  const AnswerReader& reader_;
  const std::string& line_;
  std::span<Word> values_;
  std::vector<bool> is_missing_;
  std::vector<Level> levels_;
  std::string member_;  ///< the current key of the outermost object
  std::string path_;    ///< within that member
  std::optional<Word> tick_;
  bool has_state_ = false;
  bool ends_ = false;
};

AnswerReader::AnswerReader(const std::vector<engine::Slot>& slots)
    : slots_(slots), is_due_(slots.size()) {
  for (std::size_t position = 0; position < slots.size(); ++position) {
    positions_[slots[position].name] = position;
    lengths_.insert(slots[position].lists.begin(), slots[position].lists.end());
  }
}

void AnswerReader::set_team(const Team& team) {
  for (std::size_t position = 0; position < slots_.size(); ++position) {
    const std::optional<std::size_t>& owner = slots_[position].owner;
    is_due_[position] = !owner || std::ranges::binary_search(team.constituents, *owner);
  }
}

bool AnswerReader::read(const std::string& line, std::int64_t tick, std::span<Word> values) {
  const auto parse = [&](const std::string& text) {
    std::ranges::fill(values, 0);
    Events events(*this, line, values);
    // The parser takes a zero byte for the end.
    const bool is_json = text.find('\0') == std::string::npos && Json::sax_parse(text, &events);
    return is_json ? std::optional(events.conclude(tick)) : std::nullopt;
  };
  std::optional<bool> has_state = parse(line);
  has_state = has_state ? has_state : parse(with_null_for_no_number(line));
  if (!has_state) {
    refuse_line(line, trim(line).starts_with("{\"")
                          ? "is not JSON"
                          : "is not JSON; all other output belongs on standard error");
  }
  return *has_state;
}

}  // namespace sosie::external
