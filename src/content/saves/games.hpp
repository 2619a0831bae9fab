// Finding each game's save in a tree of files. Failures leave by formats::refuse.
#pragma once

#include "content/file_tree.hpp"
#include "content/saves/block_names.hpp"
#include "content/saves/chunk_source.hpp"

namespace terrapin::saves {

/// What is found borrows the names and the notes.
struct SaveFiles {
  std::shared_ptr<const content::FileTree> tree;
  std::string name;       ///< Of the path that was given.
  std::string folder;     ///< The save's own, in the tree.
  std::string lone_file;  ///< If only one file of that folder is meant.
  std::optional<SaveHeights> heights;
  const BlockNames& names;
  Notes& notes;
};

/// It tells which game's save is at the path, or names what is there in its place.
FoundSave find_save(const std::filesystem::path& path, std::optional<SaveHeights> heights,
                    const BlockNames& names, Notes& notes);
/// By the names of its files alone. It never fails.
bool looks_like_save(const std::filesystem::path& path);

/// A hash of its seed, which stays when it is renamed or played; 0 if that cannot be read.
std::uint64_t identify_save(const std::filesystem::path& path);
std::optional<std::int64_t> read_anvil_seed(const content::FileTree& tree,
                                            const std::string& folder);

FoundSave open_anvil(const SaveFiles& files);
FoundSave open_luanti(const SaveFiles& files);

/// These two fill in what the save says of its name and its player. What cannot be
/// read is told, and left out.
void read_anvil_level(const SaveFiles& files, FoundSave& save);
void read_luanti_player(const SaveFiles& files, FoundSave& save);

bool is_sqlite_file(const std::filesystem::path& path);
/// The value on a line `key = value` of one of Luanti's text files; empty if there is none.
std::string find_luanti_setting(std::string_view text, std::string_view key);

}  // namespace terrapin::saves
