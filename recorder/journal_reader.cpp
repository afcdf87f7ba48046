#include "recorder/journal_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/archive.hpp"
#include "core/file.hpp"
#include "recorder/journal.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_head = sizeof(std::uint64_t) + sizeof(std::uint32_t);
/// Far above any record, so that a damaged length costs little memory.
constexpr std::uint64_t longest_block = 64 << 20;

/// The part of a file that is being read.
class Window {
 public:
  Window(const fs::path& path, std::uint64_t size) : path_(path), size_(size), file_(open_stdio(path, "rb")) {
    if (!file_) health = file_error(path, "read");
  }

  /// Fewer than `count` at the end, or once reading has failed. Valid until the next call.
  std::string_view bytes(std::uint64_t place, std::size_t count) {
    if (!health || place >= size_) return {};
    if (place < start_ || std::min(place + count, size_) > start_ + held_.size()) load(place, count);
    return std::string_view(held_).substr(place - start_, count);
  }

  /// The payload of the whole, undamaged block that starts there.
  std::optional<std::string_view> block(std::uint64_t place) {
    std::uint64_t length = 0;
    Reader(bytes(place, sizeof length))(length);
    if (length > longest_block || place + block_head + length > size_) return {};
    std::string_view whole = bytes(place, block_head + length);
    return take_block(whole);
  }

  Status health;

 private:
  void load(std::uint64_t place, std::size_t count) {
    start_ = place;
    held_.resize(std::min<std::uint64_t>(std::max<std::size_t>(count, 1 << 16), size_ - place));
#ifdef _WIN32
    const bool there = _fseeki64(file_.get(), static_cast<std::int64_t>(place), SEEK_SET) == 0;
#else
    const bool there = fseeko(file_.get(), static_cast<off_t>(place), SEEK_SET) == 0;
#endif
    if (there && std::fread(held_.data(), 1, held_.size(), file_.get()) == held_.size()) return;
    health = std::feof(file_.get()) != 0
                 ? Error{path_.string() + ": it was cut short while it was read", ErrorCode::file}
                 : file_error(path_, "read");
    held_.clear();
  }

  const fs::path& path_;
  std::uint64_t size_;
  StdioFile file_;
  std::uint64_t start_ = 0;
  std::string held_;
};

}  // namespace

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
    if (file.bytes(0, journal_magic.size()) != journal_magic)
      return Error{"it is not a journal", ErrorCode::damaged};
    std::uint64_t place = journal_magic.size();
    std::optional<std::string_view> payload = file.block(place);
    Reader header(payload.value_or(""));
    std::uint32_t version = 0;
    header(version);
    if (version > journal_version)
      return Error{"the journal comes from a newer Understudy; upgrade to read it", ErrorCode::too_new};
    header(journal_.outline.schema, journal_.outline.labels);
    if (!payload || !header.finished())
      return Error{"the journal's header is cut short or damaged", ErrorCode::damaged};

    do {
      place += block_head + payload->size();
      payload = file.block(place);
    } while (payload && apply(*payload, place));
    // A crash tears only the end. A whole record beyond a bad one means damage, and resuming would overwrite
    // it.
    for (std::uint64_t beyond = place; beyond < size && file.health; ++beyond) {
      if (!file.block(beyond)) continue;
      return Error{"the journal is damaged at byte " + std::to_string(place) +
                       "; a copy cut to that length opens with everything before it",
                   ErrorCode::damaged};
    }
    journal_.whole_bytes = place;
    journal_.torn_bytes = size - place;
    journal_.episodes_begun = begun_.size();
    for (Begun& begun : begun_) list_parts(std::move(begun));
    return journal_.outline.check();
  }

  bool apply(std::string_view payload, std::uint64_t place) {
    const Schema& schema = journal_.outline.schema;
    Reader record(payload);
    JournalRecord type{};
    Sink::Handle handle = 0;
    record(type, handle);
    if (type == JournalRecord::begin && handle == begun_.size()) {
      Episode& whole = begun_.emplace_back().whole;
      record(whole.id, whole.labels);
      if (whole.id.empty()) whole.id = std::to_string(handle);
      whole.recording = journal_.path_.stem().string();
      return record.finished();
    }
    if (handle >= begun_.size()) return false;
    Begun& begun = begun_[handle];
    Values& final_situation = begun.whole.final_situation;
    Cut cut{place};
    switch (type) {
      case JournalRecord::sample:
        record(sample_);
        if (!record.finished() || !check_sample(schema, sample_) || sample_.time < begun.latest_time)
          return false;
        begun.latest_time = sample_.time;
        count_sample(handle, place);
        return true;
      case JournalRecord::end:
        record(begun.whole.ending, final_situation);
        return record.finished() && (final_situation.empty() || schema.check_situation(final_situation));
      case JournalRecord::rewind: {
        record(cut.from);
        std::vector<Cut>& rewinds = journal_.cuts_[handle].rewinds;
        while (!rewinds.empty() && rewinds.back().from >= cut.from) rewinds.pop_back();
        rewinds.push_back(cut);
        begun.latest_time = std::min(begun.latest_time, cut.from);
        begun.whole.ending = Ending::unfinished;
        final_situation.clear();
        return record.finished() && !std::isnan(cut.from);
      }
      case JournalRecord::trim:
        record(cut.from, cut.to);
        journal_.cuts_[handle].trims.push_back(cut);
        return record.finished();
      default:
        return false;
    }
  }

  /// Splits and names the parts as `without_span` would.
  void count_sample(Sink::Handle handle, std::uint64_t place) {
    Begun& begun = begun_[handle];
    if (const auto cuts = known_.find(handle); cuts != known_.end()) {
      if (cuts->second.rewound(place, sample_.time)) return;
      if (cuts->second.trimmed(place, sample_.time)) {
        if (std::exchange(begun.after_trim, true) || begun.parts.empty()) return;
        begun.parts.back().episode.final_situation = sample_.situation;
        begun.parts.back().episode.ending = Ending::truncated;
        return;
      }
    }
    if (std::exchange(begun.after_trim, false)) {
      begun.parts.push_back({begun.whole, {handle, place}});
      begun.parts.back().episode.id = part_of({.id = begun.whole.id, .samples = {{}, sample_}}, 1, 2).id;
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
  Sample sample_;  ///< The latest; its memory is reused.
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
