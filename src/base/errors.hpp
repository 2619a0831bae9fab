#pragma once

#include <system_error>

#include "terrapin/base/result.hpp"

namespace terrapin {

/// The same error, with words before its message.
inline Error prefixed(const std::string& prefix, const Error& cause) {
  return {prefix + cause.message, cause.kind};
}

/// From the system's reason for refusing a file.
inline Error file_error(const std::error_code& code) {
  return {code.message(),
          code == std::errc::no_such_file_or_directory ? ErrorKind::not_found : ErrorKind::io};
}
inline Error file_error(int error_number) {
  return file_error(std::error_code(error_number, std::generic_category()));
}

}  // namespace terrapin
