// Works out the quantity and the unit of a column from its heading. A unit is sought in brackets
// first, and then among the words. The unit decides the quantity if there is one, and otherwise a
// vocabulary in several languages does. `is_clear` and `qualifier` tell the caller where that would
// be a guess, so that it can ask the user.

#include "formats/energy/signals/heading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "formats/energy/units.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using Quantity = Heading::Quantity;

struct Vocabulary {
  Quantity quantity;
  std::string_view letter;
  std::string_view german;
  std::set<std::string> words;
  std::optional<double> (*size_of)(std::string_view unit);
  std::string_view usual_units;
};

const std::array<Vocabulary, 5>& vocabularies() {
  static const std::array<Vocabulary, 5> all = {
      {{Quantity::time,
        "t",
        "zeit",
        {"time", "timestamp", "elapsed", "temps", "tid", "tiempo", "tempo"},
        seconds_in,
        "s, ms, us or ns"},
       {Quantity::energy,
        "e",
        "energie",
        {"energy", "énergie", "energi", "energia", "energía"},
        joules_in,
        "J or Wh, perhaps with k, m, u or n"},
       {Quantity::power,
        "p",
        "leistung",
        {"power", "puissance", "effekt", "potencia", "potenza"},
        watts_in,
        "W, perhaps with k, m, u or n"},
       {Quantity::voltage,
        "u",
        "spannung",
        {"voltage", "volts", "vbus", "tension", "spänning", "voltaje", "tensione"},
        volts_in,
        "V, perhaps with k, m or u"},
       {Quantity::current,
        "i",
        "strom",
        {"current", "amps", "amperes", "courant", "ström", "corriente", "corrente"},
        amperes_in,
        "A, perhaps with k, m, u or n"}}};
  return all;
}

/// Whether the text is a unit if letter case is ignored. Its size is not known from that, since
/// `mW` and `MW` differ by a factor of a billion.
bool looks_like_unit(std::string_view text) {
  return quantity_of_unit(text) != Quantity::other;
}

bool is_of_word(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || byte >= 0x80U;
}

/// Splits a text into words, also at a capital as in `timeSec`. A unit such as `mW` stays one word.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    const std::string& word = words.back();
    const bool is_camel_case = word.size() > 2 &&
                               std::isupper(static_cast<unsigned char>(letter)) != 0 &&
                               std::islower(static_cast<unsigned char>(word.back())) != 0;
    if (!is_of_word(letter) || is_camel_case) {
      words.emplace_back();
    }
    if (is_of_word(letter)) {
      words.back() += letter;
    }
  }
  std::erase(words, "");
  return words;
}

/// Removes the bracketed groups from the text, and gives their contents.
std::vector<std::string> take_brackets(std::string& text) {
  std::vector<std::string> groups;
  while (true) {
    const std::size_t open = text.find_first_of("([");
    const std::size_t close = text.find_first_of(")]", open);
    if (close == std::string::npos) {
      return groups;
    }
    groups.emplace_back(trim(text.substr(open + 1, close - open - 1)));
    text.erase(open, close - open + 1);
  }
}

/// A German word also counts as the end of a compound, as in Wirkleistung.
Quantity quantity_of_word(const std::string& word) {
  const std::string lower = lower_case(word);
  for (const Vocabulary& vocabulary : vocabularies()) {
    if (vocabulary.words.contains(lower) || lower.ends_with(vocabulary.german)) {
      return vocabulary.quantity;
    }
  }
  return Quantity::other;
}

/// The last word that names a quantity counts, as in `power supply voltage` and `current power`. A
/// word after a preposition does not, as in `energy over time`.
Quantity quantity_of_name(const std::string& name) {
  static const std::set<std::string> prepositions = {"over", "per", "vs", "at", "of", "by"};
  Quantity found = Quantity::other;
  for (const std::string& word : words_of(name)) {
    if (found != Quantity::other && prepositions.contains(lower_case(word))) {
      break;
    }
    found = quantity_of_word(word) == Quantity::other ? found : quantity_of_word(word);
  }
  return found;
}

Quantity quantity_of_letter(const std::string& name) {
  const std::string letter = name == "A" ? "i" : replace_all(lower_case(name), 'v', "u");
  const auto* const found = std::ranges::find(vocabularies(), letter, &Vocabulary::letter);
  return found == vocabularies().end() ? Quantity::other : found->quantity;
}

/// Whether a word of a heading is its unit. Among other words, `min` may mean a minimum and `A` a
/// channel, so such a word counts only if the rest of the heading agrees.
bool is_unit_among(const std::string& word, const std::vector<std::string>& words) {
  const Quantity quantity = quantity_of_unit(word);
  if (quantity == Quantity::other || (words.size() == 1 && lower_case(word) != "a")) {
    return quantity != Quantity::other;
  }
  const bool has_prefix = word.size() == 2 &&
                          std::islower(static_cast<unsigned char>(word[0])) != 0 &&
                          std::isupper(static_cast<unsigned char>(word[1])) != 0;
  const auto names_it = [&](const std::string& other) {
    return quantity_of_word(other) == quantity;
  };
  return quantity == Quantity::energy || quantity == Quantity::power ||
         (has_prefix && quantity != Quantity::time) || std::ranges::any_of(words, names_it) ||
         (word != words.front() && quantity_of_letter(words.front()) == quantity);
}

}  // namespace

Heading Heading::of(const table::Cell& cell) {
  const std::string& text = cell.text;
  Heading heading{text, cell.span, text};
  const std::vector<std::string> groups = take_brackets(heading.name);
  heading.name = std::string(trim(heading.name));
  std::vector<std::string> words = words_of(heading.name);
  const auto is_unit = [&](const std::string& word) { return is_unit_among(word, words); };
  // In `Power (A) [W]`, the unit is the one that fits the name.
  auto group = std::ranges::find_if(groups, [&](const std::string& one) {
    return looks_like_unit(one) && quantity_of_unit(one) == quantity_of_name(heading.name);
  });
  group = group == groups.end() ? std::ranges::find_if(groups, looks_like_unit) : group;
  if (group != groups.end()) {
    heading.unit = *group;
  } else if (const auto word = std::ranges::find_if(words, is_unit); word != words.end()) {
    heading.unit = *word;
    words.erase(word);
    heading.name = join(words, " ");
  } else if (!groups.empty()) {
    heading.unit = groups.front();
  }
  // Where all is in capitals, MW can only be milliwatts. A prefix that is spelt out has no case.
  constexpr std::size_t longest_symbol = 4;
  if ((heading.unit.size() > longest_symbol && looks_like_unit(heading.unit)) ||
      std::ranges::none_of(text, [](unsigned char letter) { return std::islower(letter) != 0; })) {
    heading.unit = lower_case(heading.unit);
  }
  return heading;
}

Quantity quantity_of_unit(std::string_view unit) {
  for (const Vocabulary& vocabulary : vocabularies()) {
    if (vocabulary.size_of(unit) || vocabulary.size_of(lower_case(unit))) {
      return vocabulary.quantity;
    }
  }
  return Quantity::other;
}

Quantity Heading::quantity() const {
  if (known_quantity) {
    return *known_quantity;
  }
  for (const Quantity quantity : {quantity_of_unit(unit), quantity_of_name(name)}) {
    if (quantity != Quantity::other) {
      return quantity;
    }
  }
  return unit.empty() ? quantity_of_letter(name) : Quantity::other;
}

std::string Heading::qualifier() const {
  static const std::vector<std::string> qualifiers = split(
      "shunt, vshunt, ushunt, vsh, sense, vsense, drop, burden, ripple, ref, vref, reference, "
      "offset, adc, raw, delta, diff, difference, change, increment, incremental, interval, "
      "step, per, remaining, remain, left, residual, rest, available, stored, capacity, charged, "
      "saved, harvested, generated, budget, limit, max, maximum, min, minimum, peak, rated, "
      "nominal, target, set, setpoint, expected, predicted, idle, baseline, loss, error, std, "
      "stddev, deviation, reactive, apparent, restenergie, blindleistung, scheinleistung",
      ',');
  if (text.find("Δ") != std::string::npos || text.find("∆") != std::string::npos) {
    return "Δ";
  }
  for (const std::string& word : words_of(text)) {
    if (word == "dE" || std::ranges::count(qualifiers, lower_case(word)) > 0) {
      return word;
    }
  }
  return "";
}

bool Heading::is_clear() const {
  static const std::set<std::string> neutral = {
      "total",    "measured",      "mean",      "avg",   "average", "cumulative", "accumulated",
      "consumed", "consumption",   "used",      "drawn", "draw",    "active",     "supply",
      "bus",      "battery",       "dc",        "ch",    "channel", "over",       "vs",
      "usage",    "instantaneous", "electrical"};
  const auto adds_nothing = [](const std::string& word) {
    const std::string stem = lower_case(word.substr(0, word.find_last_not_of("0123456789") + 1));
    return stem.empty() || neutral.contains(stem) || quantity_of_word(stem) != Quantity::other;
  };
  // `power supply` may head its voltage, and `i` count the rows.
  if ((unit.empty() && lower_case(name).ends_with("supply")) || !qualifier().empty()) {
    return false;
  }
  const bool is_letter = name != "i" && quantity_of_letter(name) != Quantity::other;
  return quantity_of_unit(unit) != Quantity::other || is_letter ||
         std::ranges::all_of(words_of(name), adds_nothing);
}

bool Heading::names_units() const {
  static const std::set<std::string> words = {"unit", "units", "uom", "einheit", "unité", "enhet"};
  return std::ranges::any_of(
      words_of(name), [](const std::string& word) { return words.contains(lower_case(word)); });
}

std::vector<std::size_t> columns_headed(const std::vector<Heading>& headings,
                                        const std::string& text) {
  std::vector<std::size_t> columns;
  for (const auto part : {&Heading::text, &Heading::name}) {
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (headings[column].*part == text) {
        columns.push_back(column);
      }
    }
    if (!columns.empty()) {
      break;
    }
  }
  return columns;
}

std::optional<double> Heading::scale() const {
  if (unit.empty() || quantity() == Quantity::other) {
    return std::nullopt;
  }
  const Vocabulary& vocabulary = vocabularies().at(static_cast<std::size_t>(quantity()));
  if (!vocabulary.size_of(unit)) {
    throw InputError(span, fmt::format("`{}` is no unit for `{}`", unit, name),
                     fmt::format("it may be {}", vocabulary.usual_units));
  }
  return vocabulary.size_of(unit);
}

}  // namespace sosie::energy
