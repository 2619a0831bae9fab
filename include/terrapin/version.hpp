// The release that these headers belong to. base/result.hpp includes this; in release 0.1 the
// macros are not defined.
#pragma once

#define TERRAPIN_VERSION_MAJOR 0
#define TERRAPIN_VERSION_MINOR 2
#define TERRAPIN_VERSION_PATCH 0

/// For `#if TERRAPIN_VERSION >= 200`: 0.2.0 is 200, and 1.3.5 would be 10305.
#define TERRAPIN_VERSION \
  (TERRAPIN_VERSION_MAJOR * 10000 + TERRAPIN_VERSION_MINOR * 100 + TERRAPIN_VERSION_PATCH)
