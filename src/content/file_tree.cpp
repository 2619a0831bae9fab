#include "content/file_tree.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include <deque>
#include <fstream>
#include <mutex>

#include "base/errors.hpp"
#include "formats/reading.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::content {
namespace {

namespace fs = std::filesystem;

constexpr int most_wrapping_folders = 4;
// A zip's file is unpacked whole, and the last few are kept.
constexpr std::uint64_t most_unpacked_bytes = 256 << 20;
constexpr std::uint64_t most_kept_bytes = 96 << 20;

bool is_hidden_name(std::string_view name) {
  return name.empty() || name.starts_with('.') || name == "__MACOSX";
}

[[noreturn]] void refuse_file(std::string_view name, const Error& cause) {
  throw formats::Refusal(prefixed(fmt::format("{}: ", name), cause));
}

class DiskFile final : public OpenFile {
 public:
  explicit DiskFile(int descriptor) : descriptor_(descriptor) {}
  ~DiskFile() override { close(descriptor_); }
  DiskFile(const DiskFile&) = delete;
  DiskFile& operator=(const DiskFile&) = delete;

  std::uint64_t size() const override {
    struct stat status {};
    return fstat(descriptor_, &status) == 0 ? status.st_size : 0;
  }
  void read(std::uint64_t offset, std::size_t count, std::string& bytes) const override {
    bytes.resize(count);
    const ssize_t got = pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset));
    if (got < 0) {
      throw formats::Refusal(file_error(errno));
    }
    bytes.resize(got);
  }

 private:
  int descriptor_;
};

class Folder final : public FileTree {
 public:
  explicit Folder(fs::path root) : root_(std::move(root)) {}

  std::vector<Entry> list(const std::string& folder) const override {
    std::vector<Entry> entries;
    std::error_code error;
    for (fs::directory_iterator each(root_ / folder, error);
         !error && each != fs::directory_iterator(); each.increment(error)) {
      std::error_code ignored;
      if (std::string name = each->path().filename(); !is_hidden_name(name)) {
        const bool is_file = each->is_regular_file(ignored);
        entries.push_back({std::move(name), each->is_directory(ignored),
                           is_file ? each->file_size(ignored) : 0, stamp_of(each->path())});
      }
    }
    if (error && error != std::errc::no_such_file_or_directory &&
        error != std::errc::not_a_directory) {
      refuse_file((root_ / folder).string(), file_error(error));
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
  }

  // Not blocking, so that a pipe under a file's name cannot hang it.
  std::shared_ptr<const OpenFile> open_file(const std::string& name) const override {
    const int descriptor = ::open((root_ / name).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 && errno != ENOENT && errno != ENOTDIR) {
      refuse_file(name, file_error(errno));
    }
    return descriptor < 0 ? nullptr : std::make_shared<const DiskFile>(descriptor);
  }

  fs::path path_of(const std::string& name) const override { return root_ / name; }

 private:
  fs::path root_;
};

struct UnpackedFile final : OpenFile {
  std::uint64_t size() const override { return all.size(); }
  void read(std::uint64_t offset, std::size_t count, std::string& bytes) const override {
    bytes.assign(all, std::min<std::size_t>(offset, all.size()), count);
  }

  std::string name;
  std::string all;
};

class Zip final : public FileTree {
 public:
  explicit Zip(const fs::path& path) : zip_(zip_open(path.c_str(), ZIP_RDONLY, nullptr)) {
    if (zip_ == nullptr) {
      formats::refuse("it is neither a folder nor a whole zip");
    }
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip_, 0); ++index) {
      if (zip_stat_t status{}; zip_stat_index(zip_, index, 0, &status) == 0) {
        std::string name = status.name;
        std::ranges::replace(name, '\\', '/');  // as some of Windows' tools write them
        files_.emplace(name.substr(name.starts_with("./") ? 2 : 0), status);
      }
    }
  }
  ~Zip() override {
    zip_discard(zip_);
    for (const auto& [name, path] : on_disk_) {
      unlink(path.c_str());
    }
  }
  Zip(const Zip&) = delete;
  Zip& operator=(const Zip&) = delete;

  std::vector<Entry> list(const std::string& folder) const override {
    std::vector<Entry> entries;
    for (auto file = files_.lower_bound(folder);
         file != files_.end() && file->first.starts_with(folder); ++file) {
      const std::string rest = file->first.substr(folder.size());
      const std::string name = rest.substr(0, rest.find('/'));
      if (!is_hidden_name(name) && (entries.empty() || entries.back().name != name)) {
        const zip_stat_t& status = file->second;
        entries.push_back({name, name != rest, status.size, hash(status.size, status.crc)});
      }
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
  }

  std::shared_ptr<const OpenFile> open_file(const std::string& name) const override {
    const auto found = files_.find(name);
    if (found == files_.end()) {
      return nullptr;
    }
    const std::scoped_lock lock(mutex_);
    if (const auto kept = std::ranges::find(kept_, name, &UnpackedFile::name);
        kept != kept_.end()) {
      std::rotate(kept, kept + 1, kept_.end());
      return kept_.back();
    }
    if (found->second.size > most_unpacked_bytes) {
      formats::refuse_too_large("{}: in a zip, the limit is {} MiB; unpack it first", name,
                                most_unpacked_bytes >> 20);
    }
    auto file = std::make_shared<UnpackedFile>();
    file->name = name;
    unpack(found->second, [&](std::string_view piece) { file->all.append(piece); });
    for (kept_bytes_ += file->size(); !kept_.empty() && kept_bytes_ > most_kept_bytes;
         kept_.pop_front()) {
      kept_bytes_ -= kept_.front()->size();
    }
    return kept_.emplace_back(std::move(file));
  }

  fs::path path_of(const std::string& name) const override {
    const std::scoped_lock lock(mutex_);
    if (!on_disk_.contains(name)) {
      const zip_stat_t& status = files_.at(name);
      std::string path = fs::temp_directory_path() / "terrapin-unpacked-XXXXXX";
      if (fs::space(fs::temp_directory_path()).available < status.size) {
        formats::refuse_too_large("{}: there is no room to unpack its {} MiB in {}", name,
                                  status.size >> 20, fs::temp_directory_path().string());
      }
      const DiskFile reserved(mkstemp(path.data()));
      std::ofstream out(on_disk_[name] = path, std::ios::binary);
      unpack(status, [&](std::string_view piece) { out << piece; });
      if (!out.flush()) {
        refuse_file(path, file_error(errno));
      }
    }
    return on_disk_.at(name);
  }

 private:
  template <class Take>
  void unpack(const zip_stat_t& status, Take take) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(zip_, status.index, 0), zip_fclose);
    if (!file) {
      formats::refuse("{}: {}", status.name, zip_strerror(zip_));
    }
    std::string piece(1 << 16, '\0');
    std::uint64_t total = 0;
    for (zip_int64_t count = 0; (count = zip_fread(file.get(), piece.data(), piece.size())) != 0;) {
      total += count;
      if (count < 0 || total > status.size) {
        formats::refuse("{}: it is damaged in the zip", status.name);
      }
      take(std::string_view(piece).substr(0, count));
    }
  }

  zip_t* zip_;
  std::map<std::string, zip_stat_t> files_;
  mutable std::mutex mutex_;
  mutable std::deque<std::shared_ptr<const UnpackedFile>> kept_;  // the last used comes last
  mutable std::uint64_t kept_bytes_ = 0;
  mutable std::map<std::string, fs::path> on_disk_;
};

}  // namespace

std::uint64_t stamp_of(const fs::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0
             ? hash(status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
             : 0;
}

std::shared_ptr<const FileTree> FileTree::open(const fs::path& path) {
  if (access(path.c_str(), R_OK) != 0) {
    throw formats::Refusal(file_error(errno));
  }
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
    return std::make_shared<const Zip>(path);
  }
  return std::make_shared<const Folder>(path);
}

bool FileTree::has(const std::string& folder, std::string_view name) const {
  return std::ranges::count(list(folder), name, &Entry::name) > 0;
}

std::string FileTree::read(const std::string& name, std::size_t most_bytes) const {
  std::string bytes;
  if (const std::shared_ptr<const OpenFile> file = open_file(name)) {
    const std::uint64_t size = file->size();
    if (size > most_bytes) {
      formats::refuse_too_large("{} is too large; the limit is {} MiB", name, most_bytes >> 20);
    }
    file->read(0, size, bytes);
  }
  return bytes;
}

std::string FileTree::unwrap(bool (*is_wanted)(const Entry&)) const {
  std::string folder;
  for (int depth = 0; depth < most_wrapping_folders; ++depth) {
    const std::vector<Entry> entries = list(folder);
    if (std::ranges::any_of(entries, is_wanted) ||
        std::ranges::count_if(entries, &Entry::is_folder) != 1) {
      break;
    }
    folder += std::ranges::find_if(entries, &Entry::is_folder)->name + "/";
  }
  return folder;
}

}  // namespace terrapin::content
