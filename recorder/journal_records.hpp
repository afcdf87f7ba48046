#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/episode.hpp"

// What a journal's bytes mean.
namespace understudy {

enum class JournalRecord : std::uint8_t { invalid, begin, sample, end, rewind, trim };

std::string journal_header(const Schema& schema, const Labels& labels);

struct JournalReplay {
  Recording recording;
  std::size_t episodes_begun = 0;
  std::size_t whole_bytes = 0;
};

Result<JournalReplay> replay_journal(std::string_view bytes);

}  // namespace understudy
