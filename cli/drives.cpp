#include "cli/drives.hpp"

#include <iostream>

#include "cli/progress.hpp"
#include "cli/spread_report.hpp"
#include "common/refusal.hpp"
#include "datasets/json.hpp"
#include "engine/play/file.hpp"
#include "studies/drives.hpp"

namespace understudy::cli {

void run_drives(const DriveRules& rules, const Fixture& fixture, const Output& clip) {
  using Json = nlohmann::ordered_json;
  const std::vector<std::string>& names = fixture.sides;
  if (std::ranges::count(fixture.difficulties, Fixture::adaptive) > 0)
    throw CLI::ValidationError(
        "a " + fixture.game +
        " match is one drive, with no score to adapt to; give a difficulty from -1 to 1");
  Unit offence = rules.unit_named(names[0], 0);
  Unit defence = rules.unit_named(names[1], 1);
  fixture.turn_dial(0, offence.driver);
  fixture.turn_dial(1, defence.driver);
  const Drives drives = play_drives(rules, offence, defence, fixture.options, progress_bar("Playing"));
  if (!clip.path.empty()) {
    Play play = rules.first_down(offence, defence, Random(match_seed(fixture.options.seed, 0)));
    play.name = names[0] + " v " + names[1];
    save_play(play, clip.path, clip.force);
  }
  if (fixture.json) {
    Json report{{"game", fixture.game},
                {"sides", {{{"name", names[0]}}, {{"name", names[1]}}}},
                {"matches", fixture.options.matches},
                {"seed", fixture.options.seed},
                {"goals", drives.goals},
                {"goal_share", drives.goal_share()},
                {"interval", drives.interval}};
    report.update(json_of(drives.plays, game_named(fixture.game)));
    std::cout << json_text(report) << '\n';
    return;
  }
  std::cout << formatted("{} scored on {} of {} against {}: {:.3f} (95% interval {:.3f} to {:.3f})\n{}",
                         names[0], drives.goals[0], counted(fixture.options.matches, "drive"), names[1],
                         drives.goal_share(), drives.interval[0], drives.interval[1],
                         text_of(drives.plays, game_named(fixture.game)));
}

}  // namespace understudy::cli
