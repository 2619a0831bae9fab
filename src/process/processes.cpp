// Who is woken by a change, and whose turn it is.
#include "terrapin/process/processes.hpp"

#include <map>
#include <set>

#include <tuple>
#include "process/agenda.hpp"
#include "process/flow.hpp"
#include "process/growth.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {
namespace {

using namespace process;

constexpr int retry_steps = 10;
// A wait in progress is stored this often, so that a crash loses little of it.
constexpr int store_every_steps = 100;

// In cells read. A host copies, relights, meshes and saves each chunk that is written.
constexpr int effort_an_update = 20;
constexpr int effort_a_chunk = 5000;

// Keeps a column's chunks together, so that those of an area are found without a look at the rest.
struct ColumnOrder {
  bool operator()(ChunkPos a, ChunkPos b) const {
    return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y);
  }
};

Box whole_chunks(const Box& box) {
  return box.empty() ? box : box_of(chunk_of(box.min)) | box_of(chunk_of(box.max));
}

double ground_covered(const Box& box) {
  return (1.0 + box.max.x - box.min.x) * (1.0 + box.max.z - box.min.z);
}

// Which processes can have anything to do with a box.
unsigned parts_within(const Probe& probe, const Box& box) {
  unsigned parts = 0;
  for_each_chunk(box & probe.limits, [&](ChunkPos pos) {
    const Chunk* chunk = probe.host.chunk_at(pos);
    if (chunk == nullptr) {
      parts = every_process;
      return;
    }
    for (const BlockId block : chunk->palette()) {
      parts |= probe.book.by_block[block].parts;
    }
  });
  return parts;
}

// `is_inside_its_like`, across the borders of chunks too. Flowing liquid is never at rest there.
bool rests_amid_its_like(Probe& probe, const DenseCells& cells, BlockPos pos) {
  const LocalPos p = local_of(pos);
  const BlockId block = cells[p.index()];
  if (const BlockRules& rules = probe.book.by_block[block]; rules.has(flows) && !rules.is_source) {
    return false;
  }
  if (whole_chunk.grown(-1).contains(BlockPos{p.x, p.y, p.z})) {
    return is_inside_its_like(cells, p);
  }
  return std::ranges::all_of(all_faces,
                             [&](Face face) { return probe.at(pos + normal_of(face)) == block; });
}

}  // namespace

struct Processes::State {
  struct Waiting {
    Agenda agenda;
    std::uint64_t ticked_in = 0;  // the last step that an area took it for
  };

  // What waits in the very cell that changed is now the doing of that change.
  void add(Task task, BlockPos cell, int steps) {
    if (agendas[chunk_of(cell)].agenda.add({task, local_of(cell), origin}, steps,
                                           cell == changed_cell)) {
      changed.insert(chunk_of(cell));
    }
  }

  int growing_steps(Task task, BlockPos cell) const {
    const int mean = task == Task::creep ? book.rules.creep_steps : book.rules.sapling_steps;
    return (mean + 1) / 2 + Dice(hash(book.seed, cell.x, cell.y, cell.z)).between(0, mean);
  }

  void wake_liquids(Probe& probe, BlockPos cell) {
    const auto wake = [&](BlockPos p) {
      if (const int steps = flow_delay(probe, p); steps > 0) {
        add(Task::flow, p, steps);
      }
    };
    wake(cell);
    for (const Face face : all_faces) {
      wake(cell + normal_of(face));
    }
    // Whether the liquid above spreads depends on this cell.
    for (const Face side : std::span(side_faces).first(probe[cell + above].has(flows) ? 4 : 0)) {
      wake(cell + above + normal_of(side));
    }
  }

  void wake_soil(Probe& probe, BlockPos cell) {
    const Box around = probe[cell].has(creeps) ? Box{cell, cell}.grown(1) : Box{cell + below, cell};
    for_each_cell(around, [&](BlockPos p) {
      if (turf_for(probe, p) != air) {
        add(Task::creep, p, growing_steps(Task::creep, p));
      }
    });
  }

  // False if it lacked a cell, and must be done again.
  bool wake_around(Probe& probe, BlockPos cell, unsigned parts = every_process) {
    probe.missed = false;
    if ((parts & flows) != 0) {
      wake_liquids(probe, cell);
    }
    for (const BlockPos p : {cell, cell + above}) {
      if ((parts & falls) != 0 && is_unsupported(probe, p)) {
        add(Task::fall, p, 1);
      }
      if ((parts & sprouts) != 0 && is_rooted_sapling(probe, p)) {
        add(Task::sprout, p, growing_steps(Task::sprout, p));
      }
    }
    if ((parts & creeps) != 0) {
      wake_soil(probe, cell);
    }
    return !probe.missed;
  }

  void wake_after_change(Probe& probe, BlockPos cell, unsigned parts = every_process) {
    changed_cell = cell;
    if (!wake_around(probe, cell, parts)) {
      add(Task::wake, cell, 1);
    }
    changed_cell.reset();
  }

  // What waits already keeps its origin. It reads beyond the simulated areas, as a notice does.
  void review(ProcessHost& host, ChunkPos pos) {
    Probe probe(book, host, host.limits());
    const unsigned parts = parts_within(probe, box_of(pos).grown(waking_reach));
    const Chunk* chunk = host.chunk_at(pos);
    if (parts == 0 || chunk == nullptr) {
      return;
    }
    DenseCells cells;
    chunk->read(cells);
    for_each_cell(box_of(pos) & probe.limits, [&](BlockPos p) {
      if (!rests_amid_its_like(probe, cells, p) && host.is_edited(p) &&
          !wake_around(probe, p, parts)) {
        add(Task::wake, p, 1);
      }
    });
  }

  static bool is_near_edits(const ProcessHost& host, BlockPos cell) {
    bool is_near = false;
    for_each_cell(Box{cell, cell}.grown(waking_reach) & host.limits(), [&](BlockPos p) {
      is_near = is_near || (host.chunk_at(chunk_of(p)) != nullptr && host.is_edited(p));
    });
    return is_near;
  }

  // Fills `plan`. Returns in how many steps to look again; 0 for never.
  int consider(Probe& probe, Task task, BlockPos cell) {
    if (task == Task::wake || (task == Task::recheck && is_near_edits(probe.host, cell))) {
      wake_around(probe, cell);
    } else if (task == Task::review) {
      review(probe.host, chunk_of(cell));
      probe.effort += chunk_cells;
    } else if (task == Task::flow) {
      if (const BlockId block = flow_into(probe, cell); block != probe.at(cell)) {
        plan.push_back({cell, block});
      }
    } else if (task == Task::fall && is_unsupported(probe, cell)) {
      plan_fall(probe, cell, plan);
    } else if (task == Task::sprout && is_rooted_sapling(probe, cell)) {
      if (is_lit(probe, cell)) {
        plan_tree(probe, cell, plan);
      }
      return plan.empty() ? growing_steps(task, cell) : 0;
    } else if (const BlockId turf = task == Task::creep ? turf_for(probe, cell) : air;
               turf != air) {
      if (!is_lit(probe, cell + above)) {
        return growing_steps(task, cell);
      }
      plan.push_back({cell, turf});
    }
    return 0;
  }

  void carry_out(Probe& probe) {
    for (const auto& [cell, block] : plan) {
      if (std::ranges::find(written, chunk_of(cell)) == written.end()) {
        written.push_back(chunk_of(cell));
        probe.effort += effort_a_chunk;
      }
      probe.set(cell, block);
    }
    for (const Placing& placing : plan) {
      wake_after_change(probe, placing.cell);
    }
  }

  void work_through(Probe& probe, ChunkPos pos, Agenda& agenda) {
    while (const std::optional<ScheduledUpdate> update =
               probe.effort < book.rules.effort ? agenda.take_due() : std::nullopt) {
      probe.effort += effort_an_update;
      probe.missed = false;
      plan.clear();
      origin = update->origin;
      const int again = consider(probe, update->task, cell_in(pos, update->cell));
      if (probe.missed || again > 0) {
        agenda.add(*update, probe.missed ? retry_steps : again);
      } else {
        changed.insert(pos);
        if (plan.empty() || probe.host.admit_move(plan, origin)) {
          carry_out(probe);
        } else {
          agenda.park(*update);
        }
      }
    }
  }

  // Adds to `running` the area's chunks that have work and that no other area has taken.
  void take_chunks(const Box& area) {
    const ChunkPos low = chunk_of(area.min);
    const ChunkPos high = chunk_of(area.max);
    auto entry = area.empty() ? agendas.end() : agendas.lower_bound(low);
    while (entry != agendas.end() && entry->first.x <= high.x) {
      auto& [pos, waiting] = *entry;
      if (pos.z < low.z || pos.z > high.z) {
        entry = agendas.lower_bound({pos.z < low.z ? pos.x : pos.x + 1, low.y, low.z});
        continue;
      }
      if (pos.y >= low.y && pos.y <= high.y && waiting.agenda.has_unparked() &&
          std::exchange(waiting.ticked_in, step_count) != step_count) {
        waiting.agenda.tick();
        running.push_back(pos);
        if (waiting.agenda.steps_since_stored() >= store_every_steps) {
          changed.insert(pos);
        }
      }
      ++entry;
    }
  }

  // Chunks take turns: an area goes on after the one in which its effort last ran out.
  void serve(Probe& probe, const Box& area, std::span<ChunkPos> chunks) {
    const auto last = std::ranges::find_if(
        stopped_before, [&](ChunkPos pos) { return area.contains(origin_of(pos)); });
    std::ranges::sort(chunks);
    std::ranges::rotate(chunks, std::ranges::upper_bound(
                                    chunks, last != stopped_before.end() ? *last : ChunkPos()));
    written.clear();
    for (const ChunkPos pos : chunks) {
      Agenda& agenda = agendas.at(pos).agenda;
      work_through(probe, pos, agenda);
      if (agenda.empty()) {
        agendas.erase(pos);
      }
      if (probe.effort >= book.rules.effort) {
        stopped_at.push_back(pos);
        return;
      }
    }
  }

  Rulebook book;
  std::map<ChunkPos, Waiting, ColumnOrder> agendas;
  std::set<ChunkPos> changed;
  std::uint64_t step_count = 0;
  std::vector<ChunkPos> stopped_at;      // where each area's effort ran out in this step,
  std::vector<ChunkPos> stopped_before;  // and in the one before
  // Within a step, or a notice:
  std::vector<Box> areas;
  std::vector<ChunkPos> running;  // area by area
  std::vector<std::size_t> running_counts;
  std::vector<ChunkPos> written;
  Plan plan;
  EditOrigin origin;
  std::optional<BlockPos> changed_cell;
};

Processes::Processes(std::unique_ptr<State> state) : state_(std::move(state)) {}

Processes::~Processes() = default;

Result<std::shared_ptr<Processes>> Processes::create(std::shared_ptr<const BlockTable> blocks,
                                                     ProcessRules rules, std::uint64_t seed) {
  if (!blocks) {
    return fail(ErrorKind::invalid, "processes need a table of blocks");
  }
  Result<Rulebook> book = Rulebook::create(std::move(blocks), std::move(rules), seed);
  if (!book) {
    return fail(book.error());
  }
  return std::shared_ptr<Processes>(
      new Processes(std::make_unique<State>(State{std::move(*book)})));
}

const BlockTable& Processes::blocks() const {
  return *state_->book.blocks;
}

void Processes::notice(ProcessHost& host, const Box& cells, const Chunk& before) {
  notice_from({}, host, cells, before);
}

void Processes::notice_from(EditOrigin origin, ProcessHost& host, const Box& cells,
                            const Chunk& before) {
  state_->origin = origin;
  Probe probe(state_->book, host, host.limits());
  const unsigned parts = parts_within(probe, cells.grown(waking_reach));
  const Chunk* after = host.chunk_at(chunk_of(cells.min));
  if (parts == 0 || after == nullptr) {
    return;
  }
  DenseCells old;
  DenseCells now;
  before.read(old);
  after->read(now);
  for_each_cell(cells & box_of(chunk_of(cells.min)), [&](BlockPos p) {
    const int index = local_of(p).index();
    if (old[index] != now[index] && !rests_amid_its_like(probe, now, p)) {
      state_->wake_after_change(probe, p, parts);
    }
  });
}

void Processes::step(ProcessHost& host, const Box& area) {
  step_areas(host, std::span(&area, 1));
}

// All clocks move first, so that work which one area hands to another waits its whole time.
void Processes::step_areas(ProcessHost& host, std::span<const Box> areas) {
  State& state = *state_;
  ++state.step_count;
  std::swap(state.stopped_at, state.stopped_before);
  state.stopped_at.clear();
  state.areas.clear();
  state.running.clear();
  state.running_counts.clear();
  for (const Box& area : areas) {
    state.areas.push_back(whole_chunks(area));
  }
  // The smallest first, so that one which covers many leaves each its own effort.
  if (!std::ranges::is_sorted(state.areas, {}, ground_covered)) {
    std::ranges::stable_sort(state.areas, {}, ground_covered);
  }
  for (const Box& area : state.areas) {
    const std::size_t before = state.running.size();
    state.take_chunks(area);
    state.running_counts.push_back(state.running.size() - before);
  }
  std::span<ChunkPos> left = state.running;
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (const std::size_t count = state.running_counts[i]; count > 0) {
      Probe probe(state.book, host, state.areas[i], state.areas);
      state.serve(probe, state.areas[i], left.first(count));
      left = left.subspan(count);
    }
  }
}

std::int64_t Processes::pending() const {
  std::size_t count = 0;
  for (const auto& [pos, waiting] : state_->agendas) {
    count += waiting.agenda.size();
  }
  return static_cast<std::int64_t>(count);
}

std::vector<Processes::Work> Processes::take_changed_work() {
  std::vector<Work> work;
  for (const ChunkPos pos : std::exchange(state_->changed, {})) {
    const auto found = state_->agendas.find(pos);
    work.push_back({pos, found != state_->agendas.end() ? found->second.agenda.store()
                                                        : std::vector<std::uint32_t>()});
  }
  return work;
}

void Processes::restore(ChunkPos pos, std::span<const std::uint32_t> numbers) {
  if (Agenda agenda(numbers); !agenda.empty()) {
    state_->agendas[pos] = {std::move(agenda)};
  }
}

std::vector<std::uint32_t> Processes::take_work(ChunkPos pos) {
  auto waiting = state_->agendas.extract(pos);
  return waiting ? waiting.mapped().agenda.store() : std::vector<std::uint32_t>();
}

bool Processes::has_unstored_work(ChunkPos pos) const {
  const auto found = state_->agendas.find(pos);
  return found != state_->agendas.end() && found->second.agenda.steps_since_stored() > 0;
}

void Processes::forget(ChunkPos pos) {
  state_->agendas.erase(pos);
  state_->changed.erase(pos);
}

}  // namespace terrapin
