#include "recorder/journal_follower.hpp"

#include <algorithm>
#include <utility>

#include "core/archive.hpp"
#include "recorder/journal.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;
using namespace journal;

/// Whether the file is what a journal would be while its header is written.
bool lacks_header(Window& file, std::uint64_t size) {
  if (!journal_magic.starts_with(file.bytes(0, journal_magic.size()))) return false;
  std::uint64_t length = 0;
  Reader(file.bytes(journal_magic.size(), sizeof length))(length);
  return length <= longest_block && size < journal_magic.size() + block_head + length;
}

}  // namespace

JournalFollower::News JournalFollower::read(std::size_t most_bytes) {
  std::error_code failure;
  const std::uint64_t size = fs::file_size(path_, failure);
  exists = failure != std::errc::no_such_file_or_directory;
  if (failure) {
    health =
        exists ? Error{path_.string() + ": cannot read: " + failure.message(), ErrorCode::file} : Status{};
    finished_size_.reset();
    return {};
  }
  const fs::file_time_type before = std::exchange(written, fs::last_write_time(path_, failure));
  if (finished_size_ == size && written == before) return {};
  News news;
  health = read(size, most_bytes, news);
  // A file that could not be read is tried again, although it has not changed.
  const bool finished = health ? !news.more : health.error().code != ErrorCode::file;
  finished_size_ = finished ? std::optional(size) : std::nullopt;
  return news;
}

Status JournalFollower::read(std::uint64_t size, std::size_t most_bytes, News& news) {
  constexpr std::uint64_t telling_bytes = 4096;
  /// More than any sample takes, and little enough to search between two frames.
  constexpr std::uint64_t searched_bytes = 1 << 20;
  Window file(path_, size);
  const auto placed = [&](const Error& error) {
    return file.health ? error.at(path_.string()) : file.health;
  };

  const bool same = file.bytes(0, first_bytes_.size()) == first_bytes_ &&
                    file.bytes(whole_bytes - last_bytes_.size(), last_bytes_.size()) == last_bytes_;
  if (!file.health) return file.health;
  if (!same) {
    news.replaced = true;
    outline.reset();
    first_bytes_.clear();
    last_bytes_.clear();
    whole_bytes = episodes_begun_ = 0;
  }
  torn_bytes = 0;
  if (!outline) {
    if (lacks_header(file, size)) return file.health;
    Recording header;
    const Result<std::uint64_t> first = read_header(file, header);
    if (!first) return placed(first.error());
    outline = std::move(header);
    whole_bytes = *first;
    first_bytes_ = file.bytes(0, whole_bytes);
  }

  for (const std::uint64_t stop = whole_bytes + most_bytes; !news.more;) {
    const std::optional<std::string_view> payload = file.block(whole_bytes);
    JournalEntry entry;
    if (!payload || !parse(*payload, outline->schema, episodes_begun_, entry)) break;
    whole_bytes += block_head + payload->size();
    episodes_begun_ += entry.type == JournalRecord::begin ? 1 : 0;
    news.entries.push_back(std::move(entry));
    news.more = whole_bytes >= stop && whole_bytes < size;
  }
  const std::uint64_t kept = std::min(whole_bytes, telling_bytes);
  last_bytes_ = file.bytes(whole_bytes - kept, kept);
  if (news.more) return file.health;
  torn_bytes = size - whole_bytes;
  const Status torn = check_torn_end(file, whole_bytes, std::min(size, whole_bytes + searched_bytes));
  return torn ? file.health : placed(torn.error());
}

}  // namespace understudy
