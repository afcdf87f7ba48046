// A line is FRAME:TEAM,ID,SHIRT,X,Y,SPEED;...:X,Y,Z,...;: in centimetres from the centre spot.
#include "common/text.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy::soccer_files {
namespace {

struct Period {
  int number = 0;
  int first = 0;
  int last = 0;
};

/// Some are written with a decimal comma.
double setting(std::string_view text, const char* name) {
  const std::optional<Spelling> number = spelled_number(text);
  if (!number) throw Refusal(formatted("it needs a number for {}", name));
  return number->value;
}

/// The older layout keeps all in the attributes of <match>, in metres.
std::vector<Period> read_match_element(pugi::xml_node match, RawMatch& raw) {
  const auto given = [&](const char* name) { return setting(match.attribute(name).value(), name); };
  raw.frame_rate = given("iFrameRateFps");
  raw.pitch = {given("fPitchXSizeMeters"), given("fPitchYSizeMeters")};
  std::vector<Period> periods;
  for (const pugi::xml_node period : match.children("period")) {
    periods.push_back({period.attribute("iId").as_int(), period.attribute("iStartFrame").as_int(),
                       period.attribute("iEndFrame").as_int()});
  }
  if (periods.empty())
    throw Refusal("<match> needs a <period> with iId, iStartFrame and iEndFrame for each half");
  return periods;
}

/// The newer has an element for each, in centimetres.
std::vector<Period> read_flat_elements(pugi::xml_node root, RawMatch& raw) {
  const auto given = [&](const std::string& name) {
    return setting(root.child_value(name.c_str()), name.c_str());
  };
  raw.frame_rate = given("FrameRate");
  raw.pitch = Vec2(given("PitchLongSide"), given("PitchShortSide")) / 100.0;
  std::vector<Period> periods;
  for (int number = 1; number <= 5; ++number) {
    const std::string start = formatted("Phase{}StartFrame", number);
    const std::string end = formatted("Phase{}EndFrame", number);
    if (number == 1 || !root.child(start.c_str()).text().empty())
      periods.push_back({number, whole_number(given(start), start), whole_number(given(end), end)});
  }
  return periods;
}

std::vector<Period> read_periods(const pugi::xml_document& document, RawMatch& raw) {
  for (const int team : {0, 1}) {
    const pugi::xml_node side = document.select_node(team == 0 ? "//HomeTeam" : "//AwayTeam").node();
    raw.teams[team] = side.child("ShortName").text().as_string(raw.teams[team].c_str());
    for (const pugi::xml_node player : side.child("Players").children()) {
      const std::string name =
          formatted("{} {}", player.child_value("FirstName"), player.child_value("LastName"));
      raw.players.push_back({.id = player.child("PlayerID").text().as_string(player.child_value("PlayerId")),
                             .name = std::string(trimmed(name)),
                             .number = player.child_value("JerseyNo"),
                             .team = team});
    }
  }
  const pugi::xml_node match = document.select_node("//match").node();
  std::vector<Period> periods =
      match.empty() ? read_flat_elements(document.document_element(), raw) : read_match_element(match, raw);
  // Extra time that was not played is from 0 to 0.
  std::erase_if(periods, [](const Period& period) { return period.first == 0 && period.last == 0; });
  for (const Period& period : periods) {
    if (period.last < period.first || (period.first == 0 && &period != periods.data()))
      throw Refusal(formatted("period {} runs from frame {} to {}; give its true start and end frames",
                              period.number, period.first, period.last));
  }
  return periods;
}

/// Some of the frames that the tracking has.
struct FrameTally {
  std::size_t count = 0;
  int first = 0;
  int last = 0;

  void add(int frame) {
    if (count++ == 0) first = frame;
    last = frame;
  }
};

/// The warm-up and half time lie outside the periods, but the ball is dead then.
void check_periods(const MatchFiles& files, const std::vector<Period>& periods, double frame_rate,
                   const FrameTally& outside, const FrameTally& live_outside, std::size_t inside) {
  std::vector<std::string> ranges;
  ranges.reserve(periods.size());
  for (const Period& period : periods) ranges.push_back(formatted("{} to {}", period.first, period.last));
  const auto refuse_frames = [&](const FrameTally& frames, std::string_view what, std::string_view advice) {
    throw Refusal(formatted("{}: its {} from frame {} to {} is in no period of {}, which has {}; {}",
                            files.tracking.string(), what, frames.first, frames.last,
                            files.metadata->string(), ranges.empty() ? "none" : "frames " + listed(ranges),
                            advice));
  };
  if (inside == 0) refuse_frames(outside, "tracking", "is that another match's?");
  if (live_outside.count > inside / 20 && static_cast<double>(live_outside.count) > 2 * frame_rate)
    refuse_frames(live_outside, "live play", "give each period's start and end frames there");
}

RawTrail& trail_of(RawMatch& raw, int team, std::string_view shirt) {
  constexpr std::size_t most_players = 500;
  for (RawPlayer& player : raw.players) {
    if (player.team == team && player.number == shirt) return player.trail;
  }
  if (raw.players.size() >= most_players)
    throw Refusal(formatted("there are more than {} players", most_players));
  return raw.players.emplace_back(RawPlayer{.number = std::string(shirt), .team = team}).trail;
}

}  // namespace

void read_tracab(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  raw.axes = {Axes::Unit::centimetres};
  std::vector<Period> periods;
  read_xml(*files.metadata,
           [&](const pugi::xml_document& document) { periods = read_periods(document, raw); });
  FrameTally outside;
  FrameTally live_outside;
  std::size_t inside = 0;
  read_lines(
      files.tracking,
      [&](std::string_view line) {
        const int frame = whole_number(number_in(take_field(line, ':')), "the frame");
        const auto period = std::ranges::find_if(
            periods, [&](const Period& each) { return each.first <= frame && frame <= each.last; });
        if (period == periods.end()) {
          outside.add(frame);
          if (lower_case(line).find("alive") != std::string::npos) live_outside.add(frame);
          return;
        }
        ++inside;
        if (line.find(':') == std::string_view::npos) throw Refusal("it is cut short before the ball");
        const auto see = [&](RawTrail& trail, std::string_view fields, bool with_height) {
          const std::optional<double> x = number_in(take_field(fields, ','));
          const std::optional<double> y = number_in(take_field(fields, ','));
          trail.add({period->number, frame}, x, y, with_height ? number_in(take_field(fields, ',')) : 0);
        };
        for (std::string_view targets = take_field(line, ':'); !targets.empty();) {
          std::string_view target = take_field(targets, ';');
          const std::optional<double> team = number_in(take_field(target, ','));
          take_field(target, ',');
          const std::optional<double> shirt = number_in(take_field(target, ','));
          // The other teams are officials and things that were not recognised.
          if ((team == 1 || team == 0) && shirt >= 0)
            see(trail_of(raw, team == 1 ? 0 : 1, number_text(*shirt)), target, false);
        }
        const std::string_view ball = take_field(line, ';');
        see(raw.ball, ball, true);
        if (lower_case(ball).find("dead") != std::string::npos) raw.dead.insert({period->number, frame});
      },
      progress);
  check_periods(files, periods, raw.frame_rate, outside, live_outside, inside);
}

}  // namespace understudy::soccer_files
