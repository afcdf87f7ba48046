#pragma once

#include <array>
#include <span>

// Each system's own versions of these differ in their last bits, so a decision may use only these. They are
// made of arithmetic that is exact everywhere, in double precision, and are nearly always correctly rounded.
namespace understudy::learner::portable {

float exp(float x);
float exp2(float x);
/// Turns logits into chances.
void softmax(std::span<float> scores);
float log(float x);
/// The base must not be negative, and the power must be positive.
float pow(float base, float power);
/// The cosine and the sine.
std::array<float, 2> direction(float radians);
float atan2(float y, float x);
float hypot(float x, float y, float z = 0);

}  // namespace understudy::learner::portable
