#include "playbook/teaching/notebook.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "common/refusal.hpp"
#include "sdk/refitter.hpp"

namespace understudy {
namespace {

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H.%M.%S", localtime_r(&now, &local));
  return text.data();
}

double seconds_from(const Episode& episode, std::size_t first) {
  return first < episode.samples.size() ? episode.samples.back().time - episode.samples[first].time : 0;
}

}  // namespace

Notebook::Notebook(const Policy& base, std::filesystem::path backup_home, std::string title)
    : base_(base.snapshot()),
      fitted_(base_),
      policy_(base.snapshot()),
      recording_("taught " + time_now()),
      fitted_seconds_(base.fitted_seconds()),
      backup_home_(std::move(backup_home)),
      title_(std::move(title)) {}

double Notebook::seconds() const {
  double seconds = fitted_seconds_;
  for (std::size_t at = std::max<std::size_t>(fitted_mark_.episodes, 1); at <= taught_.size(); ++at) {
    seconds +=
        seconds_from(*taught_[at - 1],
                     at == fitted_mark_.episodes ? std::max<std::size_t>(fitted_mark_.samples, 1) - 1 : 0);
  }
  return seconds;
}

Backup* Notebook::touch() {
  unsaved_ = true;
  if (backup_home_.empty()) return nullptr;
  if (!backup_) backup_.emplace(backup_home_, title_ + ", " + time_now(), base_, recording_);
  backup_->check();
  return &*backup_;
}

void Notebook::begin_episode(Labels labels) {
  end_episode(Ending::truncated);
  const std::string id = std::to_string(next_id_++);
  if (Backup* backup = touch()) handles_.push_back(backup->journal().begin(id, labels));
  taught_.push_back(std::make_shared<Episode>(Episode{id, recording_, std::move(labels)}));
  spell_ = policy_.begin_spell();
}

void Notebook::add(Sample sample) {
  must(policy_.teach(spell_, sample));
  taught_.back()->samples.push_back(sample);
  if (Backup* backup = touch()) must(backup->journal().add(handles_.back(), std::move(sample)));
}

void Notebook::end_episode(Ending ending) {
  if (!std::exchange(spell_, nullptr)) return;
  taught_.back()->ending = ending;
  // A failed disk is reported with the next sample.
  if (backup_) static_cast<void>(backup_->journal().end(handles_.back(), ending, {}));
}

Notebook::Mark Notebook::mark() const {
  return {taught_.size(), taught_.empty() ? 0 : taught_.back()->samples.size()};
}

void Notebook::rewind(Mark to) {
  end_episode(Ending::truncated);
  if (to >= mark()) return;
  Status journalled;
  for (; taught_.size() > to.episodes; taught_.pop_back()) {
    if (!backup_) continue;
    journalled = backup_->journal().remove(handles_.back());
    handles_.pop_back();
  }
  if (to < mark()) {
    if (backup_)
      journalled = backup_->journal().rewind(handles_.back(), taught_.back()->samples[to.samples].time);
    taught_.back() = std::make_shared<Episode>(*taught_.back());
    taught_.back()->samples.resize(to.samples);
    taught_.back()->ending = Ending::unfinished;
  }
  fitted_mark_ = std::min(fitted_mark_, to);
  ++edits_;
  teach_what_is_unfitted();
  must(journalled);
}

void Notebook::forget(Selection clip) {
  forgotten_.push_back(std::move(clip));
  note_edit();
}

void Notebook::undo_forget() {
  forgotten_.pop_back();
  note_edit();
}

void Notebook::note_edit() {
  ++edits_;
  teach_what_is_unfitted();
  if (const Backup* backup = touch()) backup->keep_forgotten(forgotten_);
}

bool Notebook::overdue() const {
  return fitted_edits_ != edits_ || worth_a_refit(policy_, true);
}

Notebook::Draft Notebook::draft() const {
  Draft draft{{base_, {taught_.begin(), taught_.end()}, forgotten_}, mark(), edits_};
  if (spell_) draft.teaching.taught.back() = std::make_shared<Episode>(*taught_.back());
  return draft;
}

void Notebook::adopt(const Draft& draft, const Policy& learned) {
  if (!stands(draft)) return;
  fitted_ = learned;
  fitted_mark_ = draft.mark;
  fitted_edits_ = edits_;
  fitted_seconds_ = learned.fitted_seconds();
  teach_what_is_unfitted();
}

void Notebook::teach_what_is_unfitted() {
  policy_ = fitted_.snapshot();
  ++revision_;
  for (std::size_t at = std::max<std::size_t>(fitted_mark_.episodes, 1); at <= taught_.size(); ++at) {
    const Episode& episode = *taught_[at - 1];
    const Policy::Spell spell = policy_.begin_spell();
    for (const Sample& sample :
         std::span(episode.samples).subspan(at == fitted_mark_.episodes ? fitted_mark_.samples : 0)) {
      const auto strikes = [&](const Selection& clip) {
        return covers(clip, episode) && sample.time >= clip.from && sample.time <= clip.to;
      };
      if (std::ranges::none_of(forgotten_, strikes)) must(policy_.teach(spell, sample));
    }
    if (spell_) spell_ = spell;
  }
}

void Notebook::mark_unsaved() {
  if (Backup* backup = touch()) backup->check(true);
}

void Notebook::mark_saved(std::string title) {
  end_episode(Ending::truncated);
  title_ = std::move(title);
  base_ = fitted_;
  taught_.clear();
  forgotten_.clear();
  fitted_mark_ = {};
  fitted_edits_ = ++edits_;
  unsaved_ = false;
  remove_backup();
}

void Notebook::remove_backup() {
  if (backup_) backup_->remove();
  backup_.reset();
  handles_.clear();
}

}  // namespace understudy
