// Nothing that a user made is lost by saving, and nothing that he took out stays in.
#include <format>

#include <catch2/generators/catch_generators.hpp>

#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"
#include "learner/policy.hpp"
#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

struct Workshop : Terminal {
  Workshop() {
    std::filesystem::create_directory(folder / "monday");
    std::filesystem::create_directory(folder / "tuesday");
    folder.write("a.csv", log_of("ann", 0));
    folder.write("b.csv", log_of("bob", 1));
    folder.write("monday/log.csv", log_of("ann@example.org", 2));
    folder.write("tuesday/log.csv", log_of("bob@example.org", 3));
  }

  static std::string log_of(const std::string& login, int shift) {
    std::string table = "episode,login,mile,action\n";
    for (int row = 0; row < 200; ++row)
      table += std::format("{},{},{}.{},{}\n", row / 20, login, row * 7 % 20, shift,
                           row * 7 % 20 < 12 ? "go" : "stop");
    return table;
  }

  static void teach(Policy& policy, int samples, float from) {
    const Policy::Spell spell = policy.begin_spell();
    Sample sample = policy.teaching().episodes.at(0).samples.at(0);
    for (int at = 0; at < samples; ++at) {
      sample.situation.back() = from + static_cast<float>(at);
      must(policy.teach(spell, sample));
    }
  }

  void teach_live(const std::string& name) const {
    Policy policy = must(Policy::load(folder / name));
    teach(policy, 5, 100);
    must(policy.save(folder / name));
  }

  void check_guarded(const std::string& arguments, const std::string& file) const {
    const std::string before = contents(folder / file);
    check_refused(arguments, "--force");
    CHECK((contents(folder / file) == before));
    succeed("understudy " + arguments + " --force");
    CHECK((contents(folder / file) != before));
  }

  bool holds(const std::string& file, const std::string& text) const {
    return contents(folder / file).find(text) != std::string::npos;
  }
};

TEST_CASE_METHOD(Workshop, "no command replaces a file of another kind, or one made by hand, unless forced") {
  const auto [arguments, file] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"learn -o mine.csv b.csv", "mine.csv"},
      {"import b.csv -o mine.h5", "mine.h5"},
      {"export b.csv --format csv -o mine.csv", "mine.csv"},
      {"export b.csv --format csv -o new.csv", "new.csv.schema.toml"},
      {"export b.csv --format parquet -o mine.toml", "mine.toml"},
      {"export b.csv --format d4rl -o mine.toml", "mine.toml"},
      {"export p.policy --ship -o mine.csv", "mine.csv"},
      {"forget p.policy --episode 1 -o mine.csv", "mine.csv"},
      {"prune p.policy --megabytes 1 -o mine.csv", "mine.csv"},
      {"render p.policy -o mine.svg", "mine.svg"},
      {"map --game squad -o mine.map", "mine.map"},
      {"run mesh.play.json --trace mine.csv", "mine.csv"},
      {"run mesh.play.json --against cover-2 --save mine.play.json", "mine.play.json"},
      {"match buckland buckland --matches 1 --minutes 0.1 --save mine.play.json", "mine.play.json"},
      {"match passing zone --game football --matches 1 --save mine.play.json", "mine.play.json"},
  }));
  succeed("understudy learn a.csv -o p.policy");
  folder.write("mesh.play.json", contents(project_file("examples/plays/mesh.play.json")));
  folder.write(file, contents(file.ends_with(".json") ? project_file("examples/plays/flood.play.json")
                                                      : folder / "a.csv"));
  check_guarded(arguments, file);
  // What it made itself, it may make again.
  if (!arguments.starts_with("import") && arguments.find("d4rl") == std::string::npos)
    succeed("understudy " + arguments);
}

TEST_CASE_METHOD(Workshop, "a clip gives way to another until someone adds to it") {
  const std::string match = "match buckland buckland --matches 1 --minutes 0.1 --save clip.play.json --seed ";
  succeed("understudy " + match + "1 && understudy " + match + "2");
  succeed(R"(sed -i '0,/"name"/s//"notes": "Watch the keeper",\n  "name"/' clip.play.json)");
  check_guarded(match + "3", "clip.play.json");
}

TEST_CASE_METHOD(Workshop,
                 "a policy is learned again while its recordings exist, and guarded once they do not") {
  const Scratch far;
  std::filesystem::create_directories(far / "x/y");
  succeed("understudy learn " + far.write("x/y/far.csv", log_of("cy", 4)).string() + " -o p.policy");
  succeed("understudy learn monday/log.csv -o p.policy && understudy learn a.csv -o p.policy");
  succeed("sed -i 3,50d a.csv && understudy learn a.csv -o p.policy && understudy learn b.csv -o p.policy");
  succeed("rm b.csv");
  check_guarded("learn a.csv -o p.policy", "p.policy");
}

TEST_CASE_METHOD(Workshop, "another recording of the same name does not stand for one that is gone") {
  const std::string loss = GENERATE("rm -r monday", "cp tuesday/log.csv monday/log.csv");
  succeed("understudy learn monday/log.csv -o p.policy && " + loss);
  check_guarded("learn tuesday/log.csv -o p.policy", "p.policy");
}

TEST_CASE_METHOD(Workshop, "a log that the game wrote over is not the recording that was learned") {
  succeed("understudy learn a.csv -o p.policy && cp b.csv a.csv");
  check_guarded("learn a.csv -o p.policy", "p.policy");
}

TEST_CASE_METHOD(Workshop, "learning from a tuned policy says that the tuning is left behind") {
  const std::string tuned = project_file("tests/stored/version-2.policy");
  const auto says_so = Catch::Matchers::ContainsSubstring("its tuning is left behind");
  CHECK_THAT(succeed("understudy learn " + tuned + " -o p.policy").err, says_so);
  CHECK_THAT(succeed("understudy learn p.policy -o q.policy").err, !says_so);
}

TEST_CASE_METHOD(Workshop, "a table whose time needed its unit still counts as a copy of the teaching") {
  std::string table = "time,mile,action\n";
  for (int row = 0; row < 100; ++row)
    table += std::format("{},{},{}\n", 20 * row, row % 7, row % 7 < 3 ? "go" : "stop");
  folder.write("timed.csv", table);
  succeed("understudy learn timed.csv --time-unit ms -o p.policy && understudy learn a.csv -o p.policy");
}

TEST_CASE_METHOD(Workshop, "a recording is found by its samples, however it was read and wherever it moved") {
  const std::string options = GENERATE("", "--keep login", "--rename mile=km", "--where 'mile<9'");
  succeed("understudy learn monday/log.csv " + options + " -o p.policy");
  succeed("understudy learn monday/log.csv --where 'mile>15' -o p.policy");
  // A copy has no note of its sources.
  succeed("understudy learn monday/log.csv " + options + " -o q.policy && cp q.policy r.policy");
  succeed("mv monday archive && understudy learn tuesday/log.csv -o r.policy");
}

TEST_CASE_METHOD(Workshop, "live teaching is guarded, and comes back out") {
  succeed("understudy learn a.csv -o p.policy");
  teach_live("p.policy");
  check_refused("import a.csv -o p.policy", "--force");
  CHECK(answer("import p.policy -o all.h5")["samples"] == 205);
  CHECK(read_recording(folder / "all.h5") == must(Policy::load(folder / "p.policy")).teaching());
  CHECK(answer("learn p.policy b.csv -o more.policy")["samples"] == 405);
  succeed("understudy export p.policy --format csv -o all.csv");
  CHECK(std::ranges::count(contents(folder / "all.csv"), '\n') == 206);

  succeed("understudy forget p.policy --recording a -o less.policy");
  succeed("understudy forget p.policy --recording live -o less.policy");
  succeed("understudy learn all.h5 b.csv -o p.policy");
  check_guarded("learn a.csv -o p.policy", "p.policy");
}

TEST_CASE_METHOD(Workshop,
                 "a loaded policy saves over its own file, but not over another program's teaching") {
  succeed("understudy learn a.csv --max-samples 100 -o p.policy");
  Policy first = must(Policy::load(folder / "p.policy"));
  Policy second = must(Policy::load(folder / "p.policy"));
  for (int round = 1; round <= 3; ++round) {
    teach(first, 150, 1000.0F * static_cast<float>(round));
    must(first.refit());
    must(first.save(folder / "p.policy"));
  }
  teach(second, 5, 100);
  CHECK_FALSE(second.save(folder / "p.policy"));
  CHECK((contents(folder / "p.policy") == first.to_bytes()));
  CHECK(second.save(folder / "p.policy", Force{true}));
}

TEST_CASE_METHOD(Workshop, "forget takes exactly one of two recordings of one name, and its words") {
  succeed(
      "understudy import monday/log.csv --keep login -o monday.h5 && "
      "understudy import tuesday/log.csv --keep login -o tuesday.h5");
  const std::string inputs = GENERATE("monday/log.csv tuesday/log.csv",
                                      "monday tuesday --weights 1,2 --keep login", "monday.h5 tuesday.h5");
  succeed("understudy learn " + inputs + " -o both.policy");
  check_refused("forget both.policy --recording log -o less.policy", "monday/log, tuesday/log");
  CHECK(answer("forget both.policy --recording tuesday/log --episode 3 -o less.policy")["samples"] == 380);
  CHECK(answer("forget both.policy --recording monday/log.csv -o less.policy")["samples"] == 200);
  CHECK(holds("both.policy", "ann@"));
  CHECK_FALSE(holds("less.policy", "ann@"));
  check_refused("forget less.policy --recording log -o none.policy", "all that it was taught");
}

TEST_CASE_METHOD(Workshop, "forgetting gives the very policy that was never taught") {
  succeed(
      "understudy learn a.csv monday/log.csv b.csv -o all.policy && understudy learn a.csv b.csv -o "
      "never.policy");
  succeed("understudy forget all.policy --recording log -o less.policy");
  CHECK((contents(folder / "less.policy") == contents(folder / "never.policy")));
}

TEST_CASE_METHOD(Workshop, "a tuned policy forgets words too, and an untuned one does not replace it") {
  succeed(R"(sed -i '1s/$/,reward/; 2,$s/go$/go,1/; 2,$s/stop$/stop,0/' monday/log.csv tuesday/log.csv)");
  succeed(
      "understudy learn monday tuesday -o p.policy && understudy tune p.policy --from monday tuesday -o "
      "t.policy");
  succeed(
      "understudy forget t.policy --recording monday/log -o less.policy && understudy export less.policy "
      "--ship -o s.policy");
  CHECK_FALSE(holds("less.policy", "ann@"));
  CHECK_FALSE(holds("s.policy", "reward"));
  CHECK(must(Policy::load(folder / "s.policy")).tuning() != nullptr);
  check_guarded("learn monday tuesday -o t.policy", "t.policy");
}

TEST_CASE_METHOD(Workshop, "shipping drops the words of no sample, and lists the rest") {
  succeed(
      "understudy import a.csv monday/log.csv --keep login -o both.h5 && understudy learn both.h5 --where "
      "recording=a -o "
      "p.policy");
  CHECK(answer("export p.policy --ship -o s.policy")["text"] ==
        nlohmann::json{"sensor login (ann)", "sensor mile", "actuator action (go, stop)"});
  CHECK_FALSE(holds("s.policy", "ann@"));
}

}  // namespace
}  // namespace understudy::test
