#include "learner/score/model.hpp"

#include "learner/portable.hpp"

namespace understudy::learner {

void Model::add_trees(ValueView features, float share, Rows& keys, std::span<float> scores) const {
  trees_.add_leaves(features, keys, scores);
  for (float& score : scores) score *= share;
}

void Model::add_network(ValueView features, float share, Values& inputs, std::span<float> scores) const {
  inputs.resize(columns_.size());
  std::ranges::transform(columns_, inputs.begin(), [&](std::uint32_t column) { return features[column]; });
  Network::Activations activations;
  network_->forward(inputs, activations);
  for (std::size_t part = 0; part < scores.size(); ++part)
    scores[part] += share * network_->output(activations, part);
}

void Model::add_line(ValueView features, float share, std::span<float> scores) const {
  for (std::size_t part = 0; part < line_.rows(); ++part) {
    double sum = line_[part].back();
    for (std::size_t at = 0; at < columns_.size(); ++at) sum += line_[part][at] * features[columns_[at]];
    scores[part] += share * static_cast<float>(sum);
  }
}

ValueView Model::predict(ValueView features, Scratch& scratch) const {
  Values& answer = scratch.answer;
  answer.assign(prior_.size(), 0);
  add_trees(features, trees_share_, scratch.keys, answer);
  if (network_share_ > 0) add_network(features, network_share_, scratch.inputs, answer);
  if (line_share_ > 0) add_line(features, line_share_, answer);
  add_to(answer, prior_);
  if (start_) add_to(answer, features.subspan(*start_));
  if (centres_.empty() && !bagged_) portable::softmax(answer);
  for (std::size_t part = 0; part < centres_.size(); ++part)
    answer[part] = centres_[part] + spread_ * answer[part];
  return answer;
}

bool Model::sound(std::size_t features, std::size_t width) const {
  const bool reads = std::ranges::all_of(columns_, [&](std::uint32_t column) { return column < features; });
  return empty() ||
         (prior_.size() == width && (centres_.empty() || centres_.size() == width) &&
          (!start_ || *start_ + width <= features) && trees_.sound(features, width) && reads &&
          (!(network_share_ > 0) || network_->sound(columns_.size(), width, 0, 0)) &&
          (!(line_share_ > 0) || (line_.rows() == width && line_.columns() == columns_.size() + 1)));
}

}  // namespace understudy::learner
