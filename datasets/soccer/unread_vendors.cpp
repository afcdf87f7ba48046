// Tracking that we know by sight, so that its owner is shown the way in.
#include <regex>

#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/files.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy::soccer_files {
namespace {

/// Empty if it is none of theirs.
std::string_view unread_vendor_of(const fs::path& file) {
  const std::string ending = extension_of(file);
  const bool json = ending == ".json" || ending == ".jsonl";
  if (!json && ending != ".xml" && ending != ".txt") return {};
  const std::string start = ByteStream(file).read(4096);
  const auto has = [&](std::string_view word) { return start.find(word) != std::string::npos; };
  if (json && has("\"frameIdx\"") && has("\"homePlayers\"")) return "Second Spectrum";
  if (json && has("\"frameNum\"") && has("\"homePlayers")) return "PFF";
  if (json && has("\"FrameData\"")) return "Tracab's JSON";
  if (ending == ".xml" && has("<FrameSet")) return "Sportec";
  static const std::regex stats_perform(R"(^\D{0,3}\d+;\d+,\d,\d:)");
  return ending == ".txt" && std::regex_search(start.substr(0, 48), stats_perform) ? "Stats Perform" : "";
}

/// PFF's comes packed in a way that is not opened here.
bool named_as_pff(const fs::path& file) {
  return lower_case(file.filename().string()).ends_with(".jsonl.bz2");
}

}  // namespace

bool is_of_unread_vendor(const fs::path& file) {
  return named_as_pff(file) || !unread_vendor_of(file).empty();
}

void refuse_unread_vendor(const fs::path& file) {
  throw Refusal(formatted(
      "{}: this {} tracking, which Understudy does not read. Load it with kloppy, and save the table from "
      "to_df(); docs/replays.md says what goes beside that{}",
      file.string(), named_as_pff(file) ? "is named like PFF" : "is " + std::string(unread_vendor_of(file)),
      named_as_pff(file) ? ". If it is anything else, unpack it first" : ""));
}

}  // namespace understudy::soccer_files
