#include "learner/judge/coverage.hpp"

#include "learner/portable.hpp"

namespace understudy::learner {

float Coverage::familiarity_at(float excess) {
  return portable::exp2(-excess);
}

float Coverage::Patch::gap(ValueView situation) const {
  const float across = x.place_of(situation);
  const float up = y.place_of(situation);
  const auto within = [](float place, const Axis& axis) {
    return place >= 0 && place < static_cast<float>(axis.cells);
  };
  if (within(across, x) && within(up, y))
    return gaps[static_cast<std::uint32_t>(up) * x.cells + static_cast<std::uint32_t>(across)];
  if (std::isnan(across) || std::isnan(up)) return 0;
  const auto beyond = [](float place, const Axis& axis) {
    return std::max({0.0F, -place, place - static_cast<float>(axis.cells)});
  };
  return static_cast<float>(gaps[y.cell_at(up) * x.cells + x.cell_at(across)]) +
         (beyond(up, y) + beyond(across, x));
}

bool Coverage::Presence::usual(const Schema& schema, ValueView situation) const {
  const Sensor& own = schema.sensors()[sensor];
  const float first = situation[own.offset];
  if (own.kind == Kind::entities ? first == 0 : std::isnan(first)) return !always;
  for (std::size_t field = 0; field < kinds.size(); ++field) {
    if (kinds[field].empty()) continue;
    const EntityRows rows = schema.rows(own, situation);
    for (std::size_t entity = 0; entity < rows.size(); ++entity) {
      const float kind = rows[entity][own.fields[field].offset];
      if (!std::isnan(kind) && kinds[field][static_cast<std::size_t>(kind)] == 0) return false;
    }
  }
  return true;
}

[[gnu::cold]] Coverage::Usual Coverage::Usual::of(const Patch& patch) {
  Usual widest{patch.x.value};
  if (patch.y.cells > 1 || patch.ground) return widest;
  for (std::size_t first = 0, cell = 0; cell < patch.gaps.size(); ++cell) {
    if (patch.excess(patch.gaps[cell]) > 0) first = cell + 1;
    const auto value_at = [&](float place) { return patch.x.lowest + place * patch.x.cell_size; };
    const auto start = static_cast<float>(first);
    const auto end = static_cast<float>(cell + 1);
    const Usual run{patch.x.value, value_at(start), value_at(end - 0.5F)};
    // Rounding may have taken an end out of its cell.
    if (first <= cell && patch.x.place_of(run.lowest) >= start && patch.x.place_of(run.highest) < end &&
        !(run.highest - run.lowest < widest.highest - widest.lowest))
      widest = run;
  }
  return widest;
}

[[gnu::flatten]] Coverage::Verdict Coverage::judge(const Schema& schema, ValueView situation) const {
  for (const Presence& presence : presences_) {
    if (!presence.usual(schema, situation)) return {familiarity_at(unseen), presence.sensor};
  }
  float worst = 0;
  std::uint32_t strangest = 0;
  const Patch* patch = patches_.data();
  for (const auto [value, lowest, highest] : usual_) {
    if (!(situation[value] >= lowest && situation[value] <= highest)) {
      const float excess = patch->excess(patch->gap(situation));
      if (excess > worst) std::tie(worst, strangest) = std::tie(excess, patch->sensor);
    }
    ++patch;
  }
  return {worst > 0 ? familiarity_at(worst) : 1, strangest};
}

[[gnu::cold]] bool Coverage::restore(const Schema& schema) {
  usual_.resize(patches_.size());
  std::ranges::transform(patches_, usual_.begin(), Usual::of);
  const auto sound_presence = [&](const Presence& presence) {
    return presence.sensor < schema.sensors().size() &&
           std::ranges::equal(
               presence.kinds, schema.sensors()[presence.sensor].fields,
               [](const auto& kinds, const Sensor& field) {
                 return kinds.size() == field.categories.size();
               });
  };
  return std::ranges::all_of(presences_, sound_presence) &&
         std::ranges::all_of(patches_, [&](const Patch& patch) {
           return patch.sensor < schema.sensors().size() &&
                  std::max(patch.x.value, patch.y.value) < schema.fixed_size() && !patch.gaps.empty() &&
                  patch.gaps.size() == std::size_t{patch.x.cells} * patch.y.cells;
         });
}

}  // namespace understudy::learner
