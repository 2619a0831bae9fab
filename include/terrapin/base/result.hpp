// How the engine reports bad input and failed I/O. It never prints and never throws for either.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace terrapin {

struct Error {
  /// For people: names the cause and, where there is one, the remedy.
  std::string message{};
};

template <class T = void>
using Result = tl::expected<T, Error>;

/// `return fail("why");` from a function that returns any Result.
inline tl::unexpected<Error> fail(std::string message) {
  return tl::unexpected<Error>(Error{std::move(message)});
}
inline tl::unexpected<Error> fail(Error error) {
  return tl::unexpected<Error>(std::move(error));
}

/// For programs that prefer exceptions: the value, or std::runtime_error with the message.
template <class T>
T must(Result<T> result) {
  if (!result) {
#ifdef __cpp_exceptions
    throw std::runtime_error(result.error().message);
#else
    std::abort();
#endif
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

}  // namespace terrapin
