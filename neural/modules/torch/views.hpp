#pragma once

#include <torch/types.h>

#include "neural/training/experience.hpp"

namespace understudy::neural {

using torch::Tensor;

/// It shares the numbers' memory.
template <class Number>
Tensor view_of(std::span<const Number> numbers, torch::IntArrayRef sizes) {
  const torch::Dtype type = c10::CppTypeToScalarType<Number>();
  return numbers.empty() ? torch::empty(sizes, type)
                         : torch::from_blob(const_cast<Number*>(numbers.data()), sizes, type);
}

inline Tensor view_of(const Values& values) {
  return view_of<float>(values, {std::ssize(values)});
}

inline Tensor view_of(const Matrix& matrix) {
  return view_of(matrix.values(),
                 {static_cast<std::int64_t>(matrix.rows()), static_cast<std::int64_t>(matrix.columns())});
}

}  // namespace understudy::neural
