#include "viewer/policy/lesson_panel.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"
#include "viewer/policy/hands.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr double gauge_seconds = 0.4;
constexpr double trend_seconds = 8;
constexpr double minutes_between_points = 1.0 / 60;
constexpr float control_column = 6;

}  // namespace

void LessonPanel::follow() {
  if (!practice_.reading()) return;
  const double tick = practice_.game().tick_seconds();
  const double now = practice_.reading()->quality;
  quality_ += (now - quality_) * tick / gauge_seconds;
  if (practice_.driving() == Practice::Driving::understudy) return;
  trend_ = curve_.empty() ? now : trend_ + (now - trend_) * tick / trend_seconds;
  const double minutes = notebook_.seconds() / 60;
  while (!curve_.empty() && curve_.back().x > minutes) curve_.pop_back();
  if (curve_.empty() || minutes >= curve_.back().x + minutes_between_points)
    curve_.emplace_back(minutes, 100 * trend_);
}

void LessonPanel::draw() {
  quality_gauge(quality_, em(3.1F));
  tooltip(
      "Quality: the chance that the teacher would do what the understudy has in mind. Teach more where it is "
      "low");
  fact("Minutes taught", formatted("{:.1f}", notebook_.seconds() / 60));
  tooltip(formatted("{} samples. Each recorded player's time counts", notebook_.policy().sample_count()));
  draw_curve();
  if (practice_.drill()) {
    draw_drill();
  } else {
    draw_setup();
  }
  ImGui::SeparatorText("Controls");
  list_controls(practice_.game().controls().buttons());
}

void LessonPanel::draw_curve() const {
  if (curve_.size() < 2) return muted("As you teach, a curve here shows its quality growing.");
  Axis minutes{std::floor(curve_.front().x), std::ceil(curve_.back().x), 0, " min"};
  minutes.round(3);
  show_chart({0, em(5.6F)}, minutes, {0, 100, 50, "%"},
             [&](Chart& chart) { chart.line(curve_, {screen_palette.teams[1], em(0.1F)}); });
  tooltip("Quality over teaching time, on moments that it had not yet learned from");
}

void LessonPanel::draw_drill() {
  ImGui::SeparatorText(formatted("Drill, try {}###drill", practice_.tries()).c_str());
  caption("Length", control_column);
  slider("##length", practice_.drill()->seconds, {2, 20}, "%.0f s");
  caption("Variation", control_column);
  slider("##variation", practice_.drill()->variation, {0, 3}, "%.1f m");
  tooltip("How far each player's place may differ from one try to the next");
}

void LessonPanel::draw_setup() {
  ImGui::SeparatorText("Practice");
  const Game& game = practice_.game();
  const World& world = practice_.world();
  Practice::Setup setup = practice_.setup();
  bool changed = false;

  if (const std::vector<std::string> sides = game.controls().sides(); sides.size() > 1) {
    auto side = static_cast<std::size_t>(setup.team);
    caption("Your side", control_column);
    if (pick("##side", side, sides)) {
      setup.team = static_cast<int>(side);
      setup.player.reset();
      changed = true;
    }
  }
  std::vector<std::string> seats{game.info.has_ball ? "Nearest the ball" : "The leader"};
  std::vector<std::optional<PlayerId>> players(1);
  for (PlayerId player = 0; player < world.players.size(); ++player) {
    if (world.players[player].team != setup.team || !game.controls().drivable(world, player)) continue;
    seats.push_back(world.players[player].name + ", " + world.players[player].role);
    players.emplace_back(player);
  }
  std::size_t seat = (std::ranges::find(players, setup.player) - players.begin()) % players.size();
  caption("You drive", control_column);
  changed |= pick("##seat", seat, seats);
  tooltip("Control can follow the ball, or stay on one player");
  setup.player = players[seat];

  std::size_t mates = setup.whole_team ? 1 : 0;
  caption("Team-mates", control_column);
  changed |= pick("##mates", mates, {"Scripted", "Understudy"});
  setup.whole_team = mates == 1;

  const std::vector<std::string>& teachers = game.teachers();
  std::size_t opponent = std::ranges::find(teachers, setup.opponent) - teachers.begin();
  caption("Scripts", control_column);
  changed |= pick("##opponent", opponent, teachers);
  tooltip("The scripted style to practise with. Changing it starts play afresh; the teaching is kept");
  setup.opponent = teachers[opponent];
  if (changed) practice_.change(setup);
  ImGui::Checkbox("Show what scripts intend", &overlays);
}

}  // namespace understudy::viewer
