#include <algorithm>
#include <set>

#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

struct Playbook : Terminal {
  Playbook() {
    for (const std::string name : {"mesh", "cover-2"}) {
      folder.write(name + ".play.json", contents(project_file("examples/plays/" + name + ".play.json")));
    }
  }
};

TEST_CASE_METHOD(Playbook, "run gives a play's outcome, and the spread of many runs") {
  const nlohmann::json once = answer("run mesh.play.json");
  CHECK(once["events"][1]["name"] == "pass");
  CHECK(once["events"][1]["player"] == "QB");
  CHECK(once["outcome"]["seconds"] == once["events"].back()["time"]);

  const nlohmann::json many = answer("run mesh.play.json --times 30 --against cover-2.play.json");
  REQUIRE(many["outcomes"].size() == 30);
  CHECK(many["name"] == "Mesh");
  CHECK(many["completions"] == std::ranges::count_if(many["outcomes"], [](const nlohmann::json& outcome) {
          return outcome["result"] == "completion";
        }));
  CHECK(many["yards_interval"][0] < many["yards_per_play"]);

  check_refused("run mesh.play.json --against blitz", "cover-4");
  check_refused("run mesh.play.json --times 0", "--times", 2);
  check_refused("run mesh.play.json --trace mesh.play.json", "would replace");
  succeed("understudy run mesh.play.json --against cover-4 --save new.play.json");
  CHECK(answer("run new.play.json") == answer("run mesh.play.json --against cover-4"));
}

TEST_CASE_METHOD(Playbook,
                 "a play is tried against several defences, side by side, and printed in each way") {
  const std::string several = " --against '3-4 cover-2 will-blitz' --against cover-2.play.json";
  const nlohmann::json each = answer("run mesh.play.json --times 20" + several)["defences"];
  REQUIRE(each.size() == 2);
  CHECK(each[0]["defence"] == "3-4 cover-2 will-blitz");
  CHECK(each[1]["yards_per_play"] ==
        answer("run mesh.play.json --times 20 --against cover-2.play.json")["yards_per_play"]);
  check_refused("run mesh.play.json --save x.play.json" + several, "one defence", 2);

  succeed("understudy render mesh.play.json -o each.svg" + several);
  std::set<std::string> pages{contents(folder / "each.svg")};
  for (const std::string sheet : {"cards", "assignments", "wristband", "scout"}) {
    succeed("understudy render mesh.play.json --force -o page.svg --sheet " + sheet);
    pages.insert(contents(folder / "page.svg"));
  }
  CHECK(pages.size() == 5);
}

TEST_CASE_METHOD(Playbook, "scout lists a club's tendencies, and names the clubs that there are") {
  const std::string game = "scout '" + shared_data("nfl/big-data-bowl/2019").string() + "' --team ";
  const nlohmann::json first_down = answer(game + "NE")["offence"]["by_down"]["1st down"];
  CHECK(first_down["plays"] > 25);
  CHECK(first_down["pass"]["of"] == first_down["plays"]);
  check_refused(game + "GB", "KC, NE");
  check_refused(game + "NE -o ne.policy", "--league", 2);
}

TEST_CASE_METHOD(Playbook, "a football match has the keys of any match, and saves a clip") {
  const nlohmann::json match =
      answer("match mesh.play.json zone --game football --matches 10 --save clip.play.json");
  CHECK(match["goals"][0].get<int>() + match["goals"][1].get<int>() == 10);
  CHECK(match["goal_share"] == match["goals"][0].get<double>() / 10);
  CHECK(match["interval"][0] <= match["goal_share"]);
  CHECK(match["interval"][1] >= match["goal_share"]);
  CHECK(answer("run clip.play.json").contains("outcome"));

  check_refused("match zone passing --game football", "no offence 'zone'");
  check_refused("match passing zone --game football --minutes 2", "--minutes", 2);
  check_refused("match mesh.play.json zone --game football --save mesh.play.json", "would replace");
}

TEST_CASE_METHOD(Playbook, "similar-plays lists tracked plays, the most alike first") {
  const std::string tracking = "'" + shared_data("nfl/highlights/learn").string() + "'/2019_[KN]*";
  const nlohmann::json plays = answer("similar-plays mesh.play.json " + tracking + " --count 4")["plays"];
  REQUIRE(plays.size() == 4);
  for (const nlohmann::json& play : plays) CHECK(play["play_type"] == "pass");
  const auto difference = [](const nlohmann::json& play) {
    return play["formation"].get<double>() + play["routes"].get<double>();
  };
  CHECK(difference(plays[0]) < difference(plays[3]));
}

}  // namespace
}  // namespace understudy::test
