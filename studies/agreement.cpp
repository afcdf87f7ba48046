#include "studies/agreement.hpp"

#include <chrono>

#include "common/refusal.hpp"
#include "learner/label/dataset.hpp"

namespace understudy {

void Agreement::add(double claimed, bool did_agree) {
  const double outcome = did_agree ? 1 : 0;
  agreed.add(outcome);
  quality.add(claimed);
  brier.add((claimed - outcome) * (claimed - outcome));
  Bin& bin = bins.at(std::min<std::size_t>(9, static_cast<std::size_t>(claimed * 10)));
  bin.quality.add(claimed);
  bin.agreed.add(outcome);
}

double Agreement::calibration_error() const {
  double gaps = 0;
  for (const Bin& bin : bins) gaps += std::abs(bin.quality.sum - bin.agreed.sum);
  return gaps / std::max(agreed.count, 1.0);
}

Agreement& Agreement::operator+=(const Agreement& more) {
  for (const auto part : {&Agreement::agreed, &Agreement::on_changes, &Agreement::error, &Agreement::quality,
                          &Agreement::brier, &Agreement::seconds})
    this->*part += more.*part;
  for (std::size_t at = 0; at < bins.size(); ++at) {
    bins[at].quality += more.bins[at].quality;
    bins[at].agreed += more.bins[at].agreed;
  }
  return *this;
}

Values tolerances_for(const Recording& taught) {
  const learner::Perception perception(taught.schema);
  const learner::Episodes episodes = learner::shared(taught.episodes);
  const learner::Examples examples(perception, episodes, {});
  Values tolerances;
  for (const Actuator& actuator : taught.schema.actuators())
    tolerances.push_back(actuator.tolerance > 0 ? actuator.tolerance
                                                : label(examples, actuator, {}, false).tolerance);
  return tolerances;
}

bool same_within(const Schema& schema, ValueView tolerances, ValueView a, ValueView b) {
  return std::ranges::equal(schema.actuators(), tolerances, [&](const Actuator& actuator, float tolerance) {
    return learner::agree(actuator.in(a), actuator.in(b), tolerance);
  });
}

Agreement agreement_with(const Episode& episode, Driver& driver, ValueView tolerances, std::uint64_t seed) {
  const std::vector<Actuator>& actuators = driver.schema().actuators();
  const auto same = [&](ValueView a, ValueView b) { return same_within(driver.schema(), tolerances, a, b); };
  Agreement sums;
  Situation situation(driver.schema());
  driver.reset(seed);
  const Sample* before = nullptr;
  for (const Sample& sample : episode.samples) {
    situation.assign(sample.situation);
    const auto began = std::chrono::steady_clock::now();
    const Decision& decision = driver.decide(situation);
    sums.seconds.add(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    must(decision.status);
    const bool changed = before != nullptr && !same(before->action, sample.action);
    before = &sample;
    if (sample.driver != DrivenBy::teacher) continue;

    const bool agreed = same(decision.action.values(), sample.action);
    sums.add(decision.quality, agreed);
    if (changed) sums.on_changes.add(agreed ? 1 : 0);
    for (const Actuator& actuator : actuators) {
      const float miss = learner::distance(actuator.in(decision.action.values()), actuator.in(sample.action));
      if (!actuator.discrete() && !std::isnan(miss)) sums.error.add(miss);
    }
  }
  return sums;
}

}  // namespace understudy
