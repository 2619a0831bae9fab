#include "client/ui/style.hpp"

namespace terrapin::game {

void Line::write(fmt::string_view format, fmt::format_args arguments) {
  size_ = std::min(fmt::vformat_to_n(letters_.data(), letters_.size(), format, arguments).size,
                   letters_.size());
}

}  // namespace terrapin::game
