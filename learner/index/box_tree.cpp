#include "learner/index/box_tree.hpp"

#include <bit>
#include <limits>

#include <Eigen/Core>
#include <nanoflann.hpp>

#include "learner/processor.hpp"

namespace understudy::learner {
namespace {

/// An exact search visits many leaves, and scanning a point costs far less than choosing a way.
constexpr std::size_t exact_leaf_size = 160;
constexpr std::size_t bounded_leaf_size = 24;
/// Among more points than this, proving that none is nearer takes most of a decision, and grows with the
/// teaching.
constexpr std::size_t most_searched_exactly = 20'000;
constexpr std::size_t leaves_a_neighbour = 2;

/// Lets Eigen work on the numbers with vector instructions.
template <std::size_t size>
auto wide(const std::array<float, size>& numbers) {
  return Eigen::Map<const Eigen::Array<float, size, 1>>(numbers.data());
}

/// A bit for each distance that is within the bar.
EIGEN_ALWAYS_INLINE unsigned bits_within(const std::array<float, 8>& distances, float bar) {
#ifdef __SSE2__
  const auto half = [&](std::size_t first) {
    return _mm_movemask_ps(_mm_cmple_ps(_mm_loadu_ps(&distances[first]), _mm_set1_ps(bar)));
  };
  return half(0) | half(4) << 4;
#else
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < distances.size(); ++lane)
    bits |= unsigned{distances[lane] <= bar} << lane;
  return bits;
#endif
}

void widen(auto& box, const BoxTree::Point& lowest, const BoxTree::Point& highest) {
  for (std::size_t axis = 0; axis < lowest.size(); ++axis) {
    box.lowest[axis] = std::min(box.lowest[axis], lowest[axis]);
    box.highest[axis] = std::max(box.highest[axis], highest[axis]);
  }
}

/// The interface that nanoflann reads points through.
struct Cloud {
  const std::vector<BoxTree::Point>& points;

  std::size_t kdtree_get_point_count() const { return points.size(); }
  float kdtree_get_pt(std::size_t index, std::size_t dimension) const { return points[index][dimension]; }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }
};

/// Its root and the order of its points, which nanoflann renamed in version 1.5.
auto insides_of(const auto& tree) {
  if constexpr (requires { tree.root_node_; }) {
    return std::pair(tree.root_node_, std::span(tree.vAcc_));
  } else {
    return std::pair(tree.root_node, std::span(tree.vAcc));
  }
}

}  // namespace

BoxTree::Part BoxTree::pack(const auto& node, const auto& order, const std::vector<Point>& points,
                            const std::vector<std::uint32_t>& rows) {
  if (node.child1 != nullptr) {
    const auto index = static_cast<std::uint32_t>(forks_.size());
    forks_.emplace_back();
    const Part low = pack(*node.child1, order, points, rows);
    const Part high = pack(*node.child2, order, points, rows);
    const auto& split = node.node_type.sub;
    forks_[index] = {{low, high}, static_cast<std::uint32_t>(split.divfeat), split.divlow, split.divhigh};
    Part both{low.lowest, low.highest, index};
    widen(both, high.lowest, high.highest);
    return both;
  }
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Part leaf{.first = static_cast<std::uint32_t>(blocks_.size())};
  leaf.lowest.fill(infinity);
  leaf.highest.fill(-infinity);
  Block spare;
  for (auto& axis : spare.axes) axis.fill(infinity);
  const auto members =
      order.subspan(node.node_type.lr.left, node.node_type.lr.right - node.node_type.lr.left);
  // Even a leaf with no points has a block, which is what marks it as a leaf.
  leaf.blocks = static_cast<std::uint32_t>(std::max<std::size_t>(1, (members.size() + lanes - 1) / lanes));
  blocks_.resize(blocks_.size() + leaf.blocks, spare);
  for (std::size_t at = 0; at < members.size(); ++at) {
    const Point& point = points[members[at]];
    Block& block = blocks_[leaf.first + at / lanes];
    for (std::size_t axis = 0; axis < point.size(); ++axis) block.axes[axis][at % lanes] = point[axis];
    block.rows[at % lanes] = rows[members[at]];
    widen(leaf, point, point);
  }
  return leaf;
}

BoxTree::BoxTree(const std::vector<Point>& points, const std::vector<std::uint32_t>& rows)
    : bounded_(points.size() > most_searched_exactly) {
  const Cloud cloud{points};
  const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud,
                                            Metric::dimensions, std::uint32_t>
      tree(Metric::dimensions, cloud, {bounded_ ? bounded_leaf_size : exact_leaf_size});
  const auto [root, order] = insides_of(tree);
  blocks_.reserve(points.size() / 5);
  root_ = pack(*root, order, points, rows);
  forks_.shrink_to_fit();
  blocks_.shrink_to_fit();
}

class BoxTree::Search {
 public:
  Search(const BoxTree& tree, const Point& query, std::size_t count)
      : tree_(tree),
        query_(query),
        wanted_(count),
        leaves_left_(tree.bounded_ ? leaves_a_neighbour * count : tree.blocks_.size()) {
    best_.fill(no_key);
  }

  void visit_plainly(const Part& part) { visit<&Search::visit_plainly>(part); }
#ifdef UNDERSTUDY_AVX2
  [[gnu::target("avx2")]] void visit_widely(const Part& part) { visit<&Search::visit_widely>(part); }
#endif

  Neighbours::Found found() const {
    Neighbours::Found found;
    for (; found.count < wanted_ && best_[found.count] != no_key; ++found.count) {
      found.points[found.count] =
          ~static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(best_[found.count]));
      found.distances[found.count] = distance_in(best_[found.count]);
    }
    return found;
  }

 private:
  /// A distance's bits above a row's, so that keys sort by distance and then put the later row first. Read as
  /// doubles they sort alike, and take one instruction to order. The bias keeps them from being denormal.
  using Key = double;
  static constexpr std::uint32_t bias = 1 << 20;
  static constexpr Key key_of(float distance, std::uint32_t row) {
    return std::bit_cast<Key>(std::uint64_t{std::bit_cast<std::uint32_t>(distance) + bias} << 32 | ~row);
  }
  static float distance_in(Key key) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(key) >> 32) - bias);
  }
  static constexpr Key no_key = std::bit_cast<Key>(
      std::uint64_t{std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max()) + bias} << 32);

  template <auto onward>
  EIGEN_ALWAYS_INLINE void visit(const Part& part) {
    if (part.blocks > 0) return scan(std::span(tree_.blocks_).subspan(part.first, part.blocks));
    const Fork& fork = tree_.forks_[part.first];
    for (const Part& side : fork.sides) {
      if (side.blocks > 0) {
        prefetch(&tree_.blocks_[side.first]);
      } else {
        prefetch(&tree_.forks_[side.first]);
      }
    }
    const float along = query_[fork.axis];
    const std::size_t nearer = (along - fork.low) + (along - fork.high) < 0 ? 0 : 1;
    const float to_nearer = least_distance(fork.sides[nearer]);
    const float to_farther = least_distance(fork.sides[1 - nearer]);
    if (to_nearer <= worst_) (this->*onward)(fork.sides[nearer]);
    if (to_farther <= worst_ && (leaves_left_ > 0 || best_[wanted_ - 1] == no_key))
      (this->*onward)(fork.sides[1 - nearer]);
  }

  /// A little under the truth, so that the order in which the parts are summed cannot change what is found.
  EIGEN_ALWAYS_INLINE float least_distance(const Part& part) const {
    return 0.9999F *
           (wide(query_).max(wide(part.lowest)).min(wide(part.highest)) - wide(query_)).square().sum();
  }

  EIGEN_ALWAYS_INLINE void scan(std::span<const Block> blocks) {
    prefetch(blocks.data(), std::min<std::size_t>(blocks.size(), 3));
    if (leaves_left_ > 0) --leaves_left_;
    // Plain loops, because the compiler can widen these as Eigen, whose width is fixed for the file, cannot.
    std::array<std::array<float, lanes>, exact_leaf_size / lanes> distances;
    std::array<float, lanes> least;
    least.fill(worst_);
    for (std::size_t at = 0; at < blocks.size(); ++at) {
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        float sum = 0;
        for (std::size_t axis = 0; axis < query_.size(); ++axis) {
          const float gap = blocks[at].axes[axis][lane] - query_[axis];
          sum += gap * gap;
        }
        distances[at][lane] = sum;
        least[lane] = std::min(least[lane], sum);
      }
    }
    // Each lane has a point within its own least, which rules most out.
    const float bar = wanted_ == 1       ? wide(least).minCoeff()
                      : wanted_ <= lanes ? wide(least).maxCoeff()
                                         : worst_;
    // A bit for each point within that, so that only they cost a turn of the loop.
    for (std::size_t first = 0; first < blocks.size(); first += 8) {
      std::uint64_t within = 0;
      for (std::size_t at = std::min(first + 8, blocks.size()); at-- > first;)
        within = within << lanes | bits_within(distances[at], bar);
      for (; within != 0; within &= within - 1) {
        const std::size_t point = first * lanes + std::countr_zero(within);
        keep(key_of(distances[point / lanes][point % lanes], blocks[point / lanes].rows[point % lanes]));
      }
    }
    worst_ = distance_in(best_[wanted_ - 1]);
  }

  EIGEN_ALWAYS_INLINE void keep(Key key) {
    for (std::size_t first = 0; first < wanted_; first += lanes) {
      for (Key& kept : std::span(best_).subspan(first).first<lanes>()) {
        const Key nearer = kept < key ? kept : key;
        key = kept > key ? kept : key;
        kept = nearer;
      }
    }
  }

  const BoxTree& tree_;
  Point query_;
  std::size_t wanted_;
  std::size_t leaves_left_;
  std::array<Key, Neighbours::most> best_;
  float worst_ = std::numeric_limits<float>::max();
};

Neighbours::Found BoxTree::nearest(const Point& query, std::size_t count, [[maybe_unused]] bool plain) const {
  Search search(*this, query, count);
#ifdef UNDERSTUDY_AVX2
  if (!plain && __builtin_cpu_supports("avx2")) {
    search.visit_widely(root_);
    return search.found();
  }
#endif
  search.visit_plainly(root_);
  return search.found();
}

}  // namespace understudy::learner
