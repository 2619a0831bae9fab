// Hashes that give the same value on every machine. Generators take all their chance from them, so
// their results can never change.
#pragma once

#include <cstdint>
#include <string_view>

namespace terrapin {

/// A bijection in which every input bit affects every output bit (the SplitMix64 step).
constexpr std::uint64_t mix(std::uint64_t value) {
  value += 0x9E3779B97F4A7C15U;
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
  return value ^ (value >> 31);
}

/// `hash(seed, x, y, z)`: any number of integers, in order.
template <class... Integers>
constexpr std::uint64_t hash(std::uint64_t seed, Integers... values) {
  seed = mix(seed);
  ((seed = mix(seed ^ static_cast<std::uint64_t>(values))), ...);
  return seed;
}

constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t state = mix(text.size());
  for (const char letter : text) {
    state = mix(state ^ static_cast<unsigned char>(letter));
  }
  return state;
}

/// A hash as a number in [0, 1).
constexpr float unit_float(std::uint64_t hashed) {
  return static_cast<float>(hashed >> 40) * 0x1p-24F;
}

/// A stream of choices that follows from one hash.
class Dice {
 public:
  explicit constexpr Dice(std::uint64_t seed) : state_(seed) {}

  /// In [0, 1).
  constexpr float unit() { return unit_float(state_ = mix(state_)); }
  /// Both ends included.
  constexpr int between(int low, int high) {
    state_ = mix(state_);
    return low + static_cast<int>((state_ >> 32) % static_cast<std::uint64_t>(high - low + 1));
  }

 private:
  std::uint64_t state_;
};

}  // namespace terrapin
