#include <numeric>

#include <catch2/generators/catch_generators.hpp>

#include "learner/index/box_tree.hpp"
#include "learner/score/packed_trees.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::learner;
using namespace understudy::test;

namespace {

constexpr std::size_t columns = Metric::dimensions;

/// Half of the columns are flags, so that there are ties.
Matrix scattered(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  Matrix points(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column)
      points[row][column] = column % 2 == 0 ? between(random, -1, 1) : static_cast<float>(random.below(2));
  }
  return points;
}

std::vector<ValueView> rows_of(const Matrix& matrix) {
  std::vector<ValueView> rows(matrix.rows());
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = matrix[row];
  return rows;
}

Metric plain_metric() {
  Metric metric{std::vector<std::uint32_t>(columns), Values(columns, 1)};
  std::iota(metric.features.begin(), metric.features.end(), 0);
  return metric;
}

}  // namespace

TEST_CASE("the neighbours found are the nearest of all") {
  const Matrix points = scattered(GENERATE(1, 7, 25, 2000), 1);
  const Metric metric = plain_metric();
  const Neighbours neighbours(metric, rows_of(points));
  const Matrix queries = scattered(50, 2);
  for (const ValueView query : rows_of(queries)) {
    Values distances;
    for (const ValueView point : rows_of(points))
      distances.push_back(scaled_distance(query, point, metric.scales));
    const Neighbours::Found found = neighbours.near(query);
    REQUIRE(found.count == std::min<std::size_t>(8, points.rows()));
    for (std::size_t at = 0; at < found.count; ++at)
      REQUIRE(distances[found.points[at]] == found.distances[at]);
    std::ranges::sort(distances);
    for (std::size_t at = 0; at < found.count; ++at) REQUIRE(distances[at] == found.distances[at]);
  }
}

TEST_CASE("among many points, a bounded search still finds the one that is asked for") {
  const Matrix points = scattered(30'000, 1);
  const Neighbours neighbours(plain_metric(), rows_of(points));
  for (std::uint32_t row = 0; row < points.rows(); row += 100) {
    const Neighbours::Found found = neighbours.near(points[row]);
    REQUIRE(found.count == 8);
    REQUIRE(found.points[0] == row);
  }
}

TEST_CASE("packed trees reach the leaves that each would alone") {
  const Matrix points = scattered(500, 1);
  Problem problem{.inputs = rows_of(points), .targets = {.width = 3}, .weights = Values(points.rows(), 1)};
  Random random(1);
  while (problem.targets.classes.size() < points.rows())
    problem.targets.classes.push_back(static_cast<std::uint32_t>(random.below(3)));
  std::vector<double> importance(columns);
  std::vector<Tree> trees;
  for (const int depth : {40, 0, 3, 12, 1})
    trees.push_back(
        Tree::grow(Bins(problem), problem.targets, problem.weighted_rows(), {depth}, random, importance));
  const PackedTrees packed(trees);
  CHECK(packed.sound(columns, 3));
  CHECK_FALSE(packed.sound(1, 3));

  const Matrix queries = scattered(200, 2);
  for (const ValueView query : rows_of(queries)) {
    Values together(3);
    Values one_by_one(3);
    Rows keys;
    packed.add_leaves(query, keys, together);
    for (const Tree& tree : trees) add_to(one_by_one, tree.leaves()[tree.leaf(query)]);
    // Each leaf is rounded to a 127th of its tree's largest.
    REQUIRE(distance(together, one_by_one) < 0.03);
  }
}

TEST_CASE("a search finds the same with the processor's wide instructions as without") {
  const Matrix points = scattered(GENERATE(3000, 25'000), 1);
  const Metric metric = plain_metric();
  std::vector<Metric::Point> projected;
  for (const ValueView point : rows_of(points)) projected.push_back(metric.project(point));
  std::vector<std::uint32_t> rows(projected.size());
  std::iota(rows.begin(), rows.end(), 0);
  const BoxTree tree(projected, rows);
  const Matrix queries = scattered(200, 2);
  for (const ValueView query : rows_of(queries)) {
    const Neighbours::Found wide = tree.nearest(metric.project(query), 8);
    const Neighbours::Found plain = tree.nearest(metric.project(query), 8, true);
    REQUIRE(wide.points == plain.points);
    REQUIRE(wide.distances == plain.distances);
  }
}
