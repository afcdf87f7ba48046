#include "learner/skill/neighbours.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <nanoflann.hpp>

namespace understudy::learner {
namespace {

using Point = std::array<float, Metric::dimensions>;

/// The interface that nanoflann reads points through.
struct Cloud {
  std::vector<Point> points;
  std::vector<std::uint32_t> rows;

  std::size_t kdtree_get_point_count() const { return points.size(); }
  float kdtree_get_pt(std::size_t index, std::size_t dimension) const { return points[index][dimension]; }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }
};

/// A search must visit every copy of a tied point, so only the latest few are kept.
Cloud cloud_of(const Metric& metric, const std::vector<ValueView>& points) {
  Cloud cloud;
  std::unordered_map<std::size_t, std::size_t> copies(points.size());
  for (auto row = static_cast<std::uint32_t>(points.size()); row-- > 0;) {
    const Point point = metric.project(points[row]);
    const std::string_view bytes(reinterpret_cast<const char*>(point.data()), sizeof point);
    if (++copies[std::hash<std::string_view>{}(bytes)] > Neighbours::most) continue;
    cloud.points.push_back(point);
    cloud.rows.push_back(row);
  }
  return cloud;
}

}  // namespace

Metric Metric::of(const Values& importance, const Values& spreads) {
  Metric metric;
  for (std::uint32_t feature = 0; feature < importance.size(); ++feature) {
    if (spreads[feature] > 0) metric.features.push_back(feature);
  }
  std::ranges::stable_sort(metric.features, std::greater{},
                           [&](std::uint32_t feature) { return importance[feature]; });
  metric.features.resize(std::min(metric.features.size(), dimensions));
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

bool Metric::sound(std::size_t feature_count) const {
  return features.size() <= dimensions && scales.size() == features.size() &&
         std::ranges::all_of(features, [&](std::uint32_t feature) { return feature < feature_count; });
}

Values likeness_scales(const Values& importance, const Values& spreads,
                       const std::vector<std::uint32_t>& ignored) {
  Values scales;
  for (std::size_t feature = 0; feature < importance.size(); ++feature) {
    const float spread = spreads[feature];
    const float weight = 0.98F * importance[feature] + 0.02F / static_cast<float>(importance.size());
    scales.push_back(spread > 0 ? std::sqrt(weight) / spread : 1);
  }
  for (const std::uint32_t feature : ignored) scales[feature] = 0;
  return scales;
}

float scaled_distance(ValueView a, ValueView b, ValueView scales) {
  float sum = 0;
  for (std::size_t feature = 0; feature < scales.size(); ++feature) {
    const float gap = (a[feature] - b[feature]) * scales[feature];
    sum += gap * gap;
  }
  return std::sqrt(sum);
}

struct Neighbours::Index {
  Index(Metric learned, const std::vector<ValueView>& points)
      : metric(std::move(learned)), cloud(cloud_of(metric, points)), tree(Metric::dimensions, cloud, {24}) {}

  Metric metric;
  Cloud cloud;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, Metric::dimensions,
                                      std::uint32_t>
      tree;
};

Neighbours::Neighbours(Metric metric, const std::vector<ValueView>& points)
    : index_(points.empty() ? nullptr : std::make_shared<Index>(std::move(metric), points)) {}

Neighbours::Found Neighbours::near(ValueView features, std::size_t count) const {
  Found found;
  if (!index_) return found;
  const Point query = index_->metric.project(features);
  found.count = index_->tree.knnSearch(query.data(), count, found.points.data(), found.distances.data());
  for (std::size_t at = 0; at < found.count; ++at) {
    found.points[at] = index_->cloud.rows[found.points[at]];
    found.distances[at] = std::sqrt(found.distances[at]);
  }
  return found;
}

}  // namespace understudy::learner
