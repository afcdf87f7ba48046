#include "render/anchor_map.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "common/text.hpp"
#include "render/chart.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_entities = 200;  // Of one list.

struct Mark {
  enum class Role : std::uint8_t { agent, anchor, entity, aim };

  Role role = Role::anchor;
  std::string name;
  Vec2 at{};
  std::size_t list = 0;  ///< Which of the entity lists.
};

const Sensor* place_in(const Sensor& list) {
  const auto field = std::ranges::find_if(list.fields, &Sensor::anchor);
  return field == list.fields.end() ? nullptr : &*field;
}

/// The agent comes first, if there are any.
std::vector<Mark> marks_of(const Schema& schema, const Sample& sample) {
  std::vector<Mark> marks;
  const auto add = [&](Mark::Role role, std::string name, ValueView at, std::size_t list = 0) {
    if (at.size() >= 2 && std::isfinite(at[0]) && std::isfinite(at[1]))
      marks.push_back({role, std::move(name), {at[0], at[1]}, list});
  };
  const Sensor* origin = schema.sensor(schema.spec().origin);
  if (origin != nullptr) add(Mark::Role::agent, origin->name, origin->in(sample.situation));
  for (std::size_t lists = 0; const Sensor& sensor : schema.sensors()) {
    if (sensor.anchor && &sensor != origin) add(Mark::Role::anchor, sensor.name, sensor.in(sample.situation));
    const Sensor* place = place_in(sensor);
    if (place == nullptr) continue;
    const EntityRows rows = schema.rows(sensor, sample.situation);
    for (std::size_t row = 0; row < std::min(rows.size(), most_entities); ++row) {
      add(Mark::Role::entity, formatted("{} {}", sensor.name, row), place->in(rows[row]), lists);
    }
    ++lists;
  }
  if (marks.empty()) return marks;
  if (origin == nullptr) marks.insert(marks.begin(), {Mark::Role::agent, "agent"});

  if (sample.action.size() != schema.action_size()) return marks;
  for (const Actuator& actuator : schema.actuators()) {
    const ValueView value = actuator.in(sample.action);
    if (actuator.kind == Kind::point) add(Mark::Role::aim, actuator.name, value);
    if (actuator.kind != Kind::target || value[0] == no_target) continue;
    const Sensor& list = *schema.sensor(actuator.list);
    const EntityRows rows = schema.rows(list, sample.situation);
    const auto row = static_cast<std::size_t>(value[0]);
    if (const Sensor* place = place_in(list); place != nullptr && row < rows.size())
      add(Mark::Role::aim, actuator.name, place->in(rows[row]));
  }
  return marks;
}

Scene squared_paper(Vec2 low, int columns, int rows, double step, const Palette& palette) {
  const Box grid{low, low + Vec2(columns, rows) * step};
  Scene scene{grid.grown(0.2 * step), palette.background};
  const Stroke rule{palette.markings.faded(0.3), 0.015 * step};
  const auto number = [&](double value, Vec2 at, Caption::Align align) {
    scene.add(Caption{formatted("{:.6g}", std::abs(value) < step / 2 ? 0 : value), at, 0.026 * rows * step,
                      palette.markings, align});
  };
  for (int column = 0; column <= columns; ++column) {
    const double x = low.x + column * step;
    scene.add(Line{{{x, low.y}, {x, grid.high.y}}, rule});
    if (column % 2 == 0 && column % columns != 0) number(x, {x, low.y + 0.22 * step}, Caption::Align::centre);
  }
  for (int row = 0; row <= rows; ++row) {
    const double y = low.y + row * step;
    scene.add(Line{{{low.x, y}, {grid.high.x, y}}, rule});
    if (row % 2 == 1 && row < rows) number(y, {low.x + 0.1 * step, y}, Caption::Align::left);
  }
  return scene;
}

double step_across(const Box& area, double steps) {
  const double extent = std::max(area.size().x, area.size().y);
  return round_step(extent > 0 ? extent : 1, steps);
}

Box area_of(const std::vector<Mark>& marks) {
  Box area{marks[0].at, marks[0].at};
  for (const Mark& mark : marks) area = area.with(mark.at);
  return area;
}

Scene marked(Scene scene, const std::vector<Mark>& marks, const Look& look) {
  const Palette& palette = look.palette;
  const double radius = scene.bounds.size().y / 60;
  const auto colour_of = [&](const Mark& mark) {
    const Colour colour = mark.role == Mark::Role::entity   ? palette.teams[(mark.list + 1) % 2]
                          : mark.role == Mark::Role::anchor ? palette.ink
                                                            : palette.highlight;
    return colour.faded(look.opacity);
  };
  Lettering lettering(scene);
  for (const Mark& mark : marks) {
    const Colour colour = colour_of(mark);
    const Vec2 at = mark.at;
    lettering.keep_clear(at, radius);
    if (mark.role == Mark::Role::aim) {
      const Vec2 from = marks[0].at + no_longer_than(1.6 * radius, at - marks[0].at);
      if (glm::distance(from, at) > radius) scene.add_arrow({{from, at}, {colour, 0.3 * radius}});
    } else if (mark.role == Mark::Role::anchor) {
      scene.add(Polygon{
          {at + Vec2(radius, 0), at + Vec2(0, radius), at - Vec2(radius, 0), at - Vec2(0, radius)}, colour});
    } else if (mark.role == Mark::Role::agent) {
      scene.add(Disc{at, 1.2 * radius, colour});
    } else {
      scene.add(Disc{at, 0.9 * radius, colour.faded(mark.list % 2 == 0 ? 0.15 : 1), {colour, 0.25 * radius}});
    }
  }
  for (const Mark& mark : marks) {
    lettering.beside({fitted(mark.name, 1, 12), mark.at, 1.9 * radius, colour_of(mark)}, 1.2 * radius);
  }
  return scene;
}

}  // namespace

Scene grid_around(const Box& area, const Palette& palette) {
  // Whole squares, so that the map holds still while things move about in it.
  constexpr int columns = 12;
  constexpr int rows = 10;
  const double step = step_across(area, 6);
  const Vec2 middle = glm::round(area.centre() / (2 * step)) * (2 * step);
  return squared_paper(middle - Vec2(columns, rows) * (step / 2), columns, rows, step, palette);
}

Scene anchor_map(const Schema& schema, const Sample& sample, const Look& look) {
  const std::vector<Mark> marks = marks_of(schema, sample);
  if (marks.empty()) return {.background = look.palette.background};
  return marked(grid_around(area_of(marks), look.palette), marks, look);
}

Scene anchor_map(const Schema& schema, const Sample& sample, const Look& look, std::optional<Box>& area) {
  const std::vector<Mark> marks = marks_of(schema, sample);
  if (marks.empty()) return {.background = look.palette.background};
  const Box own = area_of(marks);
  const Box both = area ? own.with(area->low).with(area->high) : own;
  // In a world that scrolls, all that was ever seen would be too large to make anything out.
  constexpr double most_widening = 12;
  area = glm::length(both.size()) <= most_widening * glm::length(own.size()) || marks.size() < 3 ? both : own;
  const double step = step_across(*area, 10);
  const Vec2 squares = glm::max(glm::ceil(area->size() / step) + 2.0, 7.0);
  const Vec2 low = glm::round(area->centre() / step - squares / 2.0) * step;
  return marked(
      squared_paper(low, static_cast<int>(squares.x), static_cast<int>(squares.y), step, look.palette), marks,
      look);
}

}  // namespace understudy
