#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "engine/scene.hpp"

// The one drawer of charts, for reports and for the window. Lengths are in pixels.
namespace understudy {

struct Estimate {
  double value = 0;
  double low = value;
  double high = value;
};

struct Axis {
  /// Widens it to hold these.
  void include(std::initializer_list<double> values);
  /// Widens it to round numbers, and chooses its step.
  void round(double steps = 6);
  std::vector<double> ticks() const;

  double least = HUGE_VAL, most = -HUGE_VAL;
  double step = 0;  ///< From tick to tick. With 0 it has none.
  std::string unit;
  std::string title;
  std::vector<std::string> names;  ///< For 0, 1 and so on, in place of numbers.
};

/// A round step that cuts the length into about so many parts.
double round_step(double length, double steps);

/// Two axes on a page, and what is plotted along them.
class Chart {
 public:
  struct Style {
    Colour background, ink, grid;
    double type_size;
  };

  Chart(Vec2 size, Box plot, const Axis& x, const Axis& y, const Style& style);

  /// From values to the page, and back.
  Vec2 at(Vec2 point) const { return plot_.low + plot_.size() * (point - values_.low) / values_.size(); }
  Vec2 value_at(Vec2 place) const {
    return values_.low + values_.size() * (place - plot_.low) / plot_.size();
  }

  /// Its x must not fall. It has a gap at a NaN, and stops at the sides.
  void line(std::span<const Vec2> points, const Stroke& stroke);
  void dot(Vec2 point, double radius, Colour colour);
  /// At least a pixel wide.
  void bar(Box box, Colour colour);

  Scene scene;

 private:
  Box plot_, values_;
};

struct ChartRow {
  std::string name;
  Estimate estimate;
  std::size_t colour = 0;  ///< Rows and lines of one number look alike in every chart.
};

struct ChartLine {
  std::string name;
  std::vector<std::pair<double, Estimate>> points;  ///< With one that is at no x, NaN, it is level.
  std::size_t colour = 0;
};

/// A dashed line to compare with, and what it is.
struct ChartMark {
  double value = 0;
  std::string name;
};

/// A row for each estimate, with its interval.
Scene interval_chart(const std::vector<ChartRow>& rows, const std::string& axis,
                     const std::optional<ChartMark>& mark = {});

struct ChartAxes {
  std::string x, y;
  bool diagonal = false;                ///< Both run from 0 to 1, with the line on which they are equal.
  std::vector<std::string> categories;  ///< Names for x at 0, 1 and so on. Points are then not joined.
};

Scene line_chart(const std::vector<ChartLine>& lines, const ChartAxes& axes);

/// At most so many characters of a name.
std::string shortened(const std::string& name, std::size_t most);

}  // namespace understudy
