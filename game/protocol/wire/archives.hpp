// The two directions of the codec. fields.hpp describes each message once, to an archive that
// either writes its values into a Packet or reads them out of one.
#pragma once

#include "packet.pb.h"
#include "protocol/wire/codec.hpp"

namespace terrapin::game::wire {

class Writer {
 public:
  static constexpr bool reads = false;

  template <class T>
  void integer(const T& value, std::int64_t /*least*/, std::int64_t /*most*/) {
    packet.add_integers(static_cast<std::int64_t>(value));
  }
  void real(double value, double /*least*/, double /*most*/) { packet.add_reals(value); }
  void text(const std::string& value, std::size_t /*most*/) {
    packet.add_integers(std::ssize(value));
    packet.mutable_texts()->append(value);
  }
  std::size_t count(std::size_t size, std::size_t /*most*/) {
    packet.add_integers(static_cast<std::int64_t>(size));
    return size;
  }
  /// Only what is read can be wrong.
  static bool require(bool /*holds*/) { return true; }
  static bool is_sound() { return true; }

  Packet packet;
  Bounds bounds;
  int depth = 0;  ///< Of a reply's lists.
};

/// After the first mistake it gives harmless values, and no more elements.
class Reader {
 public:
  static constexpr bool reads = true;

  template <class T>
  void integer(T& value, std::int64_t least, std::int64_t most) {
    const std::int64_t read =
        require(integers_ < packet.integers_size()) ? packet.integers(integers_++) : 0;
    value = static_cast<T>(require(read >= least && read <= most) ? read : 0);
  }
  void real(double& value, double least, double most) {
    const double read = require(reals_ < packet.reals_size()) ? packet.reals(reals_++) : 0;
    value = require(read >= least && read <= most) ? read : 0;
  }
  void text(std::string& value, std::size_t most) {
    std::size_t size = 0;
    integer(size, 0, static_cast<std::int64_t>(std::min(most, packet.texts().size() - bytes_)));
    value = packet.texts().substr(bytes_, size);
    bytes_ += size;
  }
  /// Each element takes an integer at least, and far more in memory; so all lists share a limit.
  std::size_t count(std::size_t /*size*/, std::size_t most) {
    std::size_t size = 0;
    integer(size, 0,
            std::min<std::int64_t>(static_cast<std::int64_t>(std::min(most, elements_left_)),
                                   packet.integers_size() - integers_));
    elements_left_ -= size;
    return size;
  }
  bool require(bool holds) { return is_sound_ = is_sound_ && holds; }
  bool is_sound() const { return is_sound_; }
  bool is_finished() const {
    return integers_ == packet.integers_size() && reals_ == packet.reals_size() &&
           bytes_ == packet.texts().size();
  }

  Packet packet;
  Bounds bounds;
  int depth = 0;

 private:
  int integers_ = 0;  // these three have been read
  int reals_ = 0;
  std::size_t bytes_ = 0;
  std::size_t elements_left_ = 1 << 20;
  bool is_sound_ = true;
};

}  // namespace terrapin::game::wire
