#include "animation/figure.hpp"

#include <format>
#include <regex>

#include <catch2/catch_test_macros.hpp>

#include "animation/bvh.hpp"
#include "animation/labels.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy::animation {
namespace {

const std::string stick = R"(HIERARCHY
ROOT Base { OFFSET 5 5 5 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  End Site { OFFSET 0 0 2 } }
MOTION
Frames: 1
Frame Time: 0.04
1 2 3 90 0 90
)";

Clip clip_of(const std::string& name) {
  return retarget(parse_bvh(test::contents(test::shared_data("mocap/" + name))));
}

TEST_CASE("BVH rotations apply in their channels' order, and a position replaces the offset") {
  const Capture capture = parse_bvh(stick);
  CHECK(glm::distance(capture.frames[0][1], Vec3(1, 4, 3)) < 1e-9);
  CHECK_REFUSES(retarget(capture), "needs joints for Hips, Neck, Head, LeftArm");
  CHECK_REFUSES(parse_bvh(stick.substr(0, stick.size() - 3)), "line 7: expected a number, but the file ends");
  for (std::size_t size = 0; size < stick.size() - 3; ++size)
    CHECK_THROWS_AS(parse_bvh(stick.substr(0, size)), Refusal);
}

TEST_CASE("a BVH file is read to its end, a frame to a line") {
  CHECK_REFUSES(parse_bvh(stick + "1 2 3 0 0 0\n"), "line 8: expected the file to end where 'Frames: 1'");
  CHECK_REFUSES(parse_bvh(stick + stick), "line 8: expected one clip in a file");
  CHECK_REFUSES(parse_bvh(stick.substr(0, stick.size() - 1) + " 0\n"),
                "line 7: expected each frame's line to have 6 numbers");
  CHECK_NOTHROW(parse_bvh(stick + " \r\n\n"));
  CHECK_NOTHROW(parse_bvh(std::regex_replace(stick, std::regex(" ?([{}]) ?"), "$1")));
}

TEST_CASE(
    "walking and running are labelled with their speed, phase and planted feet, and crawling is left out") {
  CHECK(examples_of(clip_of("accad/Male1_A11_CrawlForward.bvh")).empty());
  for (const auto& [name, running] : {std::pair{"Male1_B3_Walk", false}, std::pair{"Male1_C03_Run", true}}) {
    CAPTURE(name);
    const std::vector<Example> examples = examples_of(clip_of(std::string("accad/") + name + ".bvh"));
    REQUIRE(examples.size() > 30);
    const Example& middle = examples[examples.size() / 2];
    CHECK((middle.window.velocity().x > 2.4) == running);
    CHECK(std::abs(middle.window.velocity().y) < 0.3 * middle.window.velocity().x);
    CHECK((middle.stride.cadence > 1.15) == running);
    for (const Example& example : std::span(examples).subspan(examples.size() / 4, examples.size() / 2)) {
      for (const Example& each : {example, mirrored(example)}) {
        if (each.phase > 0.15 && each.phase < 0.35) CHECK(each.stride.contact[0] == 0);
      }
    }
  }
}

TEST_CASE("a capture is the same motion under any tool's names") {
  using Names = std::array<std::string, 14>;
  const Names accad{"Hips", "ToSpine", "Spine", "Spine1", "Neck", "Head", "Shoulder",
                    "Arm",  "ForeArm", "Hand",  "UpLeg",  "Leg",  "Foot", "ToeBase"};
  const Names smpl{"Pelvis",   "Spine1", "Spine2", "Spine3", "Neck", "Head",  "Collar",
                   "Shoulder", "Elbow",  "Wrist",  "Hip",    "Knee", "Ankle", "Foot"};
  const Names biped{"Pelvis",   "Spine",   "Spine1", "Spine2", "Neck", "Head", "Clavicle",
                    "UpperArm", "Forearm", "Hand",   "Thigh",  "Calf", "Foot", "Toe0"};
  const Names rigify{"spine",     "spine.001", "spine.002", "spine.003", "spine.004", "spine.006", "shoulder",
                     "upper_arm", "forearm",   "hand",      "thigh",     "shin",      "foot",      "toe"};
  struct Rig {
    const Names& names;
    std::string prefix, left, right;  ///< A star stands for the joint.
  };
  const std::string walk = test::contents(test::shared_data("mocap/accad/Male1_B3_Walk.bvh"));
  const Clip expected = retarget(parse_bvh(walk));
  for (const Rig& rig : {Rig{smpl, "", "left_*", "right_*"}, Rig{smpl, "m_avg_", "L_*", "R_*"},
                         Rig{biped, "Bip01 ", "L *", "R *"}, Rig{rigify, "", "*.L", "*.R"},
                         Rig{rigify, "DEF-", "*.L", "*.R"}}) {
    std::string renamed = walk.substr(0, walk.find("MOTION"));
    for (std::size_t at = 0; at < accad.size(); ++at) {
      for (auto [side, form] :
           {std::pair<std::string, std::string>{"", "*"}, {"Left", rig.left}, {"Right", rig.right}}) {
        renamed =
            std::regex_replace(renamed, std::regex(std::format(R"((ROOT|JOINT) {}{}\b)", side, accad.at(at))),
                               "$1  " + rig.prefix + form.replace(form.find('*'), 1, rig.names.at(at)));
      }
    }
    CAPTURE(rig.prefix, rig.left);
    CHECK((retarget(parse_bvh(renamed + walk.substr(walk.find("MOTION")))) == expected));
  }
}

TEST_CASE("a kick on another skeleton comes out upright, right-footed and forward") {
  const Kick kick = kick_in(clip_of("cmu-kicks/10_03.bvh")).value();
  const auto toe_at = [&](int frame) { return kick.frames[Kick::strike + frame][on(1, toe)]; };
  CHECK(toe_at(3).x - toe_at(-3).x > 0.7);
  CHECK(toe_at(0).z < 0.35);
  CHECK(kick.frames[Kick::strike][crown].z > 1.4);
}

TEST_CASE("the four weight sets are blended by a closed Catmull-Rom spline") {
  CHECK(Motion::blend_at(0.25) == std::array{0.0F, 1.0F, 0.0F, 0.0F});
  CHECK(Motion::blend_at(0.875) == std::array{0.5625F, -0.0625F, -0.0625F, 0.5625F});
}

TEST_CASE("a figure meets the ball at the moment of a kick, and is on its path after any seek") {
  const Motion formula;
  const Vec3 ball(6.6, -0.3, 0.11);
  Figure figure(formula, {[](double time) { return Vec2(2 * time, 0); }, {}, {{3, ball, {1, 0}}}});
  const auto gap = [&](double time) {
    return glm::distance(figure.pose_at(time).joints()[on(1, toe)], ball);
  };
  CHECK(gap(3) < 0.2);
  CHECK(gap(2.85) > 0.5);
  for (const double time : {500.0, 0.0, 41.7, 41.6})
    CHECK(glm::distance(Vec2(figure.pose_at(time).root), Vec2(2 * time, 0)) < 0.05);
}

}  // namespace
}  // namespace understudy::animation
