#include "playbook/sharing/film.hpp"

#include "engine/play/stage.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/notation.hpp"
#include "render/layout.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

constexpr Vec2 frame_size{400, 300};
/// To read the plan before it runs, and to see how it ended.
constexpr double lead_in = 1.5;
constexpr double tail = 0.8;

Scene frame_of(const PracticePlan& plan, std::size_t index, const std::optional<Rehearsal>& rehearsal,
               double time, const Palette& palette) {
  constexpr double notes_size = 9;
  const PracticePlan::Block& block = plan.blocks[index];
  Scene frame{{{}, frame_size}, palette.background};
  const std::vector<std::string> notes = wrapped(block.notes, notes_size, frame_size.x - 20, 4);
  const double bottom = 4 + 1.35 * notes_size * static_cast<double>(notes.size());
  if (rehearsal) {
    Scene picture = rehearsal->play().placed_by_game()
                        ? diagram_of(*rehearsal, {.palette = palette})
                        : plan_of(*rehearsal, {.palette = palette, .opacity = time > 0 ? 0.6 : 1});
    if (!rehearsal->play().placed_by_game()) {
      picture.bounds = stage_of(*rehearsal);
      draw_moment(*rehearsal, rehearsal->tick_at(time), {.palette = palette}, picture);
    }
    inset(picture, {{0, bottom + 3}, frame_size - Vec2(0, 26)}, frame);
  }
  const double top = rehearsal ? frame_size.y - 13 : frame_size.y / 2;
  frame.add(
      Caption{fitted(block.name, 14, frame_size.x - 100), {10, top}, 14, palette.ink, Caption::Align::left});
  frame.add(Caption{slot_of(plan, index), {frame_size.x - 10, top}, 10, palette.ink, Caption::Align::right});
  for (double y = (rehearsal ? bottom : top - 14) - 0.6 * notes_size; const std::string& line : notes) {
    frame.add(Caption{line, {10, y}, notes_size, palette.ink, Caption::Align::left});
    y -= 1.35 * notes_size;
  }
  return frame;
}

}  // namespace

Box stage_of(const Rehearsal& rehearsal) {
  constexpr double room = 3;
  Box bounds = field_of(rehearsal, screen_palette).bounds;
  for (const Event& event : rehearsal.events()) {
    const Vec2 ball = rehearsal.ball(rehearsal.tick_at(event.time)).position;
    if (event.player && (event.name == "catch" || event.name == "interception"))
      bounds = bounds.with(ball - room).with(ball + room);
  }
  return bounds;
}

Animation film_of(const PracticePlan& plan, const Rehearsals& rehearsals, double frame_rate,
                  const Palette& palette) {
  std::vector<std::size_t> ends;
  for (const std::optional<Rehearsal>& rehearsal : rehearsals) {
    const double seconds = lead_in + (rehearsal ? rehearsal->time_of(rehearsal->last_tick()) : 0) + tail;
    ends.push_back((ends.empty() ? 0 : ends.back()) + std::lround(seconds * frame_rate));
  }
  return {ends.empty() ? 0 : ends.back(), frame_rate, [=, &plan, &rehearsals](std::size_t frame) {
            const std::size_t index = std::ranges::upper_bound(ends, frame) - ends.begin();
            const double time =
                static_cast<double>(frame - (index > 0 ? ends[index - 1] : 0)) / frame_rate - lead_in;
            return frame_of(plan, index, rehearsals[index], time, palette);
          }};
}

Footage footage_of(const Rehearsal& rehearsal, std::uint64_t seed, const Progress& progress) {
  const Play& play = rehearsal.play();
  LoadedFiles files = rehearsal.files();
  const bool ends_itself = roster_of(play).has_board();
  Footage footage =
      Footage::of(rehearsal.game(), stage(play, seed, {}, &files),
                  ends_itself ? rehearsal.time_of(rehearsal.last_tick()) : play.seconds, play.name, progress);
  if (!play.ball.track.empty()) return footage;
  Palette chalk = daylight_palette;
  chalk.teams = {Colour::of(0xffc48a), Colour::of(0xa8dcff)};
  draw_rules(rehearsal, {.palette = chalk, .weight = 0.8}, footage.ground);
  const double radius = rehearsal.game().artist().player_radius();
  const Vec2 below = footage.ground.upright ? Vec2(-1, 0) : Vec2(0, -1);
  for (PlayerId player = 0; player < play.players.size(); ++player) {
    footage.ground.add(Caption{fitted(play.players[player].name, radius, 8 * radius),
                               place_of(play, player) + 1.2 * radius * below, 1.1 * radius, chalk.ink});
  }
  return footage;
}

}  // namespace understudy
