#include "learner/label/opening.hpp"

#include "learner/perceive/crowding.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t fewest_aims = 4;
constexpr std::size_t most_marks = 24;
constexpr std::size_t most_checked = 200;

/// Of all the ways that he could have taken, the share that must be less clear than those that he did: two
/// standard errors more than chance gives. Some wild shots among many must not hide the habit.
float least_preference(std::size_t aims) {
  return std::clamp(0.5F + 2 / std::sqrt(12 * static_cast<float>(aims)), 0.6F, 0.7F);
}

/// How often the way that he took was clearer than another.
struct Preference {
  float wins = 0;
  float contests = 0;

  void add(float taken, float other) {
    wins += taken > other ? 1 : taken == other ? 0.5F : 0;
    ++contests;
  }
  float share() const { return wins / contests; }
};

}  // namespace

[[gnu::cold]] Opening Opening::find(const Dataset& data, Frame frame, const Rows& members) {
  const Perception& perception = data.examples.perception();
  if (data.actuator.kind != Kind::point || !data.passing() || members.size() < fewest_aims ||
      frame.is_list(perception.schema()) || std::isnan(data.offsets[members[0]][0]))
    return {};
  Opening tried;
  tried.marks_ = Matrix(0, data.actuator.size);
  for (std::size_t at = 0; at < members.size(); at += stride_for(members.size(), most_marks))
    tried.marks_.append(data.offsets[members[at]]);

  Opening best;
  float greatest = 0;
  for (const std::uint32_t list : perception.spots().lists) {
    tried.list_ = list;
    const auto clearance_at = [&](std::size_t index, ValueView offset) {
      return tried.clearest(perception, data.actuator, frame, data.example(index).situation, offset)
          .traits[0];
    };
    Values offered;
    for (std::size_t index = 0; index < data.items.size();
         index += stride_for(data.items.size(), 2 * most_checked))
      offered.push_back(clearance_at(index, tried.marks_[offered.size() % tried.marks_.rows()]));
    Preference anywhere;
    Preference there;
    for (std::size_t at = 0; at < members.size(); at += stride_for(members.size(), most_checked)) {
      const float taken = clearance_at(members[at], data.offsets[members[at]]);
      for (const float other : offered) anywhere.add(taken, other);
      for (std::size_t mark = 0; mark < tried.marks_.rows(); ++mark)
        there.add(taken, clearance_at(members[at], tried.marks_[mark]));
    }
    // He may just have acted when one list happened to be away, but he aims past the list that he minds.
    const float both = anywhere.share() + there.share();
    if (anywhere.share() > least_preference(members.size()) && both > greatest)
      std::tie(best, greatest) = std::tuple(tried, both);
  }
  return best;
}

Opening::Aim Opening::clearest(const Perception& perception, const Actuator& actuator, Frame frame,
                               ValueView situation, ValueView offsets) const {
  const FrameTransform transform(perception.layout(), actuator, situation);
  const Vec origin = perception.spots().places[0].spot.in(situation);
  const Crowd crowd =
      Surroundings(perception.schema(), perception.second_axis(), situation).crowd(list_, origin);
  const auto mark = [&](std::size_t at) { return offsets.subspan(at * actuator.size, actuator.size); };
  bool placed = true;
  const auto place_of = [&](std::size_t at) {
    Place value{};
    placed = transform.to_value(frame, none, mark(at), value);
    return Vec{value[0], value[std::min(perception.second_axis(), actuator.size - 1)]};
  };
  Aim best{mark(0)};
  SeveralPlaces some;
  for (std::size_t first = 0, count = 0, total = offsets.size() / actuator.size; first < total;
       first += count) {
    count = some.fill(first, total, place_of);
    SeveralPlaces::Measures clearances;
    widely([&] { clearances = some.clearance(origin, crowd); });
    for (std::size_t at = 0; placed && at < count; ++at) {
      if (clearances[at] > best.traits[0])
        best = {mark(first + at), {clearances[at], (Vec{some.x[at], some.y[at]} - origin).length()}};
    }
  }
  return best;
}

bool Opening::sound(const Schema& schema, const Actuator& actuator) const {
  return empty() || (actuator.kind == Kind::point && marks_.columns() == actuator.size &&
                     list_ < schema.sensors().size() && place_field(schema.sensors()[list_]) != nullptr);
}

}  // namespace understudy::learner
