// One JSON object a frame, in metres from the centre spot.
#include "common/text.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy::soccer_files {
namespace {

using Json = nlohmann::json;

std::optional<double> number_at(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (value.is_null()) return {};
  return value.is_number() ? value.get<double>() : value_at<double>(object, key);
}

void read_metadata(const Json& match, RawMatch& raw) {
  raw.pitch = {value_at<double>(match, "pitch_length"), value_at<double>(match, "pitch_width")};
  raw.teams = {value_at<std::string>(match, "home_team/short_name", "home"),
               value_at<std::string>(match, "away_team/short_name", "away")};
  const std::string home = id_text(value_at<Json>(match, "home_team/id"));
  for (const Json& player : value_at<Json::array_t>(match, "players")) {
    raw.players.push_back({id_text(value_at<Json>(player, "id")), id_text(member(player, "short_name")),
                           id_text(member(player, "number")),
                           id_text(member(member(player, "player_role"), "name")),
                           id_text(value_at<Json>(player, "team_id")) == home ? 0 : 1});
  }
}

void read_frame(const Json& frame, RawMatch& raw) {
  if (!number_at(frame, "period")) return;
  const Moment moment{whole_number(number_at(frame, "period"), "the period"),
                      whole_number(number_at(frame, "frame"), "the frame")};
  const auto see = [&](RawTrail& trail, const Json& at) {
    trail.add(moment, number_at(at, "x"), number_at(at, "y"), number_at(at, "z"),
              member(at, "is_detected") == false);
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

void read_skillcorner(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  raw.frame_rate = 10;
  read_json(*files.metadata, [&](const Json& match) { read_metadata(match, raw); });
  read_lines(
      files.tracking,
      [&](std::string_view line) { with_json(line, [&](const Json& frame) { read_frame(frame, raw); }); },
      progress);
}

}  // namespace understudy::soccer_files
