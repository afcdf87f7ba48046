#include "studies/baselines.hpp"

#include <nanoflann.hpp>

#include "common/refusal.hpp"
#include "learner/perceive/examples.hpp"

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
    index_->memory.layout.extract_plain(situation.values(), features_, order_);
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

/// So that whole episodes can be held out.
constexpr double episode_seconds = 20;

void add_advice(const TeamGame& game, const Driver& driver, const Lesson& lesson, Recording& recording) {
  std::map<std::pair<int, PlayerId>, Episode> advice;
  const auto advise = [&](const Coaching::Moment& moment) {
    advice[{static_cast<int>(moment.time / episode_seconds), moment.player}].samples.push_back(
        {moment.time, moment.situation.values(), moment.taught.values()});
    return Coaching::Call::play_on;
  };
  MemorySink own_play(game.schema());
  game.coach(lesson, {driver, advise}, own_play, {});
  for (auto& [key, episode] : advice) {
    episode.id = formatted("{}/{}", key.first, key.second);
    episode.recording = formatted("advice-{}", lesson.seed);
    recording.episodes.push_back(std::move(episode));
  }
}

class UnderSchema final : public Driver {
 public:
  UnderSchema(const Schema& schema, Cloned<Driver> driver)
      : driver_(std::move(driver)), seen_(driver_->schema()), decision_{Action(schema)} {}

  const Schema& schema() const override { return decision_.action.schema(); }
  void reset(std::uint64_t seed) override { driver_->reset(seed); }
  std::unique_ptr<Driver> clone() const override { return std::make_unique<UnderSchema>(*this); }

  const Decision& decide(const Situation& situation) override {
    seen_.assign(situation.values());
    const Decision& decided = driver_->decide(seen_);
    decision_.action.assign(decided.action.values());
    decision_.quality = decided.quality;
    decision_.status = decided.status;
    return decision_;
  }

 private:
  Cloned<Driver> driver_;
  Situation seen_;
  Decision decision_;
};

}  // namespace

Cloned<Driver> nearest_neighbour(const Recording& recording) {
  return std::make_unique<NearestNeighbour>(recording);
}

Cloned<Driver> clone_with_dagger(const TeamGame& game, Recording recording, const Lesson& lesson, int rounds,
                                 const CloningOptions& options) {
  for (int round = 1;; ++round) {
    Cloned<Driver> driver = must(clone_with_network(recording, options));
    if (round > rounds) return driver;
    add_advice(game, *driver, {lesson.teacher, lesson.minutes / rounds, Random(lesson.seed, round).next()},
               recording);
  }
}

Policy learn_ablated(Recording recording, const LearnOptions& options) {
  if (!options.anchors) recording.schema = with_every_list_seen(recording);
  return must(Policy::learn(std::move(recording), options, {.threads = 1}));
}

Cloned<Driver> under_schema(const Schema& schema, Cloned<Driver> driver) {
  if (driver->schema() == schema) return driver;
  return std::make_unique<UnderSchema>(schema, std::move(driver));
}

}  // namespace understudy
