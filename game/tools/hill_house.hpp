// The gazetteer's house on a hill, as the commands that the build tools give. It is for seed 11.
#pragma once

#include <string_view>

namespace terrapin::game {

inline constexpr std::string_view hill_house_commands = R"(
mask cherry_leaves cherry_log oak_leaves oak_log birch_log birch_leaves
sphere -525 3 -2374 17 air
mask
brush raise -522 2 -2377 19
brush flatten -522 8 -2377 15
brush raise -538 1 -2378 9
brush smooth -536 5 -2376 8
brush smooth -534 2 -2368 7
brush smooth -522 4 -2363 7
brush paint -528 8 -2376 1 dirt_path
brush paint -530 8 -2376 1 dirt_path
brush paint -532 7 -2375 1 dirt_path
brush paint -534 6 -2375 1 dirt_path
brush paint -536 5 -2376 1 dirt_path
brush paint -538 4 -2376 1 dirt_path
brush paint -540 2 -2376 1 dirt_path
brush paint -542 1 -2376 1 dirt_path
brush paint -544 0 -2376 1 dirt_path
brush scatter -532 5 -2368 8
brush scatter -532 8 -2383 7
brush scatter -521 6 -2365 5
brush scatter -529 8 -2372 2 rose_bush
brush scatter -529 8 -2380 2 lilac
fill -546 0 -2377 -556 0 -2375 pine_slab
fill -548 -1 -2378 -548 0 -2378 pine_log
fill -548 0 -2374 -548 0 -2374 pine_log
fill -552 -2 -2378 -552 0 -2378 pine_log
fill -552 -1 -2374 -552 0 -2374 pine_log
fill -556 -3 -2378 -556 0 -2378 pine_log
fill -556 -3 -2374 -556 0 -2374 pine_log
set -556 1 -2378 hand_lamp
set -556 1 -2374 hand_lamp
set -552 1 -2378 barrel
set -548 1 -2374 crate
fill -526 8 -2382 -518 8 -2370 oak_planks
fill -526 9 -2382 -518 10 -2370 air
set -520 9 -2381 red_bed[part=head]
set -520 9 -2380 red_bed
set -519 9 -2381 barrel
set -519 10 -2381 candle[candles=3]
set -519 9 -2379 chest[facing=west]
set -522 9 -2381 stove[facing=south]
fill -522 10 -2381 -522 17 -2381 stovepipe
fill -525 9 -2381 -524 11 -2381 bookshelf
set -523 9 -2381 cauldron
fill -519 9 -2377 -519 10 -2377 oak_shelf[facing=west]
set -519 11 -2377 potted_fern
set -519 9 -2378 urn
fill -523 9 -2379 -521 9 -2378 blue_carpet
fill -520 9 -2375 -520 9 -2374 oak_table
set -520 10 -2375 potted_poppy
set -520 10 -2374 white_candle[candles=2]
fill -521 9 -2375 -521 9 -2374 pine_chair[facing=east]
fill -519 9 -2375 -519 9 -2374 pine_chair[facing=west]
set -525 9 -2379 workbench
set -525 10 -2379 hand_lamp
set -519 9 -2371 barrel
set -519 10 -2371 hand_lamp
fill -523 9 -2371 -521 9 -2371 oak_bench
fill -527 9 -2374 -527 9 -2373 oak_bench[facing=west]
set -528 9 -2378 oak_fence
set -528 10 -2378 hand_lamp
walls -526 9 -2382 -518 9 -2370 cobblestone
walls -526 10 -2382 -518 12 -2370 plaster
walls -526 13 -2382 -518 13 -2370 timber_frame
cylinder -524 9 -2386 3 13 stone_bricks,mossy_bricks hollow
fill -526 10 -2380 -526 11 -2379 glass_pane
fill -526 10 -2373 -526 11 -2372 glass_pane
fill -518 10 -2374 -518 11 -2373 glass_pane
fill -523 10 -2370 -521 11 -2370 glass_pane
set -526 9 -2376 pine_door[facing=east]
set -526 10 -2376 pine_door[facing=east,part=upper]
fill -527 13 -2386 -527 14 -2386 glass_pane
fill -527 18 -2386 -527 19 -2386 glass_pane
cone -524 22 -2386 4 7 slate_tiles
roof -517 13 -2383 -527 13 -2369 roof_tile_stairs timber_frame
)";

}  // namespace terrapin::game
