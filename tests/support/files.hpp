#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace terrapin::test {

/// Removed, with all in it, at the end of its life.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  std::string operator/(std::string_view name) const { return path / name; }

  std::filesystem::path path;
};

std::string read_file(const std::filesystem::path& path);
/// Real voxel files are other people's, so they are kept outside the project, and may be absent.
std::filesystem::path corpus_folder();
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace terrapin::test
