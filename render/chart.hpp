#pragma once

#include <optional>

#include "engine/scene.hpp"

// Charts for reports, on paper.
namespace understudy {

struct Estimate {
  double value = 0;
  double low = value;
  double high = value;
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
