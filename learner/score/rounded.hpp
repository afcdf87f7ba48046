#pragma once

#include <limits>

#include "core/archive.hpp"
#include "learner/score/matrix.hpp"

namespace understudy::learner {

/// A matrix whose columns are each rounded to evenly spaced levels, so that it is small in a file. It is
/// rounded as it is made, so a model decides the same before it is saved as after.
template <class Level>
class Rounded {
 public:
  Rounded() = default;
  explicit Rounded(const Matrix& exact) : lowest_(exact.columns(), absent) {
    Values highest = lowest_;
    for (std::size_t at = 0; const float value : exact.values()) {
      const std::size_t column = at++ % exact.columns();
      if (!std::isfinite(value)) continue;
      lowest_[column] = std::fmin(lowest_[column], value);
      highest[column] = std::fmax(highest[column], value);
    }
    for (std::size_t column = 0; column < highest.size(); ++column)
      steps_.push_back(highest[column] / (no_level - 1) - lowest_[column] / (no_level - 1));
    for (const float value : exact.values()) {
      const std::size_t column = levels_.size() % exact.columns();
      const double level = steps_[column] > 0 ? (double{value} - lowest_[column]) / steps_[column] : 0;
      levels_.push_back(std::isfinite(value) ? static_cast<Level>(std::min(level + 0.5, no_level - 1.0))
                                             : no_level);
    }
    unpack();
  }

  const Matrix& matrix() const { return matrix_; }
  std::size_t rows() const { return matrix_.rows(); }
  std::size_t columns() const { return matrix_.columns(); }
  ValueView operator[](std::size_t row) const { return matrix_[row]; }

  friend void fields(Writer& io, Rounded& r) { io(r.lowest_, r.steps_, r.levels_); }
  friend void fields(Reader& io, Rounded& r) {
    io(r.lowest_, r.steps_, r.levels_);
    if (r.steps_.size() == r.lowest_.size()) return r.unpack();
    io.fail();
  }

 private:
  /// It stands for `absent`.
  static constexpr Level no_level = std::numeric_limits<Level>::max();

  void unpack() {
    matrix_ = Matrix(steps_.empty() ? 0 : levels_.size() / steps_.size(), steps_.size());
    const Level* level = levels_.data();
    for (std::size_t row = 0; row < rows(); ++row) {
      for (std::size_t column = 0; column < columns(); ++column, ++level)
        matrix_[row][column] =
            *level == no_level ? absent : lowest_[column] + steps_[column] * static_cast<float>(*level);
    }
  }

  Values lowest_, steps_;  ///< Of each column.
  std::vector<Level> levels_;
  Matrix matrix_;
};

}  // namespace understudy::learner
