#include "protocol/wire/codec.hpp"

#include "protocol/wire/fields.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::game::wire {
namespace {

template <class Message>
std::string encode_any(const Message& message) {
  Writer writer;
  writer.packet.set_kind(static_cast<std::uint32_t>(message.index()));
  Fields(writer).alternative(const_cast<Message&>(message), message.index());
  return writer.packet.SerializeAsString();
}

// A later version may add to its greeting.
bool may_be_longer(const ToServer& message) {
  const auto* hello = std::get_if<Hello>(&message);
  return hello != nullptr && hello->version != protocol_version;
}
bool may_be_longer(const ToClient& /*message*/) {
  return false;
}

template <class Message>
Result<Message> decode_any(std::string_view bytes, const Bounds& bounds) {
  Reader reader;
  reader.bounds = bounds;
  Message message;
  if (reader.require(reader.packet.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))) {
    Fields(reader).alternative(message, reader.packet.kind());
  }
  if (!reader.is_sound() || !(reader.is_finished() || may_be_longer(message))) {
    return fail(ErrorKind::invalid, "a message was malformed, or beyond the limits");
  }
  return message;
}

// An archive that only sums up.
struct Hasher {
  static constexpr bool reads = false;

  template <class T>
  void integer(const T& value, std::int64_t /*least*/, std::int64_t /*most*/) {
    sum = mix(sum + static_cast<std::uint64_t>(value));
  }
  void real(double value, double /*least*/, double /*most*/) {
    sum = mix(sum + std::bit_cast<std::uint64_t>(value));
  }
  void text(const std::string& value, std::size_t /*most*/) { sum += hash_text(value); }

  Bounds bounds;
  std::uint64_t sum = 0;
};

}  // namespace

std::string encode(const ToServer& message) {
  return encode_any(message);
}

std::string encode(const ToClient& message) {
  return encode_any(message);
}

Result<ToServer> decode_to_server(std::string_view bytes, const Bounds& bounds) {
  return decode_any<ToServer>(bytes, bounds);
}

Result<ToClient> decode_to_client(std::string_view bytes, const Bounds& bounds) {
  return decode_any<ToClient>(bytes, bounds);
}

std::uint32_t hash_state(const PlayerState& player) {
  Hasher hasher;
  Fields(hasher).of(const_cast<PlayerState&>(player));
  return static_cast<std::uint32_t>(hasher.sum);
}

Input as_sent(const Input& input) {
  const auto round_to = [](double value, double steps, double most) {
    return std::isnan(value)
               ? 0
               : static_cast<double>(std::llround(std::clamp(value, -most, most) * steps)) / steps;
  };
  Input sent = input;
  sent.forward = round_to(input.forward, input_steps, 1);
  sent.right = round_to(input.right, input_steps, 1);
  if (input.look) {
    sent.look = {round_to(std::fmod(input.look->yaw_degrees, 360), look_steps, 360),
                 round_to(input.look->pitch_degrees, look_steps, 90)};
  }
  return sent;
}

}  // namespace terrapin::game::wire
