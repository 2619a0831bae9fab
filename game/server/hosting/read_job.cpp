#include "server/hosting/read_job.hpp"

#include "terrapin/base/hash.hpp"
#include "terrapin/store/edit_codec.hpp"

namespace terrapin::game {
namespace {

// A fainter run changes nothing in far land. It matters only to the levels above, which a client is
// sent and does not work out.
constexpr std::uint8_t least_shown_share = 127;
constexpr std::size_t most_job_bytes = 1 << 20;
constexpr std::chrono::milliseconds most_job_time(10);

}  // namespace

ReadJob::Read ReadJob::read_region(TilePos region) {
  Result<std::string> bytes = encode_snapshot(blocks_, store_, wire::box_of_tile(region, limits_));
  if (!bytes) {
    failure = bytes.error();
    bytes = encode_edits(blocks_, {});
  }
  return {wire::encode(wire::RegionEdits{region, wire::RegionEdits::Kind::snapshot, *bytes})};
}

ReadJob::Read ReadJob::read_tile(TilePos tile) {
  Result<EditSummary> summary = store_.summarize(tile);
  if (!summary) {
    failure = summary.error();
  }
  if (summary) {
    std::erase_if(*summary, [](const EditRun& run) {
      return run.placed < least_shown_share && run.dug == 0;
    });
  }
  const bool is_empty = !summary || summary->empty();
  std::string message =
      wire::encode(wire::TileSummary{tile, std::move(summary).value_or(EditSummary())});
  const std::uint64_t hash = is_empty ? 0 : hash_text(message) | 1;
  return {std::move(message), hash};
}

// NOLINTNEXTLINE(bugprone-exception-escape): only for lack of memory
void ReadJob::run() noexcept {
  const wire::Time start = std::chrono::steady_clock::now();
  for (std::size_t bytes = 0;
       reads.size() < places.size() && bytes < most_job_bytes && time < most_job_time;
       time = std::chrono::steady_clock::now() - start) {
    const TilePos place = places[reads.size()];
    reads.push_back(kind == wire::Watch::Kind::regions ? read_region(place) : read_tile(place));
    bytes += reads.back().message.size();
  }
  is_done = true;
}

}  // namespace terrapin::game
