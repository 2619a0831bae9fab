// What other games leave to a block's neighbours.
#pragma once

#include "terrapin/voxel/volume.hpp"

namespace terrapin::content {

class Mender {
 public:
  /// It borrows the table.
  explicit Mender(const BlockTable& blocks);

  /// Old files keep half of a door's or a tall plant's state in each part; this gives both all of
  /// it.
  void mend_upper_parts(Volume& volume) const;
  /// Luanti's rails run towards each other.
  void join_rails(Volume& volume) const;

 private:
  const BlockTable& blocks_;
  std::vector<bool> is_upper_;  // these two by BlockId
  std::vector<bool> is_rail_;
};

}  // namespace terrapin::content
