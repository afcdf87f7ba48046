#include "studies/nearest_neighbour.hpp"

#include <nanoflann.hpp>

#include "common/refusal.hpp"
#include "learner/perceive/examples.hpp"
#include "neural/baselines.hpp"

namespace understudy {
namespace {

using learner::Matrix;

/// The samples, in the form that nanoflann reads.
struct Memory {
  learner::Features layout;
  Values scales;
  Matrix points, actions;

  explicit Memory(const Recording& recording) : actions(0, recording.schema.action_size()) {
    must(recording.check());
    layout = learner::Features(with_every_list_seen(recording));
    const learner::Episodes episodes = learner::shared(recording.episodes);
    const auto perception = learner::Perception::bare(layout.schema());
    learner::Examples examples(perception, episodes, {});
    examples.perceive(1);
    if (examples.size() == 0) throw Refusal("there is nothing to learn from: no sample is a teacher's");
    for (const float spread : examples.spreads()) scales.push_back(spread > 0 ? 1 / spread : 0);
    points = examples.features();
    for (std::size_t row = 0; row < examples.size(); ++row) {
      scale(points[row]);
      actions.append(examples[row].action);
    }
  }

  void scale(std::span<float> features) const {
    std::ranges::transform(features, scales, features.begin(), std::multiplies{});
  }

  std::size_t kdtree_get_point_count() const { return points.rows(); }
  float kdtree_get_pt(std::size_t row, std::size_t feature) const { return points[row][feature]; }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }
};

struct Index {
  explicit Index(const Recording& recording)
      : memory(recording), tree(static_cast<int>(memory.layout.size()), memory) {}

  Memory memory;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Adaptor<float, Memory>, Memory> tree;
};

class NearestNeighbour final : public Driver {
 public:
  explicit NearestNeighbour(const Recording& recording)
      : index_(std::make_shared<const Index>(recording)), decision_{Action(recording.schema)} {}

  const Schema& schema() const override { return decision_.action.schema(); }
  void reset(std::uint64_t /*seed*/) override {}
  std::unique_ptr<Driver> clone() const override { return std::make_unique<NearestNeighbour>(*this); }

  const Decision& decide(const Situation& situation) override {
    decision_.action.clear();
    decision_.status = situation.schema() == schema() ? situation.check()
                                                      : Error{"the samples have other sensors or actuators"};
    if (!decision_.status) return decision_;
    index_->memory.layout.extract(situation.values(), features_, order_);
    index_->memory.scale(features_);
    std::uint32_t nearest = 0;
    float distance = 0;
    index_->tree.knnSearch(features_.data(), 1, &nearest, &distance);
    for (const Actuator& actuator : schema().actuators()) {
      const ValueView value = actuator.in(index_->memory.actions[nearest]);
      const bool gone = actuator.kind == Kind::target && value[0] >= situation[actuator.list][0];
      if (!gone && schema().available(actuator, situation.values()))
        decision_.action.set(actuator.name, value);
    }
    return decision_;
  }

 private:
  std::shared_ptr<const Index> index_;
  Values features_;
  std::vector<std::uint32_t> order_;
  Decision decision_;
};

}  // namespace

Cloned<Driver> nearest_neighbour(const Recording& recording) {
  return std::make_unique<NearestNeighbour>(recording);
}

}  // namespace understudy
