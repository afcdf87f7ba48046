// Live teaching, refitting and forgetting.

#include <algorithm>
#include <charconv>
#include <mutex>
#include <utility>

#include "core/naming.hpp"
#include "learner/policy_state.hpp"

namespace understudy {
namespace {

using learner::Episodes;
using learner::Tail;

/// With its recording's whole name, where it gives only the end of one, or its file's.
Result<Selection> spelled_out(Selection selection, const Episodes& episodes) {
  if (selection.recording.empty()) return selection;
  std::vector<std::string> meant;
  for (const auto& episode : episodes) {
    const std::string& name = episode->recording;
    if (name == selection.recording) return selection;
    if ((could_name(selection.recording, name) ||
         could_name(without_data_extension(selection.recording), name)) &&
        std::ranges::count(meant, name) == 0)
      meant.push_back(name);
  }
  if (meant.size() > 1) {
    std::string message = "several recordings are called '" + selection.recording + "'; choose from ";
    for (const std::string& name : meant) message += (&name == meant.data() ? "" : ", ") + name;
    return Error{message};
  }
  if (!meant.empty()) selection.recording = meant[0];
  return selection;
}

/// Makes sure that no new spell gets this episode's number.
void count_past(const Episode& episode, std::atomic<std::uint64_t>& spells) {
  const std::string& id = episode.id;
  std::uint32_t number = 0;
  if (episode.recording == "live" &&
      std::from_chars(id.data(), id.data() + id.size(), number).ec == std::errc{})
    spells = std::max(spells.load(), std::uint64_t{number} + 1);
}

}  // namespace

Policy::Spell Policy::begin_spell(Labels labels) {
  const std::scoped_lock lock(state_->writing);
  // A policy that was loaded, or learned from another's teaching, has spells that it did not count.
  if (!std::exchange(state_->spells_counted, true)) {
    const learner::Edition& now = state_->editions.latest();
    for (const auto& episode : now.fit->episodes) count_past(*episode, state_->spells);
    if (now.tail.store) {
      for (const auto& piece : now.tail.store->pieces()) count_past(piece->heading, state_->spells);
    }
  }
  return std::make_shared<learner::Spell>(
      learner::Spell{{std::to_string(state_->spells++), "live", std::move(labels)}});
}

Status Policy::teach(const Spell& spell, Sample sample) {
  if (!spell) return Error{"the spell was never begun"};
  if (sample.driver != DrivenBy::teacher) return Error{"a policy's own actions are not demonstrations"};
  if (Status fits = check_sample(schema(), sample); !fits) return fits;
  auto entry = std::make_shared<Tail::Entry>(Tail::entry_for(spell, std::move(sample), state_->mirror));
  const std::scoped_lock lock(state_->writing);
  if (entry->sample.time <
      std::exchange(spell->latest_time, std::max(spell->latest_time, entry->sample.time))) {
    return Error{"time went backwards within a spell"};
  }
  const learner::Edition& now = state_->editions.latest();
  Tail tail = now.tail;
  tail.add(std::move(entry), *now.fit);
  count_past(spell->heading, state_->spells);
  state_->editions.publish(now.fit, std::move(tail));
  for (int freed = 0; freed < 2 && !state_->spent.empty(); ++freed) {
    auto& batch = state_->spent.front();
    batch.empty() ? state_->spent.pop_front() : batch.pop_back();
  }
  return {};
}

bool Policy::claim_refit() {
  return !state_->refit_claimed.exchange(true);
}

void Policy::release_refit() {
  state_->refit_claimed = false;
}

Policy::Refit Policy::begin_refit(std::uint64_t most_samples) const {
  const Reading now = read();
  Refit refit;
  refit.schema_ = schema();
  refit.options_ = options();
  refit.base_ = now.edition->fit;
  refit.tail_ = std::make_shared<Tail>(now.tail);
  if (most_samples > 0 && options().max_samples == 0)
    refit.most_samples_ = std::max<std::uint64_t>(most_samples, now.fit.sample_count);
  return refit;
}

Status Policy::Refit::compute(const Effort& effort) {
  if (most_samples_ == 0 || tail_->sample_count(*base_) <= most_samples_)
    return compute(tail_->teaching(*base_), effort);
  // The new samples compete with those that the last fit chose, so the cost does not grow with the store.
  const bool goes_on = tail_->store && !tail_->forgetting;
  Episodes candidates = goes_on ? tail_->added_to(base_->episodes) : tail_->teaching(*base_);
  const auto store = goes_on ? std::make_shared<learner::SampleStore>(*tail_->store)
                             : std::make_shared<learner::SampleStore>(candidates);
  if (goes_on) store->add(tail_->added_to({}));
  options_.max_samples = most_samples_;
  Status computed = compute(std::move(candidates), effort);
  if (computed) next_tail_->store = store;
  return computed;
}

Status Policy::Refit::compute(std::vector<std::shared_ptr<const Episode>> episodes, const Effort& effort) {
  auto fit = learner::fit_within_budget(schema_, std::move(episodes), options_, effort, base_->shipped);
  if (!fit) return fit.error();
  next_tail_ = std::make_shared<Tail>();
  fit_ = *fit;
  return {};
}

void Policy::Refit::take(const Policy& refitted) {
  const Reading copy = refitted.read();
  fit_ = copy.edition->fit;
  next_tail_ = std::make_shared<Tail>();
  next_tail_->store = copy.tail.store;
}

bool Policy::Refit::follow(const learner::Edition& now) {
  if (!fit_ || now.fit != base_ || now.tail.forgetting != tail_->forgetting) return false;
  for (std::size_t at = tail_->entries.size() + next_tail_->entries.size(); at < now.tail.entries.size();
       ++at)
    next_tail_->add(now.tail.entries[at], *fit_);
  return true;
}

void Policy::catch_up(Refit& refit) const {
  refit.follow(*read().edition);
}

bool Policy::adopt(Refit& refit) {
  if (!refit.fit_) return false;
  decltype(state_->spent) spent(1);
  for (const auto& entry : refit.tail_->entries) spent.front().push_back(entry);
  // Teaching waits for the lock, so little is left to do under it. The second round takes in what came
  // during the first.
  for (int round = 0; round < 2; ++round) catch_up(refit);
  const std::scoped_lock lock(state_->writing);
  if (!refit.follow(state_->editions.latest())) return false;
  state_->editions.publish(refit.fit_, *refit.next_tail_);
  refit.replaced_ = state_->editions.take_earlier();
  state_->spent.splice(state_->spent.end(), spent);
  return true;
}

Status Policy::refit(const Effort& effort) {
  struct Caller {
    std::atomic<unsigned>& count;
    ~Caller() { --count; }
  };
  ++state_->refit_callers;
  const Caller caller{state_->refit_callers};
  const std::uint64_t begun_before = state_->refits_begun;
  state_->job.cancel();
  const std::scoped_lock lock(state_->refitting);
  // One that began after this call has learned all that it would.
  while (state_->last_refit_adopted <= begun_before) {
    const std::uint64_t number = ++state_->refits_begun;
    Refit refit = begin_refit();
    if (!refit.tail_->changes_anything() && !refit.tail_->store) break;
    if (Status computed = refit.compute(effort); !computed) return computed;
    if (adopt(refit)) state_->last_refit_adopted = number;
  }
  // No more teaching may come to free them.
  decltype(state_->spent) spent;
  const std::scoped_lock writing(state_->writing);
  spent.swap(state_->spent);
  return {};
}

BackgroundJob& Policy::background_refit() {
  return state_->job;
}

void Policy::refit_in_background() {
  if (state_->refit_callers > 0) return;
  Status done;
  try {
    Refit refit = begin_refit(background_options().max_samples);
    if (!refit.tail_->changes_anything()) return;
    done = refit.compute({.threads = 1});
    cancellation_point();
    adopt(refit);
  } catch (const std::bad_alloc&) {
    done = Error{"out of memory", ErrorCode::system};
  }
  if (done) return;
  const std::scoped_lock lock(state_->writing);
  state_->failure = std::move(done);
  state_->failed = true;
}

Status Policy::background_failure() {
  if (!state_->failed) return {};
  const std::scoped_lock lock(state_->writing);
  state_->failed = false;
  return std::exchange(state_->failure, {});
}

Result<std::size_t> Policy::hide(const Selection& selection) {
  if (!(selection.from <= selection.to)) return Error{"a span to forget must start before it ends"};
  const std::scoped_lock lock(state_->writing);
  const learner::Edition& now = state_->editions.latest();
  const Result<Selection> exact = spelled_out(selection, now.tail.teaching(*now.fit));
  if (!exact) return exact.error();
  Tail tail = now.tail;
  const std::size_t gone = tail.forget(*now.fit, *exact);
  state_->editions.publish(now.fit, std::move(tail));
  return gone;
}

Result<std::size_t> Policy::forget(const Selection& selection, const Effort& effort) {
  Result<std::size_t> gone = hide(selection);
  if (!gone || !read().tail.forgetting) return gone;
  if (const Status fitted = refit(effort); !fitted) return fitted.error();
  return gone;
}

}  // namespace understudy
