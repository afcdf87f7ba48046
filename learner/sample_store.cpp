#include "learner/sample_store.hpp"

#include <span>

#include "core/archive.hpp"

namespace understudy::learner {
namespace {

std::string key_of(const Episode& episode, std::size_t id_length = std::string::npos) {
  return episode.recording + '\0' + episode.id.substr(0, id_length);
}

// A sample is much like the one before it. So it is packed as its size, and then for each eight bytes, a mask
// of those that changed followed by those.
std::string packed(const std::vector<Sample>& samples) {
  Writer out;
  Writer now;
  std::string before;
  for (const Sample& sample : samples) {
    now.bytes.clear();
    now(sample);
    out(static_cast<std::uint32_t>(now.bytes.size()));
    before.resize(now.bytes.size());
    for (std::size_t at = 0, mask = 0; at < before.size(); ++at) {
      if (at % 8 == 0) {
        mask = out.bytes.size();
        out.bytes += '\0';
      }
      if (before[at] == now.bytes[at]) continue;
      out.bytes[mask] = static_cast<char>(out.bytes[mask] | 1 << at % 8);
      out.bytes += before[at] = now.bytes[at];
    }
  }
  out.bytes.shrink_to_fit();
  return std::move(out.bytes);
}

void unpack(std::string_view bytes, std::vector<Sample>& samples) {
  std::string now;
  for (std::size_t next = 0; next < bytes.size();) {
    std::uint32_t size = 0;
    Reader(bytes.substr(next))(size);
    next += sizeof size;
    now.resize(size);
    for (std::size_t at = 0, mask = 0; at < size; ++at) {
      if (at % 8 == 0) mask = next++;
      if ((bytes[mask] >> at % 8 & 1) != 0) now[at] = bytes[next++];
    }
    Reader{now}(samples.emplace_back());
  }
}

}  // namespace

EpisodeJoiner::EpisodeJoiner(Episodes episodes) : episodes_(std::move(episodes)) {
  for (std::size_t index = 0; index < episodes_.size(); ++index) {
    const Episode& episode = *episodes_[index];
    if (episode.ending == Ending::unfinished)
      open_.try_emplace(key_of(episode, episode.id.rfind('@')), Open{index});
  }
}

std::vector<Sample>& EpisodeJoiner::samples_of(const Episode& heading) {
  const auto [found, is_new] = open_.try_emplace(key_of(heading), Open{episodes_.size()});
  Open& open = found->second;
  if (open.own == nullptr) {
    auto copy = std::make_shared<Episode>(is_new ? heading : *episodes_[open.index]);
    open.own = copy.get();
    (is_new ? episodes_.emplace_back() : episodes_[open.index]) = std::move(copy);
  }
  return open.own->samples;
}

SampleStore::SampleStore(const Episodes& episodes) : first_live_(episodes.size()) {
  add(episodes);
}

void SampleStore::add(const Episodes& live) {
  for (const auto& episode : live) {
    pieces_.push_back(std::make_shared<Piece>(Piece{
        {episode->id, episode->recording, episode->labels, {}, episode->final_situation, episode->ending},
        packed(episode->samples)}));
    sample_count_ += episode->samples.size();
  }
}

Episodes SampleStore::episodes() const {
  std::vector<Episode> first;
  for (const auto& piece : std::span(pieces_).first(first_live_))
    unpack(piece->bytes, first.emplace_back(piece->heading).samples);
  EpisodeJoiner all(shared(std::move(first)));
  for (const auto& piece : std::span(pieces_).subspan(first_live_))
    unpack(piece->bytes, all.samples_of(piece->heading));
  return all.take();
}

}  // namespace understudy::learner
