// Simulated annealing: cards trade seats, ever less willingly for the worse.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <glm/common.hpp>

#include "core/random.hpp"
#include "render/graph/layout.hpp"

namespace understudy {
namespace {

constexpr Vec2 pitch{272, 240};
constexpr double aspect = 1.55;
constexpr double seats_a_card = 1.3;
/// Past this many cards, counting crossings is too slow, and short ties have to do.
constexpr std::size_t most_to_untangle = 64;

// Costs, beside 1 for a tie as long as the pitch of the rows.
constexpr double crossing_cost = 2.5;
constexpr double hiding_cost = 8;
constexpr double cramping_cost = 2;
constexpr double straying_cost = 1.5;

bool cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto apart = [](Vec2 from, Vec2 to, Vec2 one, Vec2 other) {
    return glm::dot(left_of(to - from), one - from) * glm::dot(left_of(to - from), other - from) < 0;
  };
  return apart(a, b, c, d) && apart(c, d, a, b);
}

bool passes_under(Vec2 a, Vec2 b, Vec2 card) {
  const Vec2 half = card_size / 2.0 + 8.0;
  const Vec2 across = left_of(b - a);
  const Vec2 gap = glm::abs((a + b) / 2.0 - card) - glm::abs(b - a) / 2.0;
  return gap.x < half.x && gap.y < half.y &&
         std::abs(glm::dot(across, card - a)) < glm::dot(glm::abs(across), half);
}

class Hall {
 public:
  Hall(std::size_t count, std::span<const Tie> ties, std::span<const Vec2> wishes)
      : count_(count), ties_(ties), ties_of_(count) {
    const double wanted = seats_a_card * static_cast<double>(count);
    columns_ = std::max(1L, std::lround(std::sqrt(wanted * aspect * pitch.y / pitch.x)));
    rows_ = std::lround(std::ceil(wanted / static_cast<double>(columns_)));
    // Those past `count` stand for the empty seats.
    seat_of_.resize(columns_ * rows_);
    std::iota(seat_of_.begin(), seat_of_.end(), 0);
    sitter_.assign(seat_of_.begin(), seat_of_.end());
    for (const long seat : seat_of_)
      at_.push_back(Vec2(seat % columns_, 0) * pitch + row_start(seat / columns_));
    for (const Vec2 wish : wishes)
      wishes_.push_back(wish * pitch * Vec2(columns_, rows_) - pitch * Vec2(0.25, 0.5));
    for (const Tie& tie : ties) {
      ties_of_[tie.a].push_back(&tie);
      ties_of_[tie.b].push_back(&tie);
    }
  }

  std::vector<Vec2> settle() {
    const std::size_t moves = std::min<std::size_t>(count_ * 1500, 1'500'000);
    const auto span = static_cast<double>(std::max(columns_, rows_));
    Random random(1);
    for (std::size_t move = 0; move < moves; ++move) {
      const double left = 1 - static_cast<double>(move) / static_cast<double>(moves);
      const double heat = 0.15 * std::pow(10 * span, left);
      const std::size_t card = random.below(count_);
      const std::size_t other =
          sitter_[seat_near(seat_of_[card], 2 + std::lround(span * left * left), random)];
      if (other == card) continue;
      const double before = cost_of(card) + cost_of(other);
      trade(card, other);
      if (cost_of(card) + cost_of(other) - before > -heat * std::log(1 - random.uniform()))
        trade(card, other);
    }
    return {at_.begin(), at_.begin() + static_cast<std::ptrdiff_t>(count_)};
  }

 private:
  static Vec2 row_start(long row) { return pitch * Vec2(row % 2 == 0 ? 0 : 0.5, row); }

  long seat_near(long seat, long reach, Random& random) const {
    const auto near = [&](long place, long count) {
      const long least = std::max(0L, place - reach);
      return least + static_cast<long>(random.below(std::min(count, place + reach + 1) - least));
    };
    const long row = near(seat / columns_, rows_);
    return row * columns_ + near(seat % columns_, columns_);
  }

  void trade(std::size_t a, std::size_t b) {
    std::swap(sitter_[seat_of_[a]], sitter_[seat_of_[b]]);
    std::swap(seat_of_[a], seat_of_[b]);
    std::swap(at_[a], at_[b]);
  }

  double cost_of(std::size_t card) const {
    if (card >= count_) return 0;
    // With no wish, a slight pull keeps cards that have no ties with the rest.
    double cost = wishes_.empty()
                      ? 0.1 * glm::distance(at_[card], pitch * Vec2(columns_, rows_) / 2.0) / pitch.y
                      : straying_cost * glm::distance(at_[card], wishes_[card]) / pitch.y;
    for (const Tie* tie : ties_of_[card]) {
      const Vec2 way = at_[tie->b] - at_[tie->a];
      // Side by side, there is no room for a label.
      cost += glm::length(way) / pitch.y + (way.y == 0 ? cramping_cost : 0);
    }
    return count_ > most_to_untangle ? cost : cost + tangles_of(card);
  }

  double tangles_of(std::size_t card) const {
    double cost = 0;
    const auto hides = [&](std::size_t cover, const Tie& tie) {
      return cover != tie.a && cover != tie.b && passes_under(at_[tie.a], at_[tie.b], at_[cover]);
    };
    for (const Tie& tie : ties_) cost += hides(card, tie) ? hiding_cost : 0;
    for (const Tie* own : ties_of_[card]) {
      for (std::size_t other = 0; other < count_; ++other) cost += hides(other, *own) ? hiding_cost : 0;
      for (const Tie& tie : ties_)
        cost += cross(at_[own->a], at_[own->b], at_[tie.a], at_[tie.b]) ? crossing_cost : 0;
    }
    return cost;
  }

  std::size_t count_;
  std::span<const Tie> ties_;
  std::vector<std::vector<const Tie*>> ties_of_;
  long columns_ = 1;
  long rows_ = 1;
  std::vector<long> seat_of_;
  std::vector<std::size_t> sitter_;
  std::vector<Vec2> at_;
  std::vector<Vec2> wishes_;
};

}  // namespace

std::vector<Vec2> seat_cards(std::size_t count, std::span<const Tie> ties, std::span<const Vec2> wishes) {
  return Hall(count, ties, wishes).settle();
}

}  // namespace understudy
