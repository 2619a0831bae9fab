#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace terrapin::test {

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "terrapin-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make " + pattern);
  }
  path = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

std::filesystem::path corpus_folder() {
  const char* named = std::getenv("TERRAPIN_CORPUS");
  return named != nullptr ? named : SOURCE_FOLDER "/../shared/corpus";
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  std::ofstream(path, std::ios::binary) << contents;
}

}  // namespace terrapin::test
