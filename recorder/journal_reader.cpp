#include "recorder/journal_reader.hpp"

#include <algorithm>
#include <limits>

#include "core/archive.hpp"

namespace understudy {

namespace fs = std::filesystem;
using namespace journal;

bool JournalReader::Cuts::rewound(std::uint64_t place, double time) const {
  const auto next = std::ranges::upper_bound(rewinds, place, {}, &Cut::place);
  return next != rewinds.end() && time >= next->from;
}

bool JournalReader::Cuts::trimmed(std::uint64_t place, double time) const {
  return std::ranges::any_of(
      trims, [&](const Cut& trim) { return place < trim.place && trim.from <= time && time <= trim.to; });
}

/// One pass over every record, which applies the cuts that an earlier pass found.
class JournalReader::Survey {
 public:
  Survey(const fs::path& path, const std::map<Sink::Handle, Cuts>& known) : known_(known) {
    journal_.path_ = path;
  }

  Result<JournalReader> run(std::uint64_t size) && {
    Window file(journal_.path_, size);
    const Status sound = go_through(file, size);
    if (!file.health) return file.health.error();
    if (!sound) return sound.error().at(journal_.path_.string());
    return std::move(journal_);
  }

 private:
  /// An episode as it was begun. Trims split it into parts.
  struct Begun {
    struct Part {
      Episode episode;
      Extent extent;
      std::size_t length = 0;
    };
    Episode whole;
    std::vector<Part> parts;
    double latest_time = -std::numeric_limits<double>::infinity();
    bool after_trim = false;
  };

  Status go_through(Window& file, std::uint64_t size) {
    const Result<std::uint64_t> first = read_header(file, journal_.outline);
    if (!first) return first.error();
    std::uint64_t place = *first;
    for (auto payload = file.block(place); payload && apply(*payload, place); payload = file.block(place))
      place += block_head + payload->size();
    if (Status torn = check_torn_end(file, place, size); !torn) return torn;
    journal_.whole_bytes = place;
    journal_.torn_bytes = size - place;
    journal_.episodes_begun = begun_.size();
    for (Begun& begun : begun_) list_parts(std::move(begun));
    return journal_.outline.check();
  }

  bool apply(std::string_view payload, std::uint64_t place) {
    if (!parse(payload, journal_.outline.schema, begun_.size(), entry_)) return false;
    const Sink::Handle handle = entry_.episode;
    if (entry_.type == JournalRecord::begin) {
      begun_.push_back({{entry_.id, journal_.path_.stem().string(), entry_.labels}});
      return true;
    }
    Begun& begun = begun_[handle];
    if (entry_.type == JournalRecord::sample) {
      if (entry_.sample.time < begun.latest_time) return false;
      begun.latest_time = entry_.sample.time;
      count_sample(handle, place);
    } else if (entry_.type == JournalRecord::end) {
      begun.whole.ending = entry_.ending;
      begun.whole.final_situation = entry_.final_situation;
    } else if (entry_.type == JournalRecord::rewind) {
      std::vector<Cut>& rewinds = journal_.cuts_[handle].rewinds;
      while (!rewinds.empty() && rewinds.back().from >= entry_.from) rewinds.pop_back();
      rewinds.push_back({place, entry_.from});
      begun.latest_time = std::min(begun.latest_time, entry_.from);
      begun.whole.ending = Ending::unfinished;
      begun.whole.final_situation.clear();
    } else {
      journal_.cuts_[handle].trims.push_back({place, entry_.from, entry_.to});
    }
    return true;
  }

  /// Splits and names the parts as `without_span` would.
  void count_sample(Sink::Handle handle, std::uint64_t place) {
    Begun& begun = begun_[handle];
    const Sample& sample = entry_.sample;
    if (const auto cuts = known_.find(handle); cuts != known_.end()) {
      if (cuts->second.rewound(place, sample.time)) return;
      if (cuts->second.trimmed(place, sample.time)) {
        if (std::exchange(begun.after_trim, true) || begun.parts.empty()) return;
        begun.parts.back().episode.final_situation = sample.situation;
        begun.parts.back().episode.ending = Ending::truncated;
        return;
      }
    }
    if (std::exchange(begun.after_trim, false)) {
      begun.parts.push_back({begun.whole, {handle, place}});
      begun.parts.back().episode.id = part_of({.id = begun.whole.id, .samples = {{}, sample}}, 1, 2).id;
    } else if (begun.parts.empty()) {
      begun.parts.push_back({begun.whole, {handle, place}});
    }
    begun.parts.back().extent.last = place;
    ++begun.parts.back().length;
  }

  void list_parts(Begun begun) {
    if (!begun.after_trim && !begun.parts.empty()) {
      begun.parts.back().episode.final_situation = std::move(begun.whole.final_situation);
      begun.parts.back().episode.ending = begun.whole.ending;
    }
    for (Begun::Part& part : begun.parts) {
      journal_.outline.episodes.push_back(std::move(part.episode));
      journal_.extents_.push_back(part.extent);
      journal_.lengths.push_back(part.length);
    }
  }

  const std::map<Sink::Handle, Cuts>& known_;
  JournalReader journal_;
  std::vector<Begun> begun_;
  JournalEntry entry_;  ///< The latest; its memory is reused.
};

Result<JournalReader> JournalReader::open(const fs::path& path) {
  std::error_code failure;
  const std::uint64_t size = fs::file_size(path, failure);
  if (failure) return Error{path.string() + ": cannot read: " + failure.message(), ErrorCode::file};
  Result<JournalReader> uncut = Survey(path, {}).run(size);
  if (!uncut || uncut->cuts_.empty()) return uncut;
  return Survey(path, uncut->cuts_).run(size);
}

Status JournalReader::read(std::size_t from, std::size_t to, const Visitor& visit) const {
  const std::span wanted = std::span(extents_).subspan(from, to - from);
  if (wanted.empty()) return {};
  const Error changed{path_.string() + ": it changed while it was read", ErrorCode::file};
  const std::uint64_t last = std::ranges::max(wanted, {}, &Extent::last).last;
  std::size_t unread = 0;
  for (std::size_t episode = from; episode < to; ++episode) unread += lengths[episode];

  Window file(path_, whole_bytes);
  std::uint64_t length = 0;
  for (std::uint64_t place = std::ranges::min(wanted, {}, &Extent::first).first; place <= last;
       place += block_head + length) {
    std::uint32_t checksum = 0;
    JournalRecord type{};
    Sink::Handle handle = 0;
    Reader(file.bytes(place, block_head + sizeof type + sizeof handle))(length, checksum, type, handle);
    if (length == 0 || length > longest_block) break;
    const auto extent = std::ranges::partition_point(wanted, [&](const Extent& each) {
      return std::pair(each.handle, each.last) < std::pair(handle, place);
    });
    if (type != JournalRecord::sample || extent == wanted.end() || extent->handle != handle ||
        place < extent->first)
      continue;

    Sample sample;
    Reader record(file.block(place).value_or(""));
    record(type, handle, sample);
    if (!record.finished() || !check_sample(outline.schema, sample)) break;
    if (const auto cuts = cuts_.find(handle); cuts != cuts_.end() && cuts->second.rewound(place, sample.time))
      continue;
    --unread;
    visit(from + (extent - wanted.begin()), std::move(sample));
  }
  return !file.health || unread == 0 ? file.health : changed;
}

}  // namespace understudy
