// How creatures, signs, hands and items are drawn.
#include "client/hud/hud.hpp"
#include "client/scene/lettering.hpp"
#include "client/ui/item_picture.hpp"
#include "game/studio.hpp"

namespace terrapin::test {
namespace {

TEST(Looks, EachIsDrawnHiddenByWallsLitByLampsAndCastsAShadow) {
  Studio studio;
  for (const std::string kind : {"turtle", "cat", "gnome", "sheep", "ball"}) {
    SCOPED_TRACE(kind);
    const Image empty = studio.shoot("time 15:00; tp 0.5 0 2.5; look 0 -30");
    const std::string reply = studio("spawn " + kind + " 0.5 0 0.3");
    const Image shown = studio.shoot();
    EXPECT_GT(differences(empty, shown, 40), 100);
    int shadowed = 0;
    for (std::size_t i = 0; i < empty.pixels.size(); ++i) {
      const Rgba now = shown.pixels[i];
      shadowed += now.g > now.r + 20 && now.g > now.b + 20 && now.g < empty.pixels[i].g - 25;
    }
    EXPECT_GT(shadowed, 25);
    const Image dark = studio.shoot("time 00:00");
    const Camera camera = look_out(studio.client, 16.0 / 9);
    const Image lit = studio.shoot("set 2 1 2 white_lamp");
    EXPECT_GT(brightness(colour_at(lit, camera, {0.5, 0.3, 0.3})),
              brightness(colour_at(dark, camera, {0.5, 0.3, 0.3})) + 40);
    const Image walled = studio.shoot("set 2 1 2 air; fill -3 0 1 3 2 1 stone");
    EXPECT_EQ(differences(walled, studio.shoot("remove " + reply.substr(7, 1))), 0);
    studio("fill -3 0 1 3 2 1 air");
  }
}

Image lettered(std::string_view text) {
  Image picture(256, 128);
  letter(text, picture);
  return picture;
}

int ink_in(const Image& picture, int left, int right) {
  int ink = 0;
  for (int i = 0; i < std::ssize(picture.pixels); ++i) {
    ink += i % 256 >= left && i % 256 < right ? picture.pixels[i].a : 0;
  }
  return ink;
}

TEST(Signs, ScriptsAreShapedAndRunTheirOwnWay) {
  // Lam and alef join into one letter, which Unicode also has whole.
  EXPECT_EQ(differences(lettered("\u0644\u0627"), lettered("\uFEFB")), 0);
  // A small yod, and then a large shin, which stands to its left.
  const Image hebrew = lettered("\u05D9    \u05E9");
  EXPECT_GT(ink_in(hebrew, 0, 128), 2 * ink_in(hebrew, 128, 256));
  EXPECT_GT(differences(lettered("\u10D0"), lettered("\u0561")), 100);
  for (const std::string& text :
       {std::string(160, 'W'), std::string(150, '\n') + "x", std::string("a b  c")}) {
    const Image picture = lettered(text);
    EXPECT_EQ(ink_in(picture, 0, 1) + ink_in(picture, 255, 256), 0);
  }
}

TEST(Signs, TheirWritingShowsFromTheFrontOnly) {
  for (const char* quality : {"low", "medium"}) {
    Studio studio;
    studio.set("quality", quality);
    const Image back = studio.shoot("set 0 1 0 oak_sign[facing=east]; tp -1 0 0.5; look 90 0");
    const Image front = studio.shoot("tp 2 0 0.5; look 270 0");
    EXPECT_GT(differences(front, studio.shoot("sign 0 1 0 MMM"), 100), 200);
    EXPECT_EQ(differences(back, studio.shoot("tp -1 0 0.5; look 90 0")), 0);
  }
}

TEST(Riding, IsOfferedOnlyWhenItCanBeDone) {
  Play play;
  play("spawn turtle 0.5 0 -2.5; tp 0.5 0 0.5; look 0 -25");
  EXPECT_EQ(std::string_view(describe_focus(play.client)), "Ride the turtle");
  play("set 0 1 -3 oak_leaves");
  EXPECT_EQ(std::string_view(describe_focus(play.client)), "");
  EXPECT_THAT(play.refusal("press focus"), HasSubstr("no room"));
}

TEST(Terminals, WhatThePhonePrintsFillsThePicture) {
  Studio studio(with_shell());
  studio.scene_builder.shows_hands = true;
  studio("press phone; press focus; wait 1; screen");
  studio.client.terminals.phone.print("\x1B[41m\x1B[2J");
  const glm::dvec3 corner = mean_of(studio.shoot(), 0.15, 0.7, 0.25, 0.85);
  EXPECT_GT(corner.r, corner.g + 60);
}

TEST(Hands, ShowOverAWallInTheLowerCornersAndFollowTheirSettings) {
  Studio studio;
  const Image bare = studio.shoot("fill -2 0 -1 2 3 -1 blue_wool; tp 0.5 0 0.3; wait 1");
  studio.scene_builder.shows_hands = true;
  const Image shown = studio.shoot();
  for (const double left : {0.1, 0.6}) {
    EXPECT_GT(mean_of(shown, left, 0.8, left + 0.3, 1).r,
              mean_of(bare, left, 0.8, left + 0.3, 1).r + 5);
  }
  for (const char* change : {"arm_radius 0.08", "hand_size 1.5", "sleeve_length 0.2",
                             "shoulder_spread 0.6", "smoothing 0.05"}) {
    const Image before = studio.shoot();
    EXPECT_GT(differences(before, studio.shoot(std::string("setting body.") + change), 30), 40)
        << change;
  }
  const Image still = studio.shoot();
  EXPECT_GT(differences(still, studio.shoot("look 0 80; press dig; look 0 0; wait 0.06"), 30), 300);
}

TEST(Hands, AHeldLightLightsTheGroundAndTheBodyShowsFromBehind) {
  Studio studio;
  studio.scene_builder.shows_hands = true;
  const Image dark = studio.shoot("time 00:00; look 0 -30; wait 1");
  EXPECT_GT(brightness(middle(studio.shoot("select lantern; wait 1"))),
            brightness(middle(dark)) + 80);
  const Image behind = studio.shoot("time 12:00; look 0 0; setting player.third_person true");
  const glm::dvec3 legs = colour_at(behind, look_out(studio.client, 16.0 / 9),
                                    studio.player.body.position + glm::dvec3(0, 0.9, 0));
  EXPECT_GT(legs.b, legs.g);
}

TEST(Hands, AHeldTorchLightsACaveAndNotTheArmsAlone) {
  Studio studio;
  studio.scene_builder.shows_hands = true;
  const Image image =
      studio.shoot("fill -8 -30 -12 8 -24 4 air; tp 0.5 -30 0.5; look 0 0; select torch; wait 1");
  EXPECT_GT(brightness(middle(image)), 130);  // rock, 12 m off
  const glm::dvec3 near = mean_of(image, 0.4, 0.9, 0.6, 1);
  EXPECT_LT(near.r, 1.6 * near.b);
}

TEST(Items, EachHasAnIconAndShowsInTheHand) {
  for (const ItemKind& kind : all_item_kinds().subspan(1)) {
    const ItemPicture picture(kind.make_parts(), 32);
    int covered = 0;
    for (int i = 0; i < 100; ++i) {
      covered += picture.at(glm::vec2(glm::ivec2(i % 10, i / 10)) / 5.0F - 0.9F).a > 0;
    }
    EXPECT_THAT(covered, AllOf(testing::Gt(3), testing::Lt(70))) << kind.name;

    Studio studio;
    studio.scene_builder.shows_hands = true;
    const Image before = studio.shoot("time freeze; select stone; wait 1");
    studio(kind.is_in_pocket ? "press phone" : fmt::format("select {}", kind.name));
    EXPECT_GT(differences(before, studio.shoot("wait 1"), 60), 100) << kind.name;
  }
}

}  // namespace
}  // namespace terrapin::test
