#include "recorder/journal_records.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/archive.hpp"
#include "recorder/journal.hpp"

namespace understudy::journal {

Window::Window(const std::filesystem::path& path, std::uint64_t size)
    : path_(path), size_(size), file_(open_stdio(path, "rb")) {
  if (!file_) health = file_error(path, "read");
}

std::string_view Window::bytes(std::uint64_t place, std::size_t count) {
  if (!health || place >= size_) return {};
  if (place < start_ || std::min(place + count, size_) > start_ + held_.size()) load(place, count);
  return std::string_view(held_).substr(place - start_, count);
}

std::optional<std::string_view> Window::block(std::uint64_t place) {
  std::uint64_t length = 0;
  Reader(bytes(place, sizeof length))(length);
  if (length > longest_block || place + block_head + length > size_) return {};
  std::string_view whole = bytes(place, block_head + length);
  return take_block(whole);
}

void Window::load(std::uint64_t place, std::size_t count) {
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

Result<std::uint64_t> read_header(Window& file, Recording& outline) {
  if (file.bytes(0, journal_magic.size()) != journal_magic)
    return Error{"it is not a journal", ErrorCode::damaged};
  const std::optional<std::string_view> payload = file.block(journal_magic.size());
  Reader header(payload.value_or(""));
  std::uint32_t version = 0;
  header(version);
  if (version > journal_version)
    return Error{"the journal comes from a newer Understudy; upgrade to read it", ErrorCode::too_new};
  header(outline.schema, outline.labels);
  if (!payload || !header.finished())
    return Error{"the journal's header is cut short or damaged", ErrorCode::damaged};
  return journal_magic.size() + block_head + payload->size();
}

bool parse(std::string_view payload, const Schema& schema, std::size_t begun, JournalEntry& entry) {
  Reader record(payload);
  record(entry.type, entry.episode);
  if (entry.type == JournalRecord::begin ? entry.episode != begun : entry.episode >= begun) return false;
  switch (entry.type) {
    case JournalRecord::begin:
      record(entry.id, entry.labels);
      if (entry.id.empty()) entry.id = std::to_string(entry.episode);
      return record.finished();
    case JournalRecord::sample:
      record(entry.sample);
      return record.finished() && check_sample(schema, entry.sample);
    case JournalRecord::end:
      record(entry.ending, entry.final_situation);
      return record.finished() &&
             (entry.final_situation.empty() || schema.check_situation(entry.final_situation));
    case JournalRecord::rewind:
      record(entry.from);
      entry.to = std::numeric_limits<double>::infinity();
      return record.finished() && !std::isnan(entry.from);
    case JournalRecord::trim:
      record(entry.from, entry.to);
      return record.finished();
    default:
      return false;
  }
}

Status check_torn_end(Window& file, std::uint64_t place, std::uint64_t end) {
  for (std::uint64_t beyond = place; beyond < end && file.health; ++beyond) {
    if (!file.block(beyond)) continue;
    return Error{"the journal is damaged at byte " + std::to_string(place) +
                     "; a copy cut to that length opens with everything before it",
                 ErrorCode::damaged};
  }
  return {};
}

}  // namespace understudy::journal
