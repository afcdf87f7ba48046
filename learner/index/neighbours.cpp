#include "learner/index/neighbours.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "learner/index/box_tree.hpp"

namespace understudy::learner {
namespace {

using Point = Metric::Point;

/// A search must visit every copy of a tied point, so only the latest few are kept, and put first.
void drop_copies(std::vector<Point>& points, std::vector<std::uint32_t>& rows) {
  std::ranges::reverse(points);
  std::ranges::reverse(rows);
  // The copies of each hash, in a table that is never more than half full.
  std::vector<std::pair<std::size_t, std::size_t>> copies(std::bit_ceil(2 * points.size()));
  std::size_t kept = 0;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const std::size_t hash =
        std::hash<std::string_view>{}({reinterpret_cast<const char*>(&points[at]), sizeof(Point)});
    std::size_t slot = hash & (copies.size() - 1);
    while (copies[slot].second > 0 && copies[slot].first != hash) slot = (slot + 1) & (copies.size() - 1);
    copies[slot].first = hash;
    if (++copies[slot].second > Neighbours::most) continue;
    points[kept] = points[at];
    rows[kept++] = rows[at];
  }
  points.resize(kept);
  rows.resize(kept);
}

}  // namespace

Metric Metric::of(const Values& importance, const Values& spreads) {
  const auto useful = [&](std::uint32_t feature) { return spreads[feature] > 0 && importance[feature] > 0; };
  Metric metric{top_k(indices_where(importance.size(), useful), importance, dimensions)};
  const auto weight = [&](std::uint32_t feature) { return importance[feature] + 0.01F; };
  float total = 0;
  for (const std::uint32_t feature : metric.features) total += weight(feature);
  for (const std::uint32_t feature : metric.features)
    metric.scales.push_back(std::sqrt(weight(feature) / total) / spreads[feature]);
  return metric;
}

Point Metric::project(ValueView all_features) const {
  Point point{};
  for (std::size_t axis = 0; axis < features.size(); ++axis)
    point[axis] = all_features[features[axis]] * scales[axis];
  return point;
}

Matrix Metric::project_all(const std::vector<ValueView>& rows) const {
  Matrix points(0, dimensions);
  for (const ValueView row : rows) points.append(project(row));
  return points;
}

bool Metric::sound(std::size_t feature_count) const {
  return features.size() <= dimensions && scales.size() == features.size() &&
         std::ranges::all_of(features, [&](std::uint32_t feature) { return feature < feature_count; });
}

Values likeness_scales(const Values& importance, const Values& spreads, std::size_t count) {
  Values scales;
  for (std::size_t feature = 0; feature < importance.size(); ++feature) {
    const float spread = spreads[feature];
    const float weight = 0.98F * importance[feature] + 0.02F / static_cast<float>(importance.size());
    scales.push_back(spread > 0 ? std::sqrt(weight) / spread : 1);
  }
  std::fill(scales.begin() + static_cast<std::ptrdiff_t>(count), scales.end(), 0);
  return scales;
}

float scaled_distance(ValueView a, ValueView b, ValueView scales) {
  // Eight sums side by side, in a fixed order.
  std::array<float, 8> sums{};
  const auto add = [&](std::size_t first, std::size_t count) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      const float gap = (a[first + lane] - b[first + lane]) * scales[first + lane];
      sums[lane] += gap * gap;
    }
  };
  std::size_t first = 0;
  for (; first + sums.size() <= scales.size(); first += sums.size()) add(first, sums.size());
  add(first, scales.size() - first);
  return std::sqrt(std::accumulate(sums.begin(), sums.end(), 0.0F));
}

Neighbours::Neighbours(const Metric& metric, const Matrix& projected,
                       const std::function<bool(std::uint32_t)>& wanted)
    : metric_(metric) {
  std::vector<Point> points;
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < projected.rows(); ++row) {
    const ValueView point = projected[row];
    if ((wanted && !wanted(row)) || !std::isfinite(length_of(point))) continue;
    std::ranges::copy(point, points.emplace_back().begin());
    rows.push_back(row);
  }
  if (points.empty()) return;
  drop_copies(points, rows);
  tree_ = std::make_shared<BoxTree>(points, rows);
}

Neighbours::Found Neighbours::near(ValueView features, std::size_t count) const {
  if (!tree_) return {};
  Found found = tree_->nearest(metric_.project(features), count);
  for (std::size_t at = 0; at < found.count; ++at) found.distances[at] = std::sqrt(found.distances[at]);
  return found;
}

}  // namespace understudy::learner
