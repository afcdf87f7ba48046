#pragma once

#include <numbers>
#include <numeric>

#include <torch/optim/adam.h>

#include "neural/modules/torch/views.hpp"
#include "neural/training/trainer.hpp"

namespace understudy::neural {

/// Blending each set's answer is the same as blending the weights, and needs no matrix for each row.
inline Tensor through_blended(const std::vector<Tensor>& layers, Tensor signal, const Tensor& blends) {
  for (const Tensor& layer : layers) {
    const Tensor sets = torch::linear(torch::constant_pad_nd(signal, {0, 1}, 1), layer);
    signal = torch::bmm(blends.unsqueeze(1), sets.view({blends.size(0), blends.size(1), -1})).squeeze(1);
    if (&layer != &layers.back()) signal = torch::elu(signal);
  }
  return signal;
}

inline std::vector<Matrix> fit_blended(const BlendedLesson& lesson, const Progress& progress) {
  constexpr std::int64_t batch = 256;
  constexpr double first_rate = 2e-3;
  Random random(lesson.seed);
  std::vector<std::size_t> widths = lesson.hidden;
  widths.push_back(lesson.outputs.columns());
  std::vector<Matrix> weights;
  std::vector<Tensor> layers;
  weights.reserve(widths.size());
  for (std::size_t before = lesson.inputs.columns(); const std::size_t width : widths) {
    Matrix& layer = weights.emplace_back(lesson.blends.columns() * width, before + 1);
    for (float& weight : layer.values()) weight = random.normal() / std::sqrt(before);
    layers.push_back(view_of(layer).requires_grad_());
    before = width;
  }

  torch::optim::Adam adam(layers, torch::optim::AdamOptions().weight_decay(1e-4));
  std::vector<std::int64_t> order(lesson.inputs.rows());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t epoch = 0; epoch < lesson.epochs; ++epoch) {
    const double done = static_cast<double>(epoch) / static_cast<double>(lesson.epochs);
    if (progress) progress(done);
    adam.param_groups()[0].options().set_lr(first_rate * (1 + std::cos(std::numbers::pi * done)) / 2);
    random.shuffle(std::span(order));
    for (const Tensor& rows : view_of<std::int64_t>(order, {std::ssize(order)}).split(batch)) {
      const auto some = [&](const Matrix& all) { return view_of(all).index_select(0, rows); };
      adam.zero_grad();
      torch::mse_loss(through_blended(layers, some(lesson.inputs), some(lesson.blends)), some(lesson.outputs))
          .backward();
      adam.step();
    }
  }
  if (progress) progress(1);
  return weights;
}

}  // namespace understudy::neural
