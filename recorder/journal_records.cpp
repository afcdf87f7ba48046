#include "recorder/journal_records.hpp"

#include <algorithm>
#include <iterator>

#include "core/archive.hpp"
#include "recorder/journal.hpp"

namespace understudy {
namespace {

constexpr std::uint32_t journal_version = 1;

struct Span {
  double from = 0;
  double to = 0;
};

/// Trims wait until the end, because they may split an episode that later records still name.
using Trims = std::multimap<Sink::Handle, Span>;

bool apply(std::string_view payload, MemorySink& sink, Trims& trims) {
  Reader record(payload);
  JournalRecord type{};
  Sink::Handle handle = 0;
  record(type, handle);
  if (type != JournalRecord::begin && handle >= sink.recording.episodes.size()) return false;
  Episode episode;
  Sample sample;
  Span span;
  switch (type) {
    case JournalRecord::invalid:
      break;
    case JournalRecord::begin:
      record(episode.id, episode.labels);
      return record.finished() && sink.begin(episode.id, episode.labels) == handle;
    case JournalRecord::sample:
      record(sample);
      return record.finished() && sink.add(handle, std::move(sample));
    case JournalRecord::end:
      record(episode.ending, episode.final_situation);
      return record.finished() && sink.end(handle, episode.ending, episode.final_situation);
    case JournalRecord::rewind:
      record(span.from);
      std::erase_if(sink.recording.episodes[handle].samples,
                    [&](const Sample& s) { return s.time >= span.from; });
      return record.finished() && sink.end(handle, Ending::unfinished, {});
    case JournalRecord::trim:
      record(span.from, span.to);
      if (const auto& samples = sink.recording.episodes[handle].samples; !samples.empty()) {
        trims.emplace(handle, Span{span.from, std::min(span.to, samples.back().time)});
      }
      return record.finished();
  }
  return false;
}

std::vector<Episode> trimmed(std::vector<Episode> episodes, const Trims& trims) {
  std::vector<Episode> kept;
  for (Sink::Handle handle = 0; handle < episodes.size(); ++handle) {
    if (episodes[handle].samples.empty()) continue;
    std::vector<Episode> parts;
    parts.push_back(std::move(episodes[handle]));
    for (auto [trim, last] = trims.equal_range(handle); trim != last; ++trim) {
      for (Episode& part : std::exchange(parts, {})) {
        std::ranges::move(without_span(std::move(part), trim->second.from, trim->second.to),
                          std::back_inserter(parts));
      }
    }
    std::ranges::move(parts, std::back_inserter(kept));
  }
  return kept;
}

/// A crash tears only the end. A whole record beyond a bad one means damage, and resuming would overwrite it.
bool holds_a_record(std::string_view bytes) {
  for (; !bytes.empty(); bytes.remove_prefix(1)) {
    if (std::string_view rest = bytes; take_block(rest)) return true;
  }
  return false;
}

}  // namespace

std::string journal_header(const Schema& schema, const Labels& labels) {
  Writer header;
  header(journal_version, schema, labels);
  std::string bytes(journal_magic);
  append_block(bytes, header.bytes);
  return bytes;
}

Result<JournalReplay> replay_journal(std::string_view bytes) {
  if (!bytes.starts_with(journal_magic)) return Error{"it is not a journal"};
  std::string_view rest = bytes.substr(journal_magic.size());
  const auto damaged = [&](std::size_t bytes_left) {
    return Error{"the journal is damaged at byte " + std::to_string(bytes.size() - bytes_left) +
                 "; a copy cut to that length opens with everything before it"};
  };

  Reader header(take_block(rest).value_or(""));
  std::uint32_t version = 0;
  MemorySink sink({});
  header(version);
  if (version > journal_version)
    return Error{"the journal comes from a newer Understudy; upgrade to read it"};
  header(sink.recording.schema, sink.recording.labels);
  if (!header.finished()) return Error{"the journal's header is cut short or damaged"};

  Trims trims;
  for (std::size_t left = rest.size(); const auto payload = take_block(rest); left = rest.size()) {
    if (!apply(*payload, sink, trims)) return damaged(left);
  }
  if (holds_a_record(rest)) return damaged(rest.size());

  const std::size_t begun = sink.recording.episodes.size();
  sink.recording.episodes = trimmed(std::move(sink.recording.episodes), trims);
  if (const Status fits = sink.recording.check(); !fits) return fits.error();
  return JournalReplay{std::move(sink.recording), begun, bytes.size() - rest.size()};
}

}  // namespace understudy
