#pragma once

#include <cstdint>

/// The program is built for any processor of its family. These run a piece of it with the wider
/// vector instructions that the host has. No operation is fused or reordered, so every width gives
/// the same bits.
namespace sosie::engine {

enum class Vectors : std::uint8_t { basic, avx2, avx512 };

#ifdef __x86_64__

inline Vectors host_vectors() {
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    return Vectors::avx512;
  }
  return __builtin_cpu_supports("avx2") ? Vectors::avx2 : Vectors::basic;
}

template <auto Function, typename... Arguments>
[[gnu::target("avx2")]] void call_with_avx2(Arguments... arguments) {
  Function(arguments...);
}

template <auto Function, typename... Arguments>
[[gnu::target("avx512dq,avx512vl")]] void call_with_avx512(Arguments... arguments) {
  Function(arguments...);
}

/// The host must have the `vectors`. The function must be `always_inline`, so that it is compiled
/// once for each of them.
template <auto Function, typename... Arguments>
void call_with(Vectors vectors, Arguments... arguments) {
  if (vectors == Vectors::avx512) {
    call_with_avx512<Function>(arguments...);
  } else if (vectors == Vectors::avx2) {
    call_with_avx2<Function>(arguments...);
  } else {
    Function(arguments...);
  }
}

#else

inline Vectors host_vectors() {
  return Vectors::basic;
}

template <auto Function, typename... Arguments>
void call_with(Vectors /*vectors*/, Arguments... arguments) {
  Function(arguments...);
}

#endif

}  // namespace sosie::engine
