#include "studies/experiment/comparison.hpp"
#include "tests/cli/terminal.hpp"

using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;
using Json = nlohmann::json;

namespace {

const std::string soccer_task =
    "[[tasks]]\nteacher = 'long-ball'\nminutes = [0.5, 1]\nmatches = 2\nmatch_minutes = 1\n";

std::size_t files_in(const std::filesystem::path& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

Json row_of(const Json& results, const std::string& contender) {
  const Json& rows = results["summary"];
  return *std::find_if(rows.rbegin(), rows.rend(),
                       [&](const Json& row) { return row["contender"] == contender; });
}

}  // namespace

TEST_CASE("compare repeats its numbers, resumes, and keeps the runs that worked") {
  const Terminal terminal;
  terminal.succeed(
      "understudy record --game soccer --teacher long-ball --minutes 1 -o a.h5 && understudy learn a.h5 -o "
      "a.policy");
  terminal.folder.write("e.toml", "title = '<b>bold</b>'\nseeds = 2\n" + soccer_task + R"(
[[contenders]]
name = '=1+1 <script>alert(1)</script>'
method = 'clone'
[[contenders]]
method = 'script'
script = 'chasers'
[[contenders]]
method = 'program'
command = ['./later', '{seed}']
)");
  terminal.folder.write("later", "#!/bin/sh\ntest -e ready && exec understudy act a.policy --seed $1\n");
  const ShellResult first = shell(terminal.folder, "chmod +x later && understudy compare e.toml -o out");
  CHECK(first.status == 1);
  CHECK_THAT(first.err,
             ContainsSubstring("program at long-ball, seed 2: './later': it ended without answering") &&
                 ContainsSubstring("2 runs failed"));
  CHECK(files_in(terminal.folder / "out/runs") == 6);
  CHECK_THAT(contents(terminal.folder / "out/report.html"), ContainsSubstring("Failed: program"));

  const ShellResult second = terminal.succeed("touch ready && understudy compare e.toml -o out --json");
  CHECK_THAT(second.err, ContainsSubstring("2 of 8 runs to do"));
  const Json results = Json::parse(second.out);
  const Json chasers = row_of(results, "script");
  CHECK(chasers["low"] <= chasers["value"]);
  CHECK(chasers["rating"] < 1500);
  CHECK(chasers["difference"] ==
        chasers["value"].get<double>() - results["summary"][1]["value"].get<double>());
  CHECK(results["checksums"].contains("./later"));

  terminal.succeed("understudy compare e.toml -o again --threads 1");
  for (const std::string file : {"/results.csv", "/summary.csv"})
    CHECK(contents(terminal.folder / ("again" + file)) == contents(terminal.folder / ("out" + file)));
  CHECK_THAT(contents(terminal.folder / "out/results.csv"), ContainsSubstring("\"'=1+1 <script>"));
  const std::string page = contents(terminal.folder / "out/report.html");
  CHECK(page.find("<script") == std::string::npos);
  CHECK(page.find("<b>") == std::string::npos);
  CHECK(page.find("src=\"http") == std::string::npos);
  CHECK(files_in(terminal.folder / "out/figures") == 6);

  CHECK_THAT(terminal.succeed("understudy compare e.toml -o out").err,
             ContainsSubstring("2 of 8 runs to do"));
}

TEST_CASE("a user's own method is run again, unless it resumes with the same modules") {
  const Terminal terminal;
  std::string table = "episode,x,action\n";
  for (int row = 0; row < 100; ++row)
    table += std::to_string(row / 10) + "," + std::to_string(row) + (row % 10 < 8 ? ",left\n" : ",right\n");
  terminal.folder.write("log.csv", table);
  const auto file =
      terminal.folder.write("e.toml",
                            "seeds = 1\n[[tasks]]\ndemonstrations = 'log.csv'\n[[contenders]]\nmethod = "
                            "'python'\nfunction = 'mine:learn'\n");
  terminal.folder.write("mine.py",
                        "from parts import helper\ndef learn(recording, seed): return helper.act\n");
  const auto always = [&](const std::string& action) {
    terminal.folder.write("parts/helper.py", "def act(situation): return {'action': '" + action + "'}\n");
  };
  always("left");
  const double before = terminal.answer("compare e.toml -o out")["summary"][0]["value"];
  always("right");
  CHECK(terminal.answer("compare e.toml -o out")["summary"][0]["value"] < before);

  const auto pending = [&] {
    return understudy::experiment::Comparison(file).open(terminal.folder / "out", false).size();
  };
  CHECK(pending() == 1);
  understudy::experiment::Comparison stopped(file);
  stopped.open(terminal.folder / "out", false);
  stopped.keep(0, Json::object());
  CHECK(pending() == 0);
  always("left");
  CHECK(pending() == 1);
}

TEST_CASE("every method enters the tasks that suit it") {
  const Terminal terminal;
  const auto path = [](const std::filesystem::path& file) { return Json(file.string()).dump(); };
  terminal.folder.write(
      "e.toml",
      "seeds = 1\n[[tasks]]\nteacher = 'dribbling'\nminutes = 0.2\nmatches = 1\nmatch_minutes = 0.2\n"
      "[[tasks]]\ngame = 'football'\nteacher = 'zone'\nminutes = 0.5\nmatches = 2\n"
      "[[tasks]]\ndemonstrations = " +
          path(shared_data("demonstrations/unity/ExpertBasic.demo")) + "\n" +
          "[[contenders]]\nname = 'play'\nmethod = 'script'\ntasks = 'zone'\nscript = " +
          path(project_file("examples/plays/cover-2.play.json")) + R"(
[[contenders]]
method = 'clone'
without = ['graph', 'Mirror']
[[contenders]]
method = 'nearest'
[[contenders]]
method = 'network'
tasks = 'ExpertBasic'
[[contenders]]
method = 'scratch'
decisions = 1
goals = { keep_the_ball = 1 }
)");
  const Json results = terminal.answer("compare e.toml -o out");
  CHECK(results["runs"].size() == 9);
  CHECK(row_of(results, "play")["measure"] == "yards_a_play");
  CHECK(row_of(results, "network")["value"] > 0.6);
}

TEST_CASE("a tracking task measures ghosts in games that they did not learn from") {
  const Terminal terminal;
  const auto split = [](const std::string& name) {
    return Json(shared_data("nfl/highlights/" + name).string()).dump() + "\n";
  };
  const std::string task = "seeds = 1\n[[tasks]]\nshares = 0.05\nlearn = " + split("learn") + "check = ";
  const std::string contenders =
      "[[contenders]]\nmethod = 'clone'\n"
      "[[contenders]]\nname = 'straight'\nmethod = 'rule'\nrule = 'constant_velocity'\n";
  terminal.folder.write("e.toml", task + split("check") + contenders);
  const Json results = terminal.answer("compare e.toml -o out");
  CHECK(row_of(results, "clone")["value"] < row_of(results, "straight")["value"]);

  terminal.folder.write("e.toml", task + split("learn") + contenders);
  terminal.check_refused("compare e.toml -o same", "split the tracking by game");
}

TEST_CASE("a mistake in an experiment names its line, and nothing runs") {
  const Terminal terminal;
  const auto check = [&](const std::string& text, const std::string& words) {
    terminal.folder.write("e.toml", text);
    terminal.check_refused("compare e.toml -o out", words);
    CHECK_FALSE(exists(terminal.folder / "out"));
  };
  const std::string start = soccer_task + "[[contenders]]\n";
  terminal.folder.write("good.toml", "seeds = 2\n" + start + "method = 'clone'");
  CHECK(terminal.succeed("understudy info good.toml").out == "type: experiment\nruns: 4\n");
  check(start + "method = 'clon'", "e.toml:7: there is no method 'clon'");
  check(start + "method = 'clone'\nwithout = ['legs']", "e.toml:8: the learner has no part 'legs'");
  check(start + "method = 'clone'\nfit = true", "e.toml:8: unknown key 'fit'");
  check(start + "method = 'rule'\nrule = 'zone'", "e.toml:7: the method 'rule' suits none");
  check(start + "method = 'script'\nscript = 'nobody'", "e.toml:8: soccer has no team 'nobody'");
  check(start + "method = 'policy'\nfile = 'gone.policy'", "e.toml:8: ");
  check(start + "method = 'tuned'\ngoals = { win = 1 }", "e.toml:8: there is no goal 'win'");
  check(start + "method = 'clone'\n[[contenders]]\nmethod = 'clone'", "e.toml:8: the name 'clone' is taken");
  check("[[tasks]]\nteacher = 'long-ball'\nminutes = [3, -1]", "e.toml:3: 'minutes' takes numbers from 0.1");
  check("[[tasks]]\n\nteacher = 'short'", "e.toml:3: soccer has no team 'short'");
  check("[[tasks]]\ndemonstrations = 'gone.demo'", "e.toml:2: ");
  check("[[tasks]]\nlearn = 'a'\ncheck = 'b'\ngame = 'soccer'", "e.toml:4: unknown key 'game'");
  check(soccer_task, "there are no contenders");
  check("seeds = = 3", "e.toml:1: ");
}

TEST_CASE("a blind test's page holds no answer, and its key scores a judge") {
  const Terminal terminal;
  terminal.succeed(
      "understudy record --game soccer --teacher long-ball --minutes 1 -o a.h5 && understudy learn a.h5 -o "
      "a.policy");
  terminal.succeed("understudy blind-test a.policy --clips 10 --seconds 2 -o blind");
  const Json key = Json::parse(contents(terminal.folder / "blind/key.json"));
  CHECK(std::count(key["truths"].begin(), key["truths"].end(), "clone") == 5);
  const std::string page = contents(terminal.folder / "blind/test.html");
  CHECK(page.find("truths") == std::string::npos);
  CHECK(page.find("long-ball") == std::string::npos);

  const auto answer = [&](const Json& test, const Json& answers) {
    terminal.folder.write("answers.json", Json{{"version", 1}, {"test", test}, {"answers", answers}}.dump());
    return std::string("blind-score blind/key.json answers.json");
  };
  const Json perfect = terminal.answer(answer(key["test"], key["truths"]))["all"];
  CHECK(perfect["right"] == 10);
  CHECK(std::abs(perfect["chance"].get<double>() - 1 / 1024.0) < 1e-12);
  const Json fooled = terminal.answer(answer(key["test"], std::vector<std::string>(10, "teacher")))["all"];
  CHECK(fooled["clone_taken_for_teacher"] == 5);
  CHECK(std::abs(fooled["chance"].get<double>() - 638 / 1024.0) < 1e-12);
  terminal.check_refused(answer("other", key["truths"]), "another test");
  terminal.check_refused(answer(key["test"], Json::array({"clone"})), "1 answers for 10 clips");
  terminal.check_refused("blind-test a.policy -o blind", "already there");
}

TEST_CASE("judges who saw the same clips count once, by their majority") {
  const Terminal terminal;
  const auto write = [&](const std::string& file, const char* list, std::string_view letters) {
    Json paper{{"version", 1}, {"test", "t"}};
    for (const char letter : letters) paper[list].push_back(letter == 'c' ? "clone" : "teacher");
    terminal.folder.write(file, paper.dump());
  };
  write("key.json", "truths", "cctt");
  write("a.json", "answers", "cctc");
  write("b.json", "answers", "cctc");
  write("c.json", "answers", "tctt");
  const Json three = terminal.answer("blind-score key.json a.json b.json c.json")["all"];
  CHECK(three["right"] == 3);
  CHECK(three["answered"] == 4);
  CHECK(std::abs(three["chance"].get<double>() - 5 / 16.0) < 1e-12);
  CHECK(terminal.answer("blind-score key.json a.json c.json")["all"]["answered"] == 2);
  terminal.check_refused("blind-score key.json a.json ./a.json", "./a.json: this file is named twice");
}
