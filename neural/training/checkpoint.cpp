#include "neural/training/checkpoint.hpp"

#include "core/archive.hpp"
#include "core/file.hpp"

namespace understudy::neural {
namespace {

constexpr std::string_view magic = "UNDERTUN";
constexpr std::uint32_t format_version = 1;
constexpr std::size_t size_limit = std::size_t{1} << 30;

}  // namespace

void Checkpoint::resume(const std::filesystem::path& file) {
  std::error_code unreadable;
  if (file.empty() || !std::filesystem::exists(file, unreadable)) return;
  const Result<std::string> bytes = read_file(file, size_limit);
  if (!bytes) throw Refusal(bytes.error().message);
  const auto refuse = [&](const std::string& cause) { throw Refusal(file.string() + ": " + cause); };
  if (!bytes->starts_with(magic)) refuse("it is not a checkpoint of tuning; move it, or choose another name");

  std::string_view rest = std::string_view(*bytes).substr(magic.size());
  Reader reader(take_block(rest).value_or(""));
  std::uint32_t version = 0;
  Checkpoint stored;
  reader(version);
  if (version > format_version) refuse("the checkpoint comes from a newer Understudy; upgrade to resume it");
  reader(stored);
  if (reader.finished() && stored.run != run) {
    refuse(
        "the checkpoint is of a run with another policy, goals, opponents or seed; give those again to "
        "resume "
        "it, or delete it to start afresh");
  }
  const auto fits = [](const TrainState& read, const TrainState& own) {
    return sound_like(read.network, own.network);
  };
  if (!reader.finished() || !std::ranges::equal(stored.actors, actors, fits) || !fits(stored.critic, critic))
    refuse("the checkpoint is cut short or damaged; delete it to start afresh");
  *this = std::move(stored);
}

void Checkpoint::save(const std::filesystem::path& file) const {
  if (file.empty()) return;
  if (const Status saved = replace_file(file, block_after(magic, format_version, *this)); !saved)
    throw Refusal(saved.error().message);
}

bool sound_like(const Network& network, const Network& model) {
  return network.sound(model.centres.size(), model.output_biases.size() / model.outputs_a_slot(),
                       model.trait_scales.size(), model.spreads.size());
}

}  // namespace understudy::neural
