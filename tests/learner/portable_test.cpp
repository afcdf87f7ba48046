#include "learner/portable.hpp"

#include <cmath>

#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "tests/support/teaching.hpp"

using namespace understudy;
namespace portable = learner::portable;

TEST_CASE("the portable functions are within a unit in the last place of the system's") {
  int misses = 0;
  const auto compare = [&](float own, double exact) {
    misses += Catch::Matchers::WithinULP(static_cast<float>(exact), 1).match(own) ? 0 : 1;
  };
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double x = test::between(random, -120, 120), y = test::between(random, -3, 3);
    const auto [a, b] = std::pair(static_cast<float>(x), static_cast<float>(y));
    compare(portable::exp(a), std::exp(x));
    compare(portable::exp2(a), std::exp2(x));
    compare(portable::log(std::abs(a * b)), std::log(double{std::abs(a * b)}));
    compare(portable::pow(std::abs(a), std::abs(b)), std::pow(std::abs(x), std::abs(y)));
    compare(portable::direction(a)[0], std::cos(x));
    compare(portable::direction(b)[1], std::sin(y));
    compare(portable::atan2(b, a / 32), std::atan2(y, x / 32));
    compare(portable::hypot(a, b, 1), std::hypot(x, y, 1.0));
  }
  CHECK(misses == 0);
  CHECK(portable::exp(-INFINITY) == 0);
  CHECK(portable::exp(1000) == INFINITY);
  CHECK(portable::pow(0, 2) == 0);
  CHECK(portable::pow(1, 2.5F) == 1);
  CHECK(portable::log(0) == -INFINITY);
  CHECK(portable::atan2(0, 0) == 0);
  for (const float answer :
       {portable::exp(NAN), portable::log(-1), portable::direction(NAN)[0], portable::atan2(NAN, 1)})
    CHECK(std::isnan(answer));
}
