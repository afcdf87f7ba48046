#include "playbook/editing/sheets.hpp"

#include "engine/play/written.hpp"
#include "playbook/editing/assignments.hpp"
#include "render/layout.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

constexpr double margin = 28;
constexpr double title_size = 22;
/// A wrist coach's window is 5 by 3 inches.
constexpr Vec2 strip{360, 216};
constexpr std::size_t calls_in_a_column = 8;
constexpr std::size_t calls_on_a_strip = 2 * calls_in_a_column;

void write(std::string_view text, Vec2 at, double size, double width, Colour colour, Scene& page) {
  page.add(Caption{fitted(text, size, width), at, size, colour, Caption::Align::left});
}

std::string title_of(const Play& play) {
  return play.name.empty() ? "Untitled play" : play.name;
}

/// Returns the room that is left under it.
Box add_title(const Play& play, std::size_t number, const Palette& palette, Scene& page) {
  Box inside = page.bounds.grown(-margin);
  const double y = inside.high.y - title_size / 2;
  write(std::to_string(number) + "  " + title_of(play), {inside.low.x, y}, title_size, 0.7 * inside.size().x,
        palette.ink, page);
  page.add(Caption{fitted(play.defence, 12, 0.28 * inside.size().x),
                   {inside.high.x, y},
                   12,
                   palette.ink,
                   Caption::Align::right});
  inside.high.y -= 1.5 * title_size;
  return inside;
}

void add_diagram(const Rehearsal& rehearsal, const Notation& notation, const Box& box, Scene& page) {
  inset(diagram_of(rehearsal, notation), box, page);
  page.add(Polygon{box.corners(), {}, {notation.palette.markings, 0.6}});
}

void add_assignments(const Rehearsal& rehearsal, Box room, const Palette& palette, Scene& page) {
  constexpr double table_width = 290;
  constexpr double name_width = 44;
  const Play& play = rehearsal.play();
  add_diagram(rehearsal, {.palette = palette}, {room.low, room.high - Vec2(table_width + 12, 0)}, page);
  const double pitch = std::min(24.0, room.size().y / static_cast<double>(play.players.size() + 2));
  const double size = std::min(10.0, 0.6 * pitch);
  Vec2 at(room.high.x - table_width, room.high.y - pitch / 2);
  for (const int team : {0, 1}) {
    if (std::ranges::count(play.players, team, &Assignment::team) == 0) continue;
    write(roster_of(play).teams[team], at, 1.25 * size, table_width, palette.teams[team], page);
    for (PlayerId id = 0; id < play.players.size(); ++id) {
      if (play.players[id].team != team) continue;
      page.add(Line{{at - Vec2(0, pitch / 2), at + Vec2(table_width, -pitch / 2)}, {palette.markings, 0.5}});
      at.y -= pitch;
      write(play.players[id].name, at, size, name_width - 4, palette.teams[team], page);
      // A long job is written smaller, and not cut short.
      const std::string job = job_of(play, id);
      const double width = table_width - name_width;
      write(job, at + Vec2(name_width, 0), std::clamp(width / width_of(job, 1.01), size / 2, size), width,
            palette.ink, page);
    }
    at.y -= pitch;
  }
}

void add_wristband(std::span<const Rehearsal> plays, std::size_t first, const Palette& palette, Scene& page) {
  constexpr double gutter = 16;
  constexpr double number_width = 24;
  const Vec2 cell = strip / Vec2(2, calls_in_a_column);
  for (std::size_t at = 0; at < plays.size(); ++at) {
    const std::size_t band = at / calls_on_a_strip;
    const std::size_t band_row = band / 2;
    const std::size_t column = at % calls_on_a_strip / calls_in_a_column;
    const Vec2 corner =
        Vec2(margin, letter_page.y - margin) + Vec2(band % 2, band_row) * (strip + gutter) * Vec2(1, -1);
    if (at % calls_on_a_strip == 0)
      page.add(Polygon{
          Box{corner - Vec2(0, strip.y), corner + Vec2(strip.x, 0)}.corners(), {}, {palette.ink, 1, true}});
    const Vec2 low = corner + cell * Vec2(column, -1.0 - static_cast<double>(at % calls_in_a_column));
    page.add(Polygon{
        Box{low, low + cell}.corners(), palette.ink.faded(at % 2 == 0 ? 0.08 : 0), {palette.markings, 0.5}});
    page.add(Polygon{Box{low, low + Vec2(number_width, cell.y)}.corners(), palette.ink});
    page.add(Caption{std::to_string(first + at + 1), low + Vec2(number_width, cell.y) / 2.0, 13,
                     palette.background});
    const std::string name = title_of(plays[at].play());
    const double width = cell.x - number_width - 8;
    write(name, low + Vec2(number_width + 4, cell.y / 2), std::clamp(width / width_of(name, 1.01), 7.0, 13.0),
          width, palette.ink, page);
  }
}

}  // namespace

std::size_t plays_on_a_page(Sheet sheet, std::size_t cards) {
  return sheet == Sheet::cards ? cards : sheet == Sheet::wristband ? 4 * calls_on_a_strip : 1;
}

Scene sheet_of(Sheet sheet, std::span<const Rehearsal> plays, std::size_t first, std::size_t cards,
               const Palette& palette) {
  if (sheet == Sheet::cards) return page_of(plays, cards, {.palette = palette});
  Scene page{{{0, 0}, letter_page}, palette.background};
  if (sheet == Sheet::wristband) {
    add_wristband(plays, first, palette, page);
    return page;
  }
  const Play& play = plays[0].play();
  const Box room = add_title(play, first + 1, palette, page);
  if (sheet == Sheet::assignments) {
    add_assignments(plays[0], room, palette, page);
  } else {
    // The scout team is to run only its own side. In a play that has an offence at work, that is the offence.
    const bool attacks = std::ranges::any_of(
        play.players, [](const Assignment& player) { return player.team == 0 && !player.steps.empty(); });
    add_diagram(plays[0], {.palette = palette, .team = attacks ? 0 : 1, .weight = 1.5}, room, page);
  }
  return page;
}

}  // namespace understudy
