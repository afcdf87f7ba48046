// A shipped model has no samples to learn from again, so what a player teaches it becomes a fit of its own,
// which lies over the model. This says where that fit decides.
#include "learner/fit.hpp"

namespace understudy::learner {
namespace {

/// Calls `visit(actuator, evidence)` for each actuator that is available. `evidence` is null unless the fit
/// knows the situation.
void each_evidence(const Fit& fit, ValueView situation, Percept& percept, const auto& visit) {
  const Schema& schema = fit.schema();
  const bool familiar = fit.coverage.judge(schema, situation).familiarity > 0.5F;
  fit.perception.perceive(situation, percept);
  for (std::size_t index = 0; index < fit.skills.size(); ++index) {
    if (!schema.available(schema.actuators()[index], situation)) continue;
    GeneralizationTree::Evidence evidence;
    if (familiar && !fit.skills[index].empty()) evidence = fit.skills[index].tree.evidence(percept.row);
    visit(index, evidence.nearest() <= close_situation ? &evidence : nullptr);
  }
}

}  // namespace

void Fit::lay_over(std::shared_ptr<const Fit> model, const LearnOptions& options) {
  shipped = std::move(model);
  claims.assign(skills.size(), {});
  for (std::size_t index = 0; index < skills.size(); ++index) {
    for (const GeneralizationTree::Cell& cell : shipped->skills[index].tree.cells())
      claims[index].emplace_back(cell.exemplars.size());
  }
  const std::optional<Mirror> mirror = mirror_for(perception.schema(), options);
  Values reflected;
  Percept percept;
  for (const Source& source : sources) {
    const Sample& taught = sample(source);
    if (source.mirrored) mirror->reflect_situation(taught.situation, reflected);
    const auto claim = [&](std::size_t index, const GeneralizationTree::Evidence* evidence) {
      if (evidence == nullptr) return;
      Values& own = claims[index][evidence->cell - shipped->skills[index].tree.cells().data()];
      const Neighbours::Found& found = evidence->found;
      for (std::size_t at = 0; at < found.count; ++at) {
        const bool outranks = taught.correction && (at == 0 || found.distances[at] <= same_situation);
        own[found.points[at]] += outranks ? 1e9F : taught.weight / static_cast<float>(found.count);
      }
    };
    each_evidence(*shipped, source.mirrored ? reflected : taught.situation, percept, claim);
  }
}

float Fit::claim_on(ValueView situation, Percept& percept) const {
  if (sources.empty()) return 0;
  float claimed = 0;
  float unknown = 0;
  float count = 0;
  bool able = true;
  each_evidence(
      *shipped, situation, percept, [&](std::size_t index, const GeneralizationTree::Evidence* evidence) {
        ++count;
        able = able && (!skills[index].empty() || shipped->skills[index].empty());
        if (evidence == nullptr) return void(++unknown);
        const std::uint32_t nearest = evidence->found.points[0];
        const float own = claims[index][evidence->cell - shipped->skills[index].tree.cells().data()][nearest];
        claimed += own / (own + evidence->cell->exemplars.weight(nearest));
      });
  // What the model does not know is the player's, if he has taught it.
  float known = 0;
  if (unknown > 0)
    each_evidence(*this, situation, percept,
                  [&](std::size_t, const auto* evidence) { known += evidence != nullptr ? 1 : 0; });
  return able && count > 0 ? (claimed + unknown * known / count) / count : 0;
}

}  // namespace understudy::learner
