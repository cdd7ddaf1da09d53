#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

/// Random streams. A stream is one 64-bit counter behind a mixer (SplitMix64), so a run can afford
/// one for every draw site of every constituent, and starting one costs a single mix.
///
/// Native code repeats this arithmetic and the first try of `exponential`, for one run
/// (engine/jit/draws), for lanes (engine/lanes/lane_draws) and for batches of normal draws
/// (engine/runtime/normal_draws). A change here must be made there too.
namespace sosie::random {

using Stream = std::uint64_t;

constexpr std::uint64_t increment = 0x9E3779B97F4A7C15U;
constexpr std::uint64_t first_multiplier = 0xBF58476D1CE4E5B9U;
constexpr std::uint64_t second_multiplier = 0x94D049BB133111EBU;

constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * first_multiplier;
  bits = (bits ^ (bits >> 27U)) * second_multiplier;
  return bits ^ (bits >> 31U);
}

/// The key of something inside the thing that `parent` keys. The order of the two matters.
constexpr std::uint64_t derive(std::uint64_t parent, std::uint64_t child) {
  return mix(parent + (child + 1) * increment);
}

constexpr std::uint64_t key_of(std::string_view name) {
  std::uint64_t key = 0;
  for (const char letter : name) {
    key = derive(key, static_cast<unsigned char>(letter));
  }
  return key;
}

/// The parent of the keys of all runs with this seed.
constexpr std::uint64_t key_of_seed(std::uint64_t seed) {
  return derive(key_of("seed"), seed);
}

constexpr std::uint64_t run_key(std::uint64_t seed, std::int64_t run) {
  return derive(key_of_seed(seed), static_cast<std::uint64_t>(run));
}

inline std::uint64_t next(Stream& stream) {
  stream += increment;
  return mix(stream);
}

/// Uniform on [0, 1).
inline double unit(Stream& stream) {
  return static_cast<double>(static_cast<std::int64_t>(next(stream) >> 11U)) * 0x1p-53;
}

/// Uniform on 0 .. count-1. The bias is at most count / 2^64.
inline std::int64_t below(Stream& stream, std::int64_t count) {
  const __uint128_t product = __uint128_t{next(stream)} * static_cast<std::uint64_t>(count);
  return static_cast<std::int64_t>(product >> 64U);
}

/// Uniform on the positions of something of this size.
inline std::size_t position(Stream& stream, std::size_t size) {
  return static_cast<std::size_t>(below(stream, static_cast<std::int64_t>(size)));
}

/// Unlike `std::shuffle`, it gives the same order with every standard library.
template <typename Items>
void shuffle(Items& items, Stream& stream) {
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[position(stream, left)]);
  }
}

constexpr std::size_t ziggurat_layers = 256;
/// The width of each layer of the ziggurat, followed by 0.
const double* ziggurat_widths();

/// Exponential with rate 1; never 0.
double exponential(Stream& stream);

/// Normal with mean 0 and deviation 1.
double normal(Stream& stream);

}  // namespace sosie::random
