#include "playbook/editing/cards.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "render/layout.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

constexpr Box sheet{{0, 0}, letter_page};
constexpr double margin = 28;
constexpr double gutter = 12;

void draw_card(const Rehearsal& rehearsal, const Notation& notation, const Box& card, Scene& page) {
  constexpr std::size_t note_lines = 3;
  const Play& play = rehearsal.play();
  const Palette& palette = notation.palette;
  const Colour quiet = blend(palette.ink, palette.background, 0.35);
  const double large = std::clamp(card.size().x / 26, 8.0, 20.0);
  const double small = std::max(0.58 * large, 5.5);
  const Box inner = card.grown(-0.55 * large);

  const std::string title = fitted(play.name.empty() ? "Untitled play" : play.name, large, inner.size().x);
  const double title_y = inner.high.y - large / 2;
  page.add(Caption{title, {inner.low.x, title_y}, large, palette.ink, Caption::Align::left});
  if (const double room = inner.size().x - width_of(title, large) - large;
      room > 4 * small && !play.tags.empty()) {
    page.add(Caption{fitted(listed(play.tags), small, room),
                     {inner.high.x, title_y},
                     small,
                     quiet,
                     Caption::Align::right});
  }

  const std::vector<std::string> notes =
      wrapped(foul_in(play) + " " + play.notes, small, inner.size().x, note_lines);
  double y = inner.low.y + small / 2;
  for (auto line = notes.rbegin(); line != notes.rend(); ++line, y += 1.3 * small) {
    page.add(Caption{*line, {inner.low.x, y}, small, quiet, Caption::Align::left});
  }

  const Box picture{{card.low.x, notes.empty() ? card.low.y : y - 0.1 * small},
                    {card.high.x, title_y - large}};
  const Stroke edge{palette.markings, 0.6};
  inset(diagram_of(rehearsal, notation), picture, page);
  page.add(Polygon{picture.corners(), {}, edge});
  page.add(Polygon{card.corners(), {}, edge});
}

}  // namespace

Scene thumbnail_of(const Rehearsal& rehearsal, std::optional<int> team) {
  Scene scene{{{0, 0}, {4, 3}}, screen_palette.background};
  inset(diagram_of(rehearsal, {.team = team, .weight = 1.6}), scene.bounds, scene);
  return scene;
}

Scene page_of(std::span<const Rehearsal> plays, std::size_t places, Notation notation) {
  const auto cards = static_cast<double>(places);
  require_between("cards", cards, std::max(1.0, static_cast<double>(plays.size())), most_cards_on_a_page);
  const double columns = std::ceil(std::sqrt(cards));
  const Vec2 grid(columns, std::ceil(cards / columns));
  const Box inside = sheet.grown(-margin);
  const Vec2 pitch = (inside.size() + gutter) / grid;
  notation.weight *= 1 + 0.12 * (columns - 1);

  Scene page{sheet, notation.palette.background};
  for (double place = 0; const Rehearsal& play : plays) {
    const Vec2 low =
        inside.low + pitch * Vec2(std::fmod(place, columns), grid.y - 1 - std::floor(place / columns));
    draw_card(play, notation, {low, low + pitch - gutter}, page);
    ++place;
  }
  return page;
}

}  // namespace understudy
