// Finding, or making, a safe place for a player's feet. These are for jobs.
#pragma once

#include "server/loader.hpp"

namespace terrapin::game {

/// How far around a remembered place room is looked for, and how far apart one portal's cells may
/// be.
inline constexpr int nearby_cells = 6;

using CellTest = std::function<bool(BlockCursor&, BlockPos)>;
/// The nearest cell that passes a test, on land that is loaded.
std::optional<BlockPos> find_nearest(const World& world, BlockPos middle, const CellTest& test);
/// The same, after loading what it looks at. Without a middle, it finds nothing.
[[nodiscard]] Result<std::optional<BlockPos>> find_near(Level& level, Loader& loader,
                                                        std::optional<BlockPos> middle,
                                                        const CellTest& test);
/// Safe to stand in, and in no portal.
[[nodiscard]] Result<std::optional<BlockPos>> find_footing(Level& level, Loader& loader,
                                                           std::optional<BlockPos> near);

/// What the world builds for a traveller: part of the step of `origin`; or, if that is 0, a new
/// step of that kind, which `origin` then names. The traveller's own undo does not take a new one
/// back.
[[nodiscard]] Result<> build_for(EditOrigin& origin, Level& level, std::string_view kind,
                                 const std::function<Result<>(Edit&)>& write);

/// On the ground near a point of the map. Where there is no land at all, it makes a raft on the sea
/// or a room in the rock.
[[nodiscard]] Result<BlockPos> find_or_make_landing(Level& level, Loader& loader, BlockPos from,
                                                    EditOrigin& origin);
/// On whatever the sky meets: a roof, a tree top or the sea.
[[nodiscard]] Result<BlockPos> find_top(Level& level, Loader& loader, BlockPos place);
/// Obsidian, in each loaded cell of the box that gives way. It is part of the Edit that is open.
void build_frame(Level& level, const Box& box);

}  // namespace terrapin::game
