#include "learner/portable.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "learner/processor.hpp"

namespace understudy::learner::portable {
namespace {

using std::numbers::ln2, std::numbers::log2e, std::numbers::pi;

constexpr int mantissa_bits = 52;

/// The sum of a term for n times x to the n, for each n below `count`.
template <int count, class Term>
constexpr double series(double x, Term /*term*/) {
  constexpr auto terms = [] {
    std::array<double, count> all{};
    for (int n = 0; n < count; ++n) all[n] = Term{}(n);
    return all;
  }();
  double sum = terms.back();
  for (int n = count - 2; n >= 0; --n) sum = sum * x + terms[n];
  return sum;
}

constexpr auto over_factorial = [](int n) {
  double product = 1;
  for (int factor = 2; factor <= n; ++factor) product *= factor;
  return 1 / product;
};
constexpr auto over_odd = [](int n) { return 1.0 / (2 * n + 1); };

constexpr double beyond_floats = 200;

/// For a power that is not `beyond_floats`. It has no branches, so several can be taken at once.
double two_to_a_usual(double x) {
  constexpr int steps = 32;
  static constexpr auto roots = [] {
    std::array<double, steps> all{};
    for (int step = 0; step < steps; ++step) all[step] = series<20>(ln2 * step / steps, over_factorial);
    return all;
  }();
  const auto step =
      static_cast<int>((x + beyond_floats) * steps + 0.5);  // NOLINT(bugprone-incorrect-roundings)
  const double rest = x - (static_cast<double>(step) / steps - beyond_floats);
  const std::int64_t exponent = (step >> 5) + 1023 - static_cast<int>(beyond_floats);
  return std::bit_cast<double>(exponent << mantissa_bits) * roots[step & (steps - 1)] *
         series<5>(rest * ln2, over_factorial);
}

double two_to(double x) {
  return std::abs(x) < beyond_floats ? two_to_a_usual(x) : x < 0 ? 0 : x * HUGE_VAL;
}

double logarithm(double x) {
  if (!(x > 0 && x < HUGE_VAL)) return x == 0 ? -HUGE_VAL : x < 0 ? NAN : x;
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t exponent =
      (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> mantissa_bits;
  const auto near_one = std::bit_cast<double>(bits - (exponent << mantissa_bits));
  const double ratio = (near_one - 1) / (near_one + 1);
  return static_cast<double>(exponent) * ln2 + 2 * ratio * series<7>(ratio * ratio, over_odd);
}

}  // namespace

float exp(float x) {
  return static_cast<float>(two_to(x * log2e));
}

float exp2(float x) {
  return static_cast<float>(two_to(x));
}

void softmax(std::span<float> scores) {
  widely([&] {
    const float greatest = std::ranges::max(scores);
    for (float& score : scores) {
      const float gap = either(score - greatest > -30, score - greatest, -30);
      score = static_cast<float>(two_to_a_usual(gap * log2e));
    }
    float sum = 0;
    for (const float score : scores) sum += score;
    for (float& score : scores) score /= sum;
  });
}

float log(float x) {
  return static_cast<float>(logarithm(x));
}

float pow(float base, float power) {
  return static_cast<float>(two_to(power * logarithm(base) * log2e));
}

std::array<float, 2> direction(float radians) {
  if (!std::isfinite(radians)) return {NAN, NAN};
  const double angle = std::abs(radians) < 8 ? radians : std::fmod(double{radians}, 2 * pi);
  const int quarters = static_cast<int>(angle / (pi / 2) + 8.5) - 8;
  const double rest = angle - quarters * (pi / 2);
  const auto cosine =
      static_cast<float>(series<8>(-rest * rest, [](int n) { return over_factorial(2 * n); }));
  const auto sine =
      static_cast<float>(rest * series<7>(-rest * rest, [](int n) { return over_factorial(2 * n + 1); }));
  const std::array around{cosine, -sine, -cosine, sine};
  return {around[quarters & 3], around[(quarters + 3) & 3]};
}

float atan2(float y, float x) {
  const double across = std::abs(x), up = std::abs(y);
  const double slope = up == 0 ? 0 * across : up < across ? up / across : across / up;
  const bool steep = slope > std::numbers::sqrt2 - 1;
  const double rest = steep ? (slope - 1) / (slope + 1) : slope;
  double angle = (steep ? pi / 4 : 0) + rest * series<13>(-rest * rest, over_odd);
  if (up > across) angle = pi / 2 - angle;
  return std::copysign(static_cast<float>(std::signbit(x) ? pi - angle : angle), y);
}

float hypot(float x, float y, float z) {
  return static_cast<float>(std::sqrt(double{x} * x + double{y} * y + double{z} * z));
}

}  // namespace understudy::learner::portable
