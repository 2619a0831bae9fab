#include "server/building/history.hpp"

#include <cassert>

namespace terrapin::game {
namespace {

std::size_t bytes_of(const UndoStep& step) {
  std::size_t bytes = 0;
  for (const UndoPatch& patch : step) {
    bytes += sizeof(patch) + patch.inverse.size();
  }
  return bytes;
}

}  // namespace

void History::push_done(UndoStep step) {
  if (step.empty()) {
    return;
  }
  bytes_ += bytes_of(done_.emplace_back(std::move(step)));
  for (; bytes_ > most_bytes && done_.size() > 1; done_.pop_front()) {
    bytes_ -= bytes_of(done_.front());
  }
}

void History::add(UndoStep step) {
  if (!step.empty()) {
    undone_.clear();
  }
  push_done(std::move(step));
}

void History::note_undone(UndoStep inverse) {
  assert(!done_.empty());
  bytes_ -= bytes_of(done_.back());
  done_.pop_back();
  if (!inverse.empty()) {
    undone_.push_back(std::move(inverse));
  }
}

void History::note_redone(UndoStep inverse) {
  assert(!undone_.empty());
  undone_.pop_back();
  push_done(std::move(inverse));
}

}  // namespace terrapin::game
