// A policy file is two blocks: the teaching, whose layout is kept for good, and the fit, which may change
// between versions because it can always be learned again from the first. A shipped model cannot be, so it is
// part of the first.
#include <algorithm>

#include "core/archive.hpp"
#include "core/file.hpp"
#include "learner/policy_state.hpp"
#include "learner/succession.hpp"
#include "learner/tuning/tuning.hpp"

namespace understudy {
namespace {

constexpr std::uint32_t policy_version = 7;
constexpr std::uint32_t first_with_tuning = 2;
constexpr std::uint32_t first_with_model = 3;
constexpr std::uint32_t first_with_reflexes = 4;
constexpr std::uint32_t first_with_movement = 5;
constexpr std::uint32_t first_with_pickers = 6;
constexpr std::uint32_t first_with_paths = 7;
/// Raise this with any change to what a Fit stores or means. If that changes its `fields`, raise the policy's
/// version too, and go on reading the models that were shipped.
constexpr std::uint32_t fit_version = 9;
/// Stands where the fit is left out.
constexpr std::uint32_t no_fit = 0;

void write_episodes(Writer& writer, const learner::Episodes& episodes) {
  writer(static_cast<std::uint32_t>(episodes.size()));
  for (const auto& episode : episodes) writer(*episode);
}

/// A fit's model, which ends with its movement if the schema can have one, its pickers, and then its paths.
void model_in(auto& io, const learner::Fit& fit, const Schema& schema,
              std::uint32_t version = policy_version) {
  auto& model = const_cast<learner::Fit&>(fit);
  io(model);
  if (schema.mover() != nullptr) io(model.movement);
  if (version < first_with_pickers) return;
  for (learner::Skill& skill : model.skills) {
    for (learner::Skill::Choice& choice : skill.choices) io(choice.picker);
  }
  if (version < first_with_paths) return;
  for (learner::Skill& skill : model.skills) {
    for (learner::Skill::Choice& choice : skill.choices) io(choice.frame.velocity);
    io(skill.steadying.frame.velocity);
  }
}

std::size_t hash_of_file(std::string_view bytes) {
  return std::hash<std::string_view>{}(bytes);
}

}  // namespace

std::string Policy::to_bytes() const {
  const Refit now = begin_refit();
  const learner::Fit& fit = *now.base_;
  const learner::Tail& tail = *now.tail_;
  // Earlier versions can read a policy that needs nothing later.
  const bool reflexes = tuning() && tuning()->reflexes;
  const std::uint32_t version = fit.shipped                   ? first_with_paths
                                : schema().mover() != nullptr ? first_with_movement
                                : reflexes                    ? first_with_reflexes
                                                              : first_with_tuning;
  const learner::Episodes fitted = tail.forgetting ? tail.teaching(fit)
                                   : tail.store    ? tail.store->episodes()
                                                   : fit.episodes;
  const learner::Episodes fresh = tail.forgetting ? learner::Episodes{} : tail.added_to({});
  std::string bytes = Writer::file(policy_magic, [&](Writer& io) {
    io.block([&] {
      io(version, options(), schema(), labels());
      write_episodes(io, fitted);
      write_episodes(io, fresh);
      io(tuning() != nullptr);
      if (tuning()) io(*tuning());
      if (version >= first_with_reflexes) io(fit.shipped != nullptr);
      if (fit.shipped) model_in(io, *fit.shipped, schema());
      if (version >= first_with_movement) io(options().rollouts);
      if (version >= first_with_pickers) io(reflexes);
    });
    io.block([&] {
      // The fit still bears the trace of what was forgotten, so it is learned again on loading.
      if (tail.forgetting) return io(no_fit);
      io(fit_version);
      model_in(io, fit, schema());
      provenance(io, const_cast<learner::Fit&>(fit));
      if (tail.store) write_episodes(io, fit.episodes);
    });
  });
  const std::size_t hash = hash_of_file(bytes);
  const std::scoped_lock lock(state_->writing);
  if (std::ranges::count(state_->lineage.files, hash) == 0) state_->lineage.files.push_back(hash);
  return bytes;
}

Result<Policy> Policy::from_bytes(std::string_view bytes) {
  if (!bytes.starts_with(policy_magic)) {
    return Error{std::string(bytes.empty() ? "it is empty" : "it is not a policy") +
                     "; make one with 'understudy learn'",
                 ErrorCode::damaged};
  }
  const std::size_t hash = hash_of_file(bytes);
  bytes.remove_prefix(policy_magic.size());
  const Error damaged{"the policy is cut short or damaged; restore it, or learn it again from its recordings",
                      ErrorCode::damaged};
  const auto teaching_block = take_block(bytes);
  const auto fit_block = take_block(bytes);
  Reader teaching(teaching_block.value_or(""));
  std::uint32_t version = 0;
  teaching(version);
  if (version > policy_version)
    return Error{"the policy comes from a newer Understudy; upgrade to read it", ErrorCode::too_new};

  LearnOptions options;
  Recording fitted;
  std::vector<Episode> fresh;
  std::optional<Tuning> tuning;
  teaching(options, fitted, fresh);
  if (version >= first_with_tuning) teaching(tuning);
  bool has_model = version >= first_with_model;
  if (version >= first_with_reflexes) teaching(has_model);
  const auto model = has_model ? std::make_shared<learner::Fit>() : nullptr;
  if (model) model_in(teaching, *model, fitted.schema, version);
  if (version >= first_with_movement) teaching(options.rollouts);
  bool reflexes = version >= first_with_reflexes;
  if (version >= first_with_pickers) teaching(reflexes);
  if (tuning) tuning->reflexes = reflexes;
  if (!teaching.finished() || !fit_block || !bytes.empty() || !fitted.check() ||
      !(options.rollouts >= 0 && options.rollouts <= 100) || (model && !model->restore(fitted.schema)))
    return damaged;
  learner::Episodes episodes = learner::shared(std::move(fitted.episodes));

  Policy policy(fitted.schema, options, fitted.labels);
  policy.state_->lineage.files = {hash};
  if (tuning && !tuning->sound(policy.fit()->layout())) return damaged;
  if (tuning) policy.state_->tuning = std::make_shared<const Tuning>(*std::move(tuning));
  if (model) policy.start_from(model);
  Reader stored(*fit_block);
  stored(version);
  if (version == fit_version) {
    learner::Fit fit;
    model_in(stored, fit, fitted.schema);
    provenance(stored, fit);
    learner::Tail tail;
    if (!stored.finished()) {  // The fit is followed by the part of the teaching that it learned from.
      stored(fitted.episodes);
      if (!fitted.check()) return damaged;
      tail.store = std::make_shared<learner::SampleStore>(episodes);
      episodes = learner::shared(std::move(fitted.episodes));
    }
    if (!stored.finished() || !fit.restore(fitted.schema, std::move(episodes), options)) return damaged;
    if (model) fit.lay_over(model, options);
    policy.state_->editions.publish(std::make_shared<const learner::Fit>(std::move(fit)), std::move(tail));
  } else {
    Refit refit = policy.begin_refit();
    if (const Status learned = refit.compute(std::move(episodes), {}); !learned) return learned.error();
    policy.adopt(refit);
  }

  for (Episode& episode : fresh) {
    std::vector<Sample> samples = std::exchange(episode.samples, {});
    const auto spell = std::make_shared<learner::Spell>(learner::Spell{std::move(episode)});
    for (Sample& sample : samples) {
      if (!policy.teach(spell, std::move(sample))) return damaged;
    }
  }
  return policy;
}

Result<Policy> Policy::shipped(Labels labels, const Effort& effort) const {
  if (blank()) return Error{"the policy has learned nothing yet; teach it before shipping it"};
  if (is_shipped() && sample_count() > 0)
    return Error{
        "the policy was taught further after it was shipped; teach the original, and ship that again"};
  Policy whole = snapshot();
  if (const Status fitted = whole.refit(effort); !fitted) return fitted.error();
  // Going through its bytes leaves behind all that a file would not hold.
  Writer writer;
  model_in(writer, whole.fit()->main(), schema());
  const auto model = std::make_shared<learner::Fit>();
  Reader reader(writer.bytes);
  model_in(reader, *model, schema());
  if (!model->restore(schema()))
    return Error{"the policy's model is unsound; learn it again", ErrorCode::damaged};

  LearnOptions uncapped = options();
  uncapped.max_samples = 0;
  Policy bare(schema(), uncapped, std::move(labels));
  bare.start_from(model);
  if (tuning())
    bare.state_->tuning =
        std::make_shared<const Tuning>(Tuning{tuning()->parts, tuning()->marks, tuning()->reflexes});
  return bare;
}

Status Policy::save(const std::filesystem::path& path, Force force, const Reread& reread) const {
  std::unique_lock lock(state_->writing);
  const State::Lineage lineage = state_->lineage;
  lock.unlock();
  const auto loss = [&](const std::filesystem::path& old) {
    const Result<std::string> bytes = read_file(old);
    const bool own = bytes && std::ranges::count(lineage.files, hash_of_file(*bytes)) > 0;
    return own ? "" : learner::lost_by_replacing(old, *this, lineage.sources, reread);
  };
  Status saved = save_file(path, to_bytes(), {policy_magic, loss}, force);
  if (saved) learner::note_sources(path, lineage.sources);
  return saved;
}

void Policy::comes_from(std::vector<std::filesystem::path> sources) {
  const std::scoped_lock lock(state_->writing);
  state_->lineage.sources = std::move(sources);
}

void Policy::succeeds(const Policy& earlier) {
  std::unique_lock reading(earlier.state_->writing);
  State::Lineage lineage = earlier.state_->lineage;
  reading.unlock();
  // Those files may hold the only copy of the tuning.
  if (earlier.tuning() && !tuning()) lineage.files.clear();
  const std::scoped_lock lock(state_->writing);
  state_->lineage = std::move(lineage);
}

Result<Policy> Policy::load(const std::filesystem::path& path) {
  // The start is enough to refuse a large file of another kind.
  Result<std::string> bytes = read_file(path, policy_magic.size());
  if (bytes && *bytes == policy_magic) bytes = read_file(path);
  if (!bytes) return bytes.error();
  Result<Policy> policy = from_bytes(*bytes);
  if (!policy) return policy.error().at(path.string());
  policy->comes_from(learner::sources_noted_on(path));
  return policy;
}

}  // namespace understudy
