#pragma once

#include "learner/index/neighbours.hpp"

namespace understudy::learner {

/// A kd-tree laid out for searching. Each part knows the tight box around its points, which rules out far
/// more than a splitting plane does, and each leaf's points lie together, eight to a block.
class BoxTree {
 public:
  using Point = Metric::Point;

  /// There must be a point. A search gives the `rows` of those that it finds.
  BoxTree(const std::vector<Point>& points, const std::vector<std::uint32_t>& rows);

  /// Exact in a small tree; in a large one, the nearest in the first few leaves. The distances are squared.
  /// It uses AVX2 where the processor has it, unless told to be `plain`. The answer is the same.
  Neighbours::Found nearest(const Point& query, std::size_t count, bool plain = false) const;

 private:
  class Search;
  static constexpr std::size_t lanes = 8;

  struct Part {
    Point lowest{}, highest{};
    std::uint32_t first = 0;   ///< Its fork, or the first of its blocks.
    std::uint32_t blocks = 0;  ///< 0 unless it is a leaf.
  };
  struct Fork {
    std::array<Part, 2> sides;
    std::uint32_t axis = 0;
    float low = 0;  ///< The gap between the sides, on that axis.
    float high = 0;
  };
  /// A spare lane holds a point at infinity.
  struct Block {
    std::array<std::array<float, lanes>, Metric::dimensions> axes{};
    std::array<std::uint32_t, lanes> rows{};
  };

  Part pack(const auto& node, const auto& order, const std::vector<Point>& points,
            const std::vector<std::uint32_t>& rows);

  std::vector<Fork> forks_;
  std::vector<Block> blocks_;
  Part root_;
  bool bounded_;
};

}  // namespace understudy::learner
