#include <format>
#include <map>

#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

std::string node(const std::string& script, const std::string& file) {
  return std::format("node {} {}", project_file("tests/render/webxr/" + script).string(), file);
}

TEST_CASE("soccer ghosts beat constant velocity and the formation rule on minutes that were held out") {
  const Terminal terminal;
  const std::string match = shared_data("soccer/tracab-table").string();
  // Each half is checked in turn, since six minutes hold little live play.
  std::map<std::string, double> errors;
  for (const auto& [learned, checked] : {std::pair{"<3", ">=3"}, {">=3", "<3"}}) {
    terminal.succeed(std::format("understudy learn {} --where 'minute{}' -o soccer.policy", match, learned));
    const nlohmann::json report =
        terminal.answer(std::format("ghost soccer.policy {} --where 'minute{}'", match, checked));
    CHECK(report["players"] > 300);
    for (const auto& [model, figures] : report["models"].items())
      errors[model] += figures["mean_error"].get<double>() * report["players"].get<double>();
  }
  for (const char* rule : {"formation", "constant_velocity"}) CHECK(errors.at("learned") < errors.at(rule));
  terminal.succeed("understudy render " + match +
                   " --ghost soccer.policy --role DF --from 250 -o ghosts.png");
  terminal.check_refused("learn " + match + " --role DB -o x.policy", "choose gk, df, mf or fw");
  terminal.check_refused("ghost soccer.policy " + match + " --where 'minute>9'", "no player who matches");
}

TEST_CASE("3D clips of real and simulated play pass Khronos's validator") {
  const Terminal terminal;
  for (const std::string& source : {shared_data("soccer/metrica-epts").string() + " --from 13",
                                    project_file("examples/plays/mesh.play.json").string(),
                                    project_file("examples/team-plays/react-to-fire.play.json").string()}) {
    terminal.succeed("understudy render " + source + " --seconds 3 -o clip.glb");
    const auto report = nlohmann::json::parse(terminal.succeed(node("validate.js", "clip.glb")).out);
    INFO(source << report.dump(1));
    CHECK(report["issues"]["numErrors"] == 0);
    CHECK(report["issues"]["numWarnings"] == 0);
    CHECK(report["info"]["animationCount"] == 1);
    CHECK(report["info"]["hasSkins"] == true);
  }
}

TEST_CASE("the WebXR page enters VR, seeks, changes viewpoint and teleports, with no network") {
  const Terminal terminal;
  if (shell(terminal.folder, "command -v chromium").status != 0 && std::getenv("CI") == nullptr)
    SKIP("it needs chromium");
  // A name must stay text, even this one.
  const std::string name = "<script>throw 1;.csv";
  std::filesystem::copy(shared_data("soccer/last-row/LIV_[2]-1_CHE.csv"), terminal.folder / name);
  terminal.succeed("understudy render '" + name + "' -o goal.html");
  terminal.succeed(node("headset.js", "goal.html"));
}

}  // namespace
}  // namespace understudy::test
