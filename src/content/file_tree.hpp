// A folder or a zip of one, read and never written. Any thread may call. Failures leave by
// formats::refuse.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace terrapin::content {

class OpenFile {
 public:
  virtual ~OpenFile() = default;

  virtual std::uint64_t size() const = 0;
  /// Fewer bytes if the file ends first.
  virtual void read(std::uint64_t offset, std::size_t count, std::string& bytes) const = 0;
};

/// Names are relative, with slashes. A folder's name is empty or ends in one.
class FileTree {
 public:
  struct Entry {
    std::string name;  ///< Without its folder, or a slash.
    bool is_folder = false;
    std::uint64_t size = 0;
    std::uint64_t stamp = 0;  ///< It changes when the file does.
  };

  static std::shared_ptr<const FileTree> open(const std::filesystem::path& path);
  virtual ~FileTree() = default;

  /// By name, without hidden ones. Empty if there is no such folder.
  virtual std::vector<Entry> list(const std::string& folder) const = 0;
  /// Null if there is none.
  virtual std::shared_ptr<const OpenFile> open_file(const std::string& name) const = 0;
  /// For a library that wants a path. A zip's file is unpacked to one that lasts as long as this.
  virtual std::filesystem::path path_of(const std::string& name) const = 0;

  bool has(const std::string& folder, std::string_view name) const;
  /// Empty if there is none.
  std::string read(const std::string& name, std::size_t most_bytes) const;
  /// Goes down through folders that hold one folder and nothing that `is_wanted`, as unpacking or
  /// zipping leaves them.
  std::string unwrap(bool (*is_wanted)(const Entry&)) const;
};

/// Of a file on disk, by its size and time.
std::uint64_t stamp_of(const std::filesystem::path& path);

}  // namespace terrapin::content
