#include <format>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "datasets/recording_file.hpp"
#include "datasets/schema_file.hpp"
#include "recorder/journal.hpp"
#include "tests/cli/terminal.hpp"
#include "tests/datasets/example.hpp"

namespace understudy {
namespace {

using Catch::Matchers::ContainsSubstring;
using nlohmann::json;

struct Importing : test::Terminal {
  Importing() { folder.write("t.csv", "episode,x,action\na,1,left\na,2,right\nb,3,left\n"); }
};

TEST_CASE_METHOD(Importing,
                 "user case 4: an action that equals a random sensor agrees at lag 0 after every import") {
  folder.write("make.py", R"(
import h5py, numpy as np
cue = np.random.default_rng(1).normal(size=60).astype('f4')
rows = [f'{i % 3},{i // 3},{value},{value}' for i, value in enumerate(cue)]
open('cue.csv', 'w').write('\n'.join(['episode,step,cue,action'] + rows[::-1]))
h5py.File('cue.hdf5', 'w').update(observations=cue, actions=cue, timeouts=np.arange(60) % 20 == 19)
)");
  succeed("python make.py");
  for (const char* source : {"cue.csv", "cue.hdf5"}) {
    succeed(std::format(
        "understudy import {} -o once.h5 --force && understudy import once.h5 -o twice.h5 --force", source));
    const Recording recording = read_recording(folder / "twice.h5");
    CHECK(recording.episodes.size() == 3);
    CHECK(recording.sample_count() == 60);
    for (const Episode& episode : recording.episodes) {
      for (const Sample& sample : episode.samples) CHECK(sample.action == sample.situation);
    }
  }
}

TEST_CASE_METHOD(Importing,
                 "import replaces no recording unasked, no input at all, and nothing on a refusal") {
  CHECK(answer("import t.csv -o t.h5")["samples"] == 3);
  const std::string before = test::contents(folder / "t.h5");
  folder.write("bad.csv", "x,action\n1,left\n2\n");
  folder.write("empty.h5", "");
  check_refused("import bad.csv -o t.h5", "--force");
  check_refused("import bad.csv -o t.h5 --force", "bad.csv: line 3");
  check_refused("import empty.h5 -o t.h5 --force", "empty.h5: the file is empty");
  check_refused("import t.csv -o ./t.csv --force", "one of the inputs");
  check_refused("import t.csv -o nowhere/t.h5", "cannot write");
  check_refused("import missing.csv -o new.h5", "no such file");
  check_refused("import t.csv --role DB -o new.h5", "--role");
  check_refused("import t.csv --where 'x>7' -o new.h5", "no sample meets --where");
  check_refused("import t.csv --where x -o new.h5", "COLUMN OP VALUE", 2);
  CHECK(test::contents(folder / "t.h5") == before);
  CHECK_FALSE(std::filesystem::exists(folder / "new.h5"));
  CHECK(answer("import t.h5 --where episode=b -o t.h5 --force")["samples"] == 1);
}

TEST_CASE_METHOD(Importing, "a folder's files are merged, and each episode counts once") {
  succeed(
      "mkdir -p all/more && understudy import t.csv -o all/t.h5 && cp t.csv all/more/ && echo hi "
      ">all/README");
  folder.write("all/u.csv", "ACTION;X;Episode\nback;0,5;a\n");
  const test::ShellResult outcome = succeed("understudy import all -o all.h5");
  CHECK_THAT(outcome.out, ContainsSubstring("3 episodes, 4 samples"));
  CHECK_THAT(outcome.err, ContainsSubstring("left out 2 episodes"));
}

TEST_CASE_METHOD(Importing, "nothing that is named beside a soccer match is passed over in silence") {
  const std::string match = test::shared_data("soccer/tracab-table").string();
  succeed("mkdir tables && cp t.csv tables && cp -r " + match + " match && chmod -R u+w match");
  succeed("cp " + test::project_file("tests/stored/version-3.policy").string() + " old.policy");
  for (const std::string stray : {"t.csv", "tables", "missing.csv"}) {
    for (const std::string command : {"import -o x.h5", "learn -o x.policy", "ghost old.policy"})
      check_refused(std::format("{} match {}", command, stray), stray + ": ");
  }
  succeed("understudy import match/* --where 'minute<1' -o x.h5");
  CHECK_THAT(succeed("cp t.csv match && understudy import match --where 'minute<1' -o y.h5").err,
             ContainsSubstring("Left out 1 file (match/t.csv)"));
}

TEST_CASE_METHOD(Importing, "info checks each of our files") {
  const Recording recording = test::full_recording();
  {
    const auto journal = must(Journal::open(folder / "live.journal", recording.schema));
    must(journal->add(journal->begin("a", {}), recording.episodes[0].samples[0]));
  }
  succeed("printf torn >>live.journal");
  CHECK(answer("info live.journal")["samples"] == 1);
  CHECK_THAT(succeed("understudy info live.journal").err, ContainsSubstring("4 bytes"));
  folder.write("s.toml", schema_toml(recording.schema));
  CHECK(answer("info s.toml")["schema"] == answer("import live.journal -o live.h5")["schema"]);
  CHECK(answer("info live.h5")["episodes"] == 1);
  succeed("understudy learn t.csv -o t.policy && head -c 40 t.policy >cut.policy");
  CHECK(answer("info t.policy")["samples"] == 3);
  CHECK(answer("info " + test::project_file("examples/plays/slant-flat.play.json").string())["type"] ==
        "play");
  CHECK(answer("info " + test::project_file("examples/teams/buckland.toml").string())["type"] == "team");
  check_refused("info cut.policy", "cut.policy: ");
  check_refused("info t.csv", "understudy import");
  check_refused("info .", "folder");
}

TEST_CASE_METHOD(Importing, "tracking becomes football samples, and what is left out is reported") {
  const std::string game = test::shared_data("nfl/big-data-bowl/2019").string();
  const test::ShellResult outcome =
      succeed("understudy import " + game + " --where quarter=1 --where team=KC -o kc.h5");
  CHECK_THAT(outcome.err, ContainsSubstring("special teams") && ContainsSubstring("no snap"));
  const Recording recording = read_recording(folder / "kc.h5");
  CHECK(recording.labels.at("game") == "football");
  CHECK(recording.episodes.size() > 100);
  for (const Episode& episode : recording.episodes) {
    CHECK(episode.labels.at("team") == "KC");
    CHECK((episode.labels.at("role") == "DB" || episode.labels.at("role") == "LB"));
  }
}

TEST_CASE_METHOD(Importing, "CartPole's table and its D4RL file hold the same steps") {
  const std::string stem = test::shared_data("demonstrations/cartpole").string() + "/cartpole";
  const json table = answer("import " + stem + ".csv --actions push -o a.h5");
  const json flat = answer("import " + stem + ".hdf5 -o b.h5");
  CHECK(table["episodes"] == flat["episodes"]);
  CHECK(table["samples"] == flat["samples"]);
  CHECK(table["schema"]["actuators"][0]["categories"] == json{"left", "right"});
  CHECK(flat["schema"]["actuators"][0]["categories"] == json{0, 1});
}

}  // namespace
}  // namespace understudy
