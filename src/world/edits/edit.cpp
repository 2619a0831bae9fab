#include <fmt/format.h>

#include "store/edit_frame.hpp"
#include "voxel/checks.hpp"
#include "world/edits/editor.hpp"
#include "world/edits/replica.hpp"

namespace terrapin {
namespace {

Error edit_has_ended() {
  return {"this Edit has ended", ErrorKind::wrong_time};
}

}  // namespace

Edit::Edit(streaming::Editor& editor, Kind kind, Cause cause, EditOrigin origin)
    : editor_(editor), kind_(kind) {
  const streaming::OwnerCheck::Call call(editor.world.owner);
  const Result<> begun = kind == Kind::plain
                             ? editor.begin_or_join(cause)
                             : editor.begin(cause, origin, kind == Kind::transaction);
  if (!begun) {
    closed_ = begun.error();
  }
}

Edit::~Edit() {
  if (kind_ != Kind::plain) {
    abandon();
  } else if (!closed_) {
    const streaming::OwnerCheck::Call call(editor_.world.owner);
    std::ignore = editor_.end();  // whoever wants a veto's verdict commits
  }
}

template <class Write>
auto Edit::guarded(Write write) {
  if (closed_) {
    return decltype(write())(fail(*closed_));
  }
  const streaming::OwnerCheck::Call call(editor_.world.owner);
  return editor_.check_not_abandoned().and_then(write);
}

void Edit::describe(std::string_view kind, std::string_view detail) {
  if (!closed_) {
    const streaming::OwnerCheck::Call call(editor_.world.owner);
    editor_.describe(kind, detail);
  }
}

Result<StepId> Edit::commit() {
  if (closed_) {
    return fail(*closed_);
  }
  const streaming::OwnerCheck::Call call(editor_.world.owner);
  if (editor_.open_edits() > 1) {
    return fail(ErrorKind::wrong_time,
                "another Edit of this transaction is open; only the last can commit");
  }
  closed_ = edit_has_ended();
  return editor_.end();
}

void Edit::abandon() {
  if (!closed_) {
    const streaming::OwnerCheck::Call call(editor_.world.owner);
    editor_.abandon();
    closed_ = editor_.end().error();
  }
}

Result<> Edit::set_entity(BlockPos pos, std::string_view data) {
  return guarded([&]() -> Result<> {
    if (data.size() > max_entity_bytes) {
      return fail(ErrorKind::too_large, fmt::format("a block entity holds at most {} bytes, not {}",
                                                    max_entity_bytes, data.size()));
    }
    return editor_.world.check_loaded({pos, pos}).map([&] {
      editor_.drafts.set_entity(pos, data);
    });
  });
}

Result<std::int64_t> Edit::fill(const Box& box, BlockId block) {
  return guarded([&]() -> Result<std::int64_t> {
    if (block >= editor_.world.config.blocks->size()) {
      return fail(unknown_id(block));
    }
    if (box.empty()) {
      return 0;
    }
    return editor_.world.check_loaded(box).map([&] { return editor_.drafts.fill(box, block); });
  });
}

Result<std::int64_t> Edit::write(BlockPos corner, const Volume& volume) {
  return guarded([&]() -> Result<std::int64_t> {
    const streaming::Residency& world = editor_.world;
    if (const Result<> sound = check_volume(volume, world.config.blocks->size());
        !sound || volume.cells.empty()) {
      return sound.map([] { return std::int64_t{0}; });
    }
    // The corner first, since one that is far outside would overflow the box.
    return check_inside(world.extent.limits(), {corner, corner})
        .and_then([&] { return world.check_loaded(volume.box() + corner); })
        .map([&] { return editor_.drafts.write(corner, volume); });
  });
}

Result<std::int64_t> Edit::apply(std::string_view changes) {
  return guarded([&] {
    return streaming::read_frame(editor_.world, changes, true)
        .map([&](const store::EditFrame& frame) {
          std::int64_t count = 0;
          for (const store::EditFrame::Entry& entry : frame.entries) {
            count += editor_.drafts.apply(entry.unpack());
          }
          return count;
        });
  });
}

}  // namespace terrapin
