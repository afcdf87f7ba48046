#include "engine/artist.hpp"
#include "engine/play/passes.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/notation.hpp"

namespace understudy {
namespace {

/// It keeps to its right, so that a return pass has room.
Polyline flight_of(const DrawnKick& kick, bool in_the_air, double radius) {
  constexpr int steps = 16;
  const Vec2 along = direction_of(kick.end - kick.start);
  const Vec2 right = -left_of(along);
  const double length = glm::distance(kick.start, kick.end);
  const double gap = std::min(1.15 * radius, length / 4);
  const Vec2 from = kick.start + along * gap + right * (0.25 * radius);
  const Vec2 to = kick.end + (kick.to ? right * (0.25 * radius) - along * gap : Vec2{});
  const double bow = in_the_air ? 0.5 * length * (glm::dot(right, kick.start + kick.end) > 0 ? -1 : 1) : 0;
  Polyline line;
  for (int step = 0; step <= steps; ++step) {
    const double share = 1.0 * step / steps;
    line.push_back(glm::mix(from, to, share) + right * (bow * share * (1 - share)));
  }
  return line;
}

/// Those of a player to whom the ball never comes, which are drawn faintly from where he would be.
std::vector<DrawnKick> strays(const Play& play, const PassChain& chain) {
  std::vector<DrawnKick> all;
  for (PlayerId player = 0; player < play.players.size(); ++player) {
    const std::vector<WrittenStep>& steps = play.players[player].steps;
    for (std::size_t step = 0; step < steps.size(); ++step) {
      const auto is_it = [&](const DrawnKick& kick) { return kick.from == player && kick.step == step; };
      if (!rule_type(leader_of(steps[step]).type).kicks() || std::ranges::any_of(chain.kicks, is_it))
        continue;
      DrawnKick kick{.from = player, .step = step, .start = drawn_courses(play, player)[step].front()};
      const auto* name = setting_of<std::string>(leader_of(steps[step]), "target");
      kick.to = name != nullptr ? player_called(play, *name) : std::nullopt;
      kick.end = kick.to ? drawn_courses(play, *kick.to).back().front()
                         : grammar_of(play).kicking.goal(play, play.players[player].team, kick.start);
      all.push_back(kick);
    }
  }
  return all;
}

}  // namespace

void draw_kicks(const Rehearsal& rehearsal, const Notation& notation, Scene& scene) {
  const Play& play = rehearsal.play();
  const double radius = rehearsal.game().artist().player_radius();
  const PassChain chain(play);
  const auto draw = [&](const DrawnKick& kick, std::size_t number) {
    const std::string& type = leader_of(play.players[kick.from].steps[kick.step]).type;
    const bool his = !notation.only || notation.only == kick.from || notation.only == kick.to;
    const int team = play.players[kick.from].team;
    if (!his || notation.hidden.contains(type) || notation.team.value_or(team) != team) return;
    const Colour ink = notation.palette.ink.faded(notation.opacity * (number > 0 ? 1 : 0.35));
    const bool thrown = number == 1 && play.board.restart == "throw-in";
    const Polyline flight = flight_of(kick, thrown || type == "loft" || type == "cross", radius);
    const Stroke stroke{ink, (kick.to ? 0.16 : 0.28) * radius * notation.weight};
    Polyline line = part_of(flight, 0, std::max(0.0, length_of(flight) - 4 * stroke.width));
    line.push_back(flight.back());
    scene.add_arrow({std::move(line), stroke});
    if (number == 0 || chain.kicks.size() == 1) return;
    const Vec2 at = flight[flight.size() * 3 / 8];
    const double size = 0.6 * radius * std::sqrt(notation.weight);
    scene.add(Disc{at, size, notation.palette.ground, {ink, 0.14 * size}});
    scene.add(Caption{std::to_string(number), at, 1.3 * size, ink});
  };
  for (const DrawnKick& kick : strays(play, chain)) draw(kick, 0);
  for (std::size_t number = 1; const DrawnKick& kick : chain.kicks) draw(kick, number++);
}

}  // namespace understudy
