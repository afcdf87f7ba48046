#include <set>

#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

struct Studio : Terminal {
  std::string picture(const std::string& arguments, const std::string& name = "out.png") const {
    succeed("understudy render " + arguments + " -o " + name);
    return contents(folder / name);
  }
};

TEST_CASE_METHOD(Studio, "render draws a play in every format, and each option changes the picture") {
  folder.write("a.play.json", contents(project_file("examples/plays/slant-flat.play.json")));
  CHECK_THAT(picture("a.play.json"), StartsWith("\x89PNG"));
  CHECK_THAT(picture("a.play.json", "a.svg"), ContainsSubstring("<svg"));
  CHECK_THAT(picture("a.play.json", "a.pdf"), StartsWith("%PDF"));
  CHECK_THAT(picture("a.play.json --seconds 0.5 --width 200", "a.gif"), StartsWith("GIF89a"));
  std::set<std::string> pictures;
  for (const char* options :
       {"--time 1", "--time 1", "--time 2", "--time 2 --rules", "--time 2 --theme paper", "--from 1",
        "--heat players", "--heat players --team 2", "--heat ball"}) {
    pictures.insert(picture(std::string("a.play.json --width 400 ") + options));
  }
  CHECK(pictures.size() == 8);
}

TEST_CASE_METHOD(Studio, "render refuses what it cannot draw, and leaves the old picture") {
  folder.write("a.play.json", contents(project_file("examples/plays/slant-flat.play.json")));
  folder.write("cut.play.json", "{\"version\": 1,");
  folder.write("cut.policy", "UNDERPOL");
  folder.write("a.png", "old");
  check_refused("render missing.play.json -o a.png", "missing.play.json");
  check_refused("render cut.play.json -o a.png", "cut.play.json");
  check_refused("render cut.policy -o a.png", "cut.policy");
  check_refused("render a.play.json -o a.jpg", ".png, .svg, .pdf, .gif or .mp4");
  check_refused("render a.play.json --time 99 -o a.png", "choose an earlier time");
  check_refused("render a.play.json --time nan -o a.png", "time");
  check_refused("render a.play.json --zoom 1 -o a.png", "--zoom does not apply to a play", 2);
  check_refused("render a.play.json -o a.dot", "only a policy's graph", 2);
  check_refused("render a.play.json --width 99999 -o a.png", "--width", 2);
  CHECK(contents(folder / "a.png") == "old");
}

TEST_CASE_METHOD(Studio, "render draws a soccer recording, policy and clip") {
  succeed(
      "understudy record --game soccer --teacher short-passing --minutes 0.5 -o a.h5 && "
      "understudy learn a.h5 -o a.policy && "
      "understudy match short-passing chasers --game soccer --matches 1 --minutes 3 --save a.play.json");
  CHECK((picture("a.h5 --width 300") != picture("a.h5 --width 300 --heat ball")));
  CHECK((picture("a.policy --width 300 --heat quality") != picture("a.policy --width 300 --heat players")));
  check_refused("render a.h5 --heat quality -o b.png", "only a policy", 2);
  CHECK((picture("a.policy --zoom 0") != picture("a.policy --zoom 0 --node 1")));
  CHECK_THAT(picture("a.policy", "a.dot"), StartsWith("digraph") && ContainsSubstring("to ball"));
  CHECK_THAT(picture("a.play.json --from 60 --seconds 1 --width 200", "a.gif"), StartsWith("GIF89a"));
  check_refused("render a.play.json --seconds 180 -o b.gif", "take fewer seconds");
  check_refused("render a.policy --actuator fly -o b.png", "choose from move");
  check_refused("render a.policy --zoom 50 -o b.png", "no zoom level 50");
  check_refused("render a.policy --node 9999 -o b.png", "no node 9999");
}

TEST_CASE_METHOD(Studio, "render draws an outside game's graph, and says why it has no heat map") {
  succeed("understudy import '" + shared_data("demonstrations/cartpole/cartpole.hdf5").string() +
          "' -o a.h5 && understudy learn a.h5 -o a.policy");
  CHECK_THAT(picture("a.policy", "a.dot"), ContainsSubstring("observations[2]"));
  check_refused("render a.h5 -o b.png", "names no 'origin'");
}

TEST_CASE_METHOD(Studio, "render draws a tracked play, with ghosts") {
  const std::string play =
      "'" + shared_data("nfl/highlights/check/2018_KC_2019012001_3661.tsv.gz").string() + "' --width 400 ";
  succeed(
      "understudy record --game football --teacher man --minutes 0.2 -o a.h5 && understudy learn a.h5 -o "
      "a.policy");
  const std::string real = picture(play + "--time 2");
  CHECK((picture(play + "--time 2 --play 3661") == real));
  CHECK((picture(play + "--time 2 --ghost a.policy") != real));
  check_refused("render " + play + "--play 1 -o b.png", "play");
}

}  // namespace
}  // namespace understudy::test
