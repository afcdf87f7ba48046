#include "learner/policy.hpp"

#include <utility>

#include "learner/judge/checks.hpp"
#include "learner/policy_state.hpp"

namespace understudy {

using learner::Episodes;
using learner::Fit;

namespace {

constexpr std::size_t most_features = 20'000;
constexpr std::size_t most_categories = 1000;

Status check_limits(const learner::Features& layout) {
  if (layout.size() > most_features) {
    return Error{"the sensors make " + std::to_string(layout.size()) + " features, past the limit of " +
                     std::to_string(most_features) + "; describe the game in fewer numbers",
                 ErrorCode::limit};
  }
  for (const Actuator& actuator : layout.schema().actuators()) {
    if (actuator.categories.size() > most_categories) {
      return Error{"actuator '" + actuator.name + "' passes the limit of " + std::to_string(most_categories) +
                       " categories",
                   ErrorCode::limit};
    }
  }
  return {};
}

bool holds_anything(const learner::Edition& edition) {
  return edition.fit->sample_count > 0 || edition.fit->shipped || edition.tail.changes_anything();
}

}  // namespace

Result<std::shared_ptr<const Fit>> learner::fit_within_budget(const Schema& schema, Episodes episodes,
                                                              const LearnOptions& options,
                                                              const Effort& effort,
                                                              const std::shared_ptr<const Fit>& shipped,
                                                              const Fit::Course& course) {
  if (Status small = check_limits(Features(schema)); !small) return small.error();
  try {
    if (options.max_samples > 0 && count_samples(episodes) > options.max_samples) {
      episodes = pruned(schema, episodes, options, effort.threads);
    }
    Fit fit = Fit::learn(schema, std::move(episodes), options, effort.threads, effort.progress, course);
    if (shipped) fit.lay_over(shipped, options);
    return std::make_shared<const Fit>(std::move(fit));
  } catch (const std::exception& failure) {
    return Error{std::string("learning failed: ") + failure.what(), ErrorCode::system};
  }
}

std::shared_ptr<Policy::State> Policy::owner_of(std::shared_ptr<State> state) {
  State* const shared = state.get();
  return {shared, [owned = std::move(state)](State* last) mutable {
            last->job.cancel();
            const bool large = holds_anything(*last->editions.read());
            if (large) free_in_background(std::move(owned));
            owned.reset();
          }};
}

Policy::Policy(const Schema& schema, const LearnOptions& options, Labels labels)
    : state_(std::make_shared<State>()) {
  state_->schema = schema;
  state_->options = options;
  state_->labels = std::move(labels);
  state_->mirror = learner::mirror_for(schema, options);
  state_->editions.publish(std::make_shared<const Fit>(Fit::learn(schema, {}, options, 1, {})), {});
  state_ = owner_of(std::move(state_));
}

Result<Policy> Policy::learn(Recording recording, const LearnOptions& options, const Effort& effort) {
  return learn_from(nullptr, std::move(recording), options, effort);
}

Result<Policy> Policy::carried_on(Recording teaching, const Effort& effort) const {
  if (teaching.schema != schema())
    return Error{"the policy was learned with other sensors or actuators", ErrorCode::other_schema};
  return learn_from(&fit()->main(), std::move(teaching), options(), effort);
}

Result<Policy> Policy::learn_from(const Fit* start, Recording recording, const LearnOptions& options,
                                  const Effort& effort) {
  if (!(options.rollouts >= 0 && options.rollouts <= 100)) return Error{"rollouts must be from 0 to 100"};
  if (Status fits = recording.check(); !fits) return fits.error();
  Episodes episodes;
  for (Episode& episode : recording.episodes) {
    if (!episode.samples.empty()) episodes.push_back(std::make_shared<Episode>(std::move(episode)));
  }
  if (learner::sources_of(episodes, false).empty())
    return Error{
        "there is nothing to learn from: no sample has both a teacher's action and a weight above 0"};
  const auto policy_of = [&](std::shared_ptr<const Fit> fit) {
    Policy policy(recording.schema, options, recording.labels);
    policy.state_->editions.publish(std::move(fit), {});
    return policy;
  };
  Fit::Course course{start};
  if (effort.draft)
    course.draft = [&](const Fit& fit) { effort.draft(policy_of(std::make_shared<Fit>(fit))); };
  auto fit = learner::fit_within_budget(recording.schema, std::move(episodes), options, effort, {}, course);
  if (!fit) return fit.error();
  return policy_of(*fit);
}

Result<Policy> Policy::with_teaching(Recording teaching, const LearnOptions& options,
                                     const Effort& effort) const {
  const bool same_schema = teaching.schema == schema();
  if (is_shipped() && !same_schema) {
    return Error{
        "a shipped policy keeps its sensors and actuators; change the original's, and ship that again",
        ErrorCode::other_schema};
  }
  Result<Policy> other = teaching.sample_count() == 0 ? Policy(teaching.schema, options, teaching.labels)
                                                      : learn(std::move(teaching), options, effort);
  if (!other) return other;
  if (is_shipped()) other->start_from(fit()->shipped);
  if (same_schema) other->state_->tuning = tuning();
  other->succeeds(*this);
  return other;
}

void Policy::start_from(std::shared_ptr<const Fit> model) {
  const auto over = std::make_shared<Fit>(*fit());
  over->lay_over(std::move(model), options());
  state_->editions.publish(over, {});
}

bool Policy::is_shipped() const {
  return read().fit.shipped != nullptr;
}

Policy Policy::snapshot() const {
  const Reading now = read();
  const auto state = std::make_shared<State>(schema(), options(), labels(), tuning(), state_->mirror);
  state->editions.publish(now.edition->fit, now.tail);
  state->spells = state_->spells.load();
  Policy copy(owner_of(state));
  copy.succeeds(*this);
  return copy;
}

Result<Policy> Policy::calibrated(const Recording& shadowed) const {
  if (shadowed.schema != schema())
    return Error{"the policy was learned with other sensors or actuators", ErrorCode::other_schema};
  if (is_shipped()) return Error{"the policy was shipped; calibrate the original, and ship that again"};
  if (Status fits = shadowed.check(); !fits) return fits.error();
  Policy copy = snapshot();
  const Reading now = copy.read();
  const auto fit = std::make_shared<Fit>(now.fit);
  if (fit->sample_count == 0)
    return Error{"the policy has learned nothing yet; teach it before calibrating it"};
  if (!learner::calibrate(*fit, learner::shared(shadowed.episodes)))
    return Error{"no sample has the teacher's action in a situation like those that the policy was taught"};
  copy.state_->editions.publish(fit, now.tail);
  return copy;
}

Policy Policy::with_tuning(std::shared_ptr<const Tuning> tuning) const {
  Policy copy = snapshot();
  copy.state_->tuning = std::move(tuning);
  return copy;
}

const std::shared_ptr<const Tuning>& Policy::tuning() const {
  return state_->tuning;
}

const Schema& Policy::schema() const {
  return state_->schema;
}

const Labels& Policy::labels() const {
  return state_->labels;
}

const LearnOptions& Policy::options() const {
  return state_->options;
}

Status Policy::check(const Situation& situation) const {
  if (situation.schema() != schema())
    return Error{"the policy was learned with other sensors or actuators", ErrorCode::other_schema};
  return situation.check();
}

Status Policy::check_difficulty(float difficulty) {
  return std::abs(difficulty) <= 1 ? Status{} : Error{"a difficulty is from -1 to 1"};
}

Policy::Reading Policy::read() const {
  std::shared_ptr<const learner::Edition> edition = state_->editions.read();
  const learner::Edition& now = *edition;
  return {std::move(edition), *now.fit, now.tail};
}

std::shared_ptr<const Fit> Policy::fit() const {
  return read().edition->fit;
}

Recording Policy::teaching() const {
  const Refit now = begin_refit();
  Recording recording{schema(), labels(), {}};
  for (const auto& episode : now.tail_->teaching(*now.base_)) recording.episodes.push_back(*episode);
  return recording;
}

std::size_t Policy::sample_count() const {
  const Reading now = read();
  return now.tail.sample_count(now.fit);
}

double Policy::fitted_seconds() const {
  const Reading now = read();
  double seconds = 0;
  for (const auto& episode : now.fit.episodes)
    seconds += episode->samples.empty() ? 0 : episode->samples.back().time - episode->samples.front().time;
  return seconds;
}

std::optional<double> Policy::step_seconds() const {
  return read().fit.main().step_seconds;
}

std::size_t Policy::fresh_count() const {
  return read().tail.entries.size();
}

Result<Policy> pruned_to(const Policy& policy, std::size_t bytes, const Effort& effort) {
  constexpr double fewest_samples = 30;
  LearnOptions options = policy.options();
  auto size = static_cast<double>(policy.to_bytes().size());
  // The trees shrink more slowly than the samples, so it can take a few tries.
  for (auto samples = static_cast<double>(policy.sample_count());;) {
    const double share = static_cast<double>(bytes) / size;
    samples *= share < 1 ? 0.9 * share : share;
    if (samples < fewest_samples)
      return Error{"no useful policy fits in " + std::to_string(bytes) + " bytes; allow more"};
    options.max_samples = static_cast<std::uint64_t>(samples);
    Result<Policy> smaller = policy.with_teaching(policy.teaching(), options, effort);
    if (!smaller) return smaller;
    size = static_cast<double>(smaller->to_bytes().size());
    if (size <= static_cast<double>(bytes)) return smaller;
  }
}

}  // namespace understudy
