#include "learner/graph/clips.hpp"

#include "learner/index/neighbours.hpp"
#include "learner/perceive/candidates.hpp"
#include "learner/score/boosting.hpp"
#include "learner/score/model.hpp"

namespace understudy::learner {
namespace {

constexpr float clip_beats = 8;
constexpr std::size_t fewest_moments = 500;
constexpr std::size_t most_checked = 1000;

}  // namespace

/// Tries one aim. Each step is judged on a fold that it has not seen.
class Clips::Finder {
 public:
  Finder(const Examples& examples, Spot aim, std::uint64_t seed) : examples_(examples), seed_(seed) {
    clips_.aim_ = aim;
    clips_.ahead_.resize(examples.size());
    const auto longest = static_cast<int>(clip_beats * examples.beat());
    for (std::size_t row = examples.size(); row-- > 0;) {
      const int after = row + 1 < examples.size() && examples[row + 1].continues ? clips_.ahead_[row + 1] : 0;
      if (!std::isnan(aimed(row).x))
        clips_.ahead_[row] = static_cast<std::uint16_t>(std::min(after + 1, longest));
    }
  }

  Clips find(float anchored_miss) && {
    if (!find_hand()) return {};
    clips_.anchor_ = hand_;
    const Problem strides = offsets_after(0);
    const Rows taught = strides.rows_where([](int fold) { return fold != 0; });
    const Rows checked = strides.rows_where([](int fold) { return fold == 0; });
    if (taught.size() < fewest_moments || checked.empty()) return {};
    for (std::size_t at = 0; at < checked.size(); at += stride_for(checked.size(), most_checked))
      checks_.push_back(strides.sources[checked[at]]);

    const Model model = Model::sketch(strides.subset(taught), seed_);
    Model::Scratch scratch;
    const float by_model = mean_miss(0, [&](std::uint32_t row) {
      const ValueView stride = model.predict(examples_.features()[row], scratch);
      return Vec{stride[0], stride[1]};
    });
    const float by_standing = mean_miss(0, [](std::uint32_t) { return Vec{}; });
    if (std::min(by_model, anchored_miss) < 0.6F * by_standing) return {};

    learn_metric();
    // A clip is one draw of what he might do, so it misses by about √2 times as much as the mean of them.
    if (miss_of_nearest(0) > 1.5F * by_model) return {};
    choose_frame();
    learn_metric();
    Matrix offsets(0, 2);
    for (std::size_t row = 0; row < examples_.size(); ++row) {
      const Vec offset = clips_.offset_of(aimed(row), examples_[row].situation);
      offsets.append(std::array{offset.x, offset.y});
    }
    clips_.offsets_ = Rounded<std::uint16_t>(offsets);
    clips_.index();
    return std::move(clips_);
  }

 private:
  Vec aimed(std::size_t row) const { return clips_.aim_.in(examples_[row].action); }

  /// Where he aimed after this share of the clip that begins at `row`, in the frame as it was then.
  Vec offset_after(std::size_t row, float share) const {
    const auto steps = static_cast<std::size_t>(share * static_cast<float>(clips_.ahead_[row] - 1));
    return clips_.offset_of(aimed(row + steps), examples_[row].situation);
  }

  /// The place that chases the aim, as a player does the pointer.
  bool find_hand() {
    float best = 0.7F;
    for (const NamedSpot& place : examples_.perception().spots().places) {
      const float likeness = drift_of(examples_, place.spot, [&](const Example& example) {
                               return clips_.aim_.in(example.action) - place.spot.in(example.situation);
                             }).first;
      if (likeness > best) hand_ = place.spot;
      best = std::max(best, likeness);
    }
    return static_cast<bool>(hand_);
  }

  Problem offsets_after(float share) const {
    Problem problem{.targets = {2, {}, Matrix(0, 2)}, .ignored = examples_.perception().past_features()};
    for (std::uint32_t row = 0; row < examples_.size(); ++row) {
      const Vec offset = clips_.ahead_[row] > 0 ? offset_after(row, share) : Vec{absent};
      if (std::isnan(offset.x)) continue;
      problem.add(examples_.features()[row], examples_[row].weight, examples_[row].fold, row);
      problem.targets.numbers.append(std::array{offset.x, offset.y});
    }
    return problem;
  }

  float mean_miss(float share, const auto& guess) const {
    float sum = 0;
    for (const std::uint32_t row : checks_) sum += (guess(row) - offset_after(row, share)).length();
    return sum / static_cast<float>(checks_.size());
  }

  float miss_of_nearest(float share) const {
    return mean_miss(share, [&](std::uint32_t row) {
      return offset_after(clips_.neighbours_.near(examples_.features()[row], 1).points[0], share);
    });
  }

  void learn_metric() {
    Problem problem = offsets_after(0.5F);
    // A number that goes round counts by its cosine and sine, or its two ends would be far apart.
    const Features& layout = examples_.layout();
    for (const NamedSpot& heading : headings_of(examples_)) {
      if (layout.schema().sensors()[heading.channel].kind != Kind::number || heading.spot.turn == 0) continue;
      const auto own = std::ranges::find(layout.descriptions(), Rows{heading.channel}, &Description::sensors);
      problem.ignored.push_back(static_cast<std::uint32_t>(own - layout.descriptions().begin()));
    }
    std::ranges::sort(problem.ignored);
    clips_.metric_ = learned_metric(problem, importance_of(problem, seed_, 4), examples_.spreads(), seed_);
    Matrix points(0, Metric::dimensions);
    for (std::size_t row = 0; row < examples_.size(); ++row)
      points.append(clips_.metric_.project(examples_.features()[row]));
    clips_.points_ = Rounded<std::uint16_t>(points);
    clips_.index([&](std::uint32_t row) { return examples_[row].fold != 0; });
  }

  /// Never the hand's own, in which a clip would not pull it back. One that is sometimes absent scores NaN.
  void choose_frame() {
    std::vector<NamedSpot> anchors = examples_.perception().spots().places;
    std::erase_if(anchors, [&](const NamedSpot& place) { return place.spot == hand_ || !place.spot; });
    anchors.insert(anchors.begin(), NamedSpot{});
    std::vector<NamedSpot> headings = headings_of(examples_);
    headings.insert(headings.begin(), NamedSpot{});
    std::pair<Spot, Spot> best;
    float least = std::numeric_limits<float>::infinity();
    for (const NamedSpot& anchor : anchors) {
      for (const NamedSpot& heading : std::span(headings).first(anchor.spot ? headings.size() : 1)) {
        if (heading.spot &&
            std::ranges::count(examples_.perception().spots().places, heading.spot, &NamedSpot::spot) > 0)
          continue;
        clips_.anchor_ = anchor.spot;
        clips_.heading_ = heading.spot;
        const float miss = miss_of_nearest(0.5F);
        if (!(miss < least)) continue;
        least = miss;
        best = {anchor.spot, heading.spot};
      }
    }
    std::tie(clips_.anchor_, clips_.heading_) = best;
  }

  const Examples& examples_;
  std::uint64_t seed_;
  Clips clips_;
  Spot hand_;
  Rows checks_;
};

Clips Clips::learn(const Examples& examples, const std::vector<Aim>& aims, std::uint64_t seed) {
  for (const Aim& aim : aims) {
    if (Clips clips = Finder(examples, aim.spot, seed).find(aim.anchored_miss); !clips.empty()) return clips;
  }
  return {};
}

void Clips::index(const std::function<bool(std::uint32_t)>& wanted) {
  neighbours_ = {metric_, points_.matrix(),
                 [&](std::uint32_t row) { return ahead_[row] > 0 && (!wanted || wanted(row)); }};
}

bool Clips::steers(const Actuator& actuator) const {
  const auto holds = [&](std::uint32_t value) { return value - actuator.offset < actuator.size; };
  return holds(aim_.x) || holds(aim_.y);
}

std::optional<Vec> Clips::follow(ValueView situation, ValueView features, float steps,
                                 const std::vector<bool>* hidden, Cursor& cursor) const {
  const auto shown = [&](std::uint32_t row) { return hidden == nullptr || !(*hidden)[row]; };
  const auto row = [&] { return cursor.moment + static_cast<std::uint32_t>(cursor.steps); };
  cursor.steps += steps;
  if (cursor.moment >= ahead_.size() || !(cursor.steps < static_cast<float>(ahead_[cursor.moment])) ||
      !shown(row()) ||
      distance(metric_.project(features), points_[row()]) > cursor.distance + close_situation) {
    const Neighbours::Found found = neighbours_.near(features);
    std::size_t at = 0;
    while (at < found.count && !shown(found.points[at])) ++at;
    cursor = at < found.count ? Cursor{found.points[at], 0, found.distances[at]} : Cursor{};
    if (at == found.count) return std::nullopt;
  }
  const Vec place = place_of({offsets_[row()][0], offsets_[row()][1]}, situation);
  return std::isfinite(place.x + place.y) ? std::optional(place) : std::nullopt;
}

bool Clips::sound(const Perception& perception) const {
  const std::size_t examples = moments();
  if (empty()) return ahead_.empty() && points_.rows() == 0;
  for (std::size_t row = 0; row < ahead_.size(); ++row) {
    if (row + ahead_[row] > examples) return false;
  }
  const Schema& schema = perception.schema();
  return aim_.within(schema.action_size()) && anchor_.within(schema.fixed_size()) &&
         heading_.within(schema.fixed_size()) && metric_.sound(perception.size()) &&
         points_.rows() == examples && points_.columns() == Metric::dimensions &&
         offsets_.rows() == examples && offsets_.columns() == 2;
}

}  // namespace understudy::learner
