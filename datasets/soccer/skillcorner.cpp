// One JSON object a frame, in metres from the centre spot.
#include "datasets/format.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy::soccer_files {
namespace {

using Json = nlohmann::json;

std::optional<double> number_at(const Json& object, const char* key) {
  const Json& value = member(object, key);
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

void read_metadata(const Json& match, RawMatch& raw) {
  raw.pitch = {match.at("pitch_length").get<double>(), match.at("pitch_width").get<double>()};
  raw.teams = {match.at("home_team").value("short_name", "home"),
               match.at("away_team").value("short_name", "away")};
  for (const Json& player : match.at("players")) {
    raw.players.push_back({id_text(player.at("id")), id_text(member(player, "short_name")),
                           id_text(member(player, "number")),
                           id_text(member(member(player, "player_role"), "name")),
                           id_text(player.at("team_id")) == id_text(match.at("home_team").at("id")) ? 0 : 1});
  }
}

void read_frame(const Json& frame, RawMatch& raw) {
  if (!number_at(frame, "period")) return;
  const Moment moment{whole_number(number_at(frame, "period"), "the period"),
                      whole_number(number_at(frame, "frame"), "the frame")};
  const auto see = [&](RawTrail& trail, const Json& at) {
    trail.add(moment, number_at(at, "x"), number_at(at, "y"), number_at(at, "z"));
  };
  see(raw.ball, member(frame, "ball_data"));
  for (const Json& seen : frame.at("player_data")) {
    const std::string id = id_text(seen.at("player_id"));
    const auto player = std::ranges::find(raw.players, id, &RawPlayer::id);
    if (player == raw.players.end())
      throw Refusal(formatted("player {} is not in the metadata; is it another match's?", id));
    see(player->trail, seen);
  }
}

}  // namespace

RawMatch read_skillcorner(const fs::path& file, const Progress& progress) {
  const std::optional<fs::path> metadata = file_beside(file, mentions(".json", "\"home_team\""));
  if (!metadata) {
    throw Refusal(file.string() +
                  ": SkillCorner tracking needs its metadata, for the teams and the pitch; put the "
                  "match's .json file beside it");
  }
  RawMatch raw{.file = file, .frame_rate = 10};
  read_json(*metadata, [&](const Json& match) { read_metadata(match, raw); });
  read_lines(
      file,
      [&](std::string_view line) { with_json(line, [&](const Json& frame) { read_frame(frame, raw); }); },
      progress);
  return raw;
}

}  // namespace understudy::soccer_files
