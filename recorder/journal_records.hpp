#pragma once

#include <filesystem>
#include <optional>

#include "core/file.hpp"
#include "recorder/sink.hpp"

// What a journal is made of.
namespace understudy {

inline constexpr std::uint32_t journal_version = 1;

enum class JournalRecord : std::uint8_t { invalid, begin, sample, end, rewind, trim };

/// One record. Only the members that its type has are filled in.
struct JournalEntry {
  JournalRecord type{};
  Sink::Handle episode = 0;
  std::string id;
  Labels labels;
  Sample sample;
  Ending ending{};
  Values final_situation;
  double from = 0;  ///< The seconds that a rewind or a trim drops.
  double to = 0;
};

namespace journal {

inline constexpr std::size_t block_head = sizeof(std::uint64_t) + sizeof(std::uint32_t);
/// Far above any record, so that a damaged length costs little memory.
inline constexpr std::uint64_t longest_block = 64 << 20;

/// The part of a file that is being read.
class Window {
 public:
  Window(const std::filesystem::path& path, std::uint64_t size);

  /// Fewer than `count` at the end, or once reading has failed. Valid until the next call.
  std::string_view bytes(std::uint64_t place, std::size_t count);
  /// The payload of the whole, undamaged block that starts there.
  std::optional<std::string_view> block(std::uint64_t place);

  Status health;

 private:
  void load(std::uint64_t place, std::size_t count);

  const std::filesystem::path& path_;
  std::uint64_t size_;
  StdioFile file_;
  std::uint64_t start_ = 0;
  std::string held_;
};

/// Returns the place of the first record.
Result<std::uint64_t> read_header(Window& file, Recording& outline);
/// False unless it is a sound record, given how many episodes were begun before it.
bool parse(std::string_view payload, const Schema& schema, std::size_t begun, JournalEntry& entry);
/// A crash tears only the end. A whole record beyond a bad one means damage, and resuming would overwrite it.
Status check_torn_end(Window& file, std::uint64_t place, std::uint64_t end);

}  // namespace journal
}  // namespace understudy
