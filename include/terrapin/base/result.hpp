// How the engine reports bad input and failed I/O. It never prints and never throws for either.
// A broken rule of use, such as two threads in one World, is named on standard error and aborts.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <tl/expected.hpp>
#include <utility>

#include "terrapin/version.hpp"

namespace terrapin {

/// What went wrong, for code to test. Later releases may add kinds.
enum class ErrorKind : std::uint8_t {
  other,           ///< None was given, or your own callback threw.
  invalid,         ///< An argument or a file is malformed, or does not fit the rest.
  not_found,       ///< There is no such file, name or id.
  too_large,       ///< Beyond a stated limit.
  outside_world,   ///< Beyond the world's limits.
  not_loaded,      ///< It will work once that land is loaded.
  wrong_time,      ///< The call is not allowed just now, such as an edit in a chunk listener.
  vetoed,          ///< A veto refused the edit.
  abandoned,       ///< The transaction was given up.
  in_use,          ///< Another program or World has it.
  damaged,         ///< Stored bytes fail their checks.
  missing_blocks,  ///< Stored edits name blocks that the table lacks.
  newer_version,   ///< It needs a later release.
  io,              ///< The system refused to read or write.
  out_of_memory,   ///< Of the machine, the GPU or a mesh sink.
  gpu,             ///< There is no usable one, or it failed.
};

struct Error {
  /// For people: names the cause and, where there is one, the remedy. Its wording may change.
  std::string message{};
  ErrorKind kind = ErrorKind::other;
};

template <class T = void>
using Result = tl::expected<T, Error>;

/// `return fail("why");` from a function that returns any Result.
[[nodiscard]] inline tl::unexpected<Error> fail(ErrorKind kind, std::string message) {
  return tl::unexpected<Error>(Error{std::move(message), kind});
}
[[nodiscard]] inline tl::unexpected<Error> fail(std::string message) {
  return tl::unexpected<Error>(Error{std::move(message)});
}
[[nodiscard]] inline tl::unexpected<Error> fail(Error error) {
  return tl::unexpected<Error>(std::move(error));
}

/// What `must` throws.
class ResultError : public std::runtime_error {
 public:
  explicit ResultError(const Error& error) : std::runtime_error(error.message), kind(error.kind) {}

  ErrorKind kind;
};

/// For programs that prefer exceptions: the value, or a ResultError.
template <class T>
T must(Result<T> result) {
  if (!result) {
#ifdef __cpp_exceptions
    throw ResultError(result.error());
#else
    std::abort();
#endif
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

}  // namespace terrapin
