// Each decoder of messages, and what its side then does with one. With TERRAPIN_FUZZ_SAMPLES
// naming a folder, they first write a message of each kind there, as a corpus.
#pragma once

#include <string_view>

namespace terrapin::test {

void fuzz_to_server(std::string_view bytes);
void fuzz_to_client(std::string_view bytes);

}  // namespace terrapin::test
