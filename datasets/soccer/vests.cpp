// GPS vests: tables of time, latitude and longitude, with a file or a column for each player.
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "common/progress.hpp"
#include "datasets/files.hpp"
#include "datasets/plain/times.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"
#include "datasets/table/headings.hpp"

namespace understudy::soccer_files {
namespace {

constexpr std::size_t most_readings = 20'000'000;
constexpr std::size_t most_wearers = 1000;

struct VestColumns {
  explicit VestColumns(const Table& table)
      : latitude(find_column(table,
                             {"latitude", "lat", "gpslatitude", "latitudedeg", "latitudedegrees", "latdeg"})),
        longitude(find_column(table, {"longitude", "lon", "lng", "long", "gpslongitude", "longitudedeg",
                                      "longitudedegrees", "londeg"})),
        time(find_column(table, {"timestamp", "exceltimestamp", "datetime", "gpstime", "time", "utctime",
                                 "times", "timems", "timestampms", "seconds", "elapsedtime"})),
        player(find_column(table, {"playerdisplayname", "playername", "athletename", "player", "athlete",
                                   "playerid", "athleteid"})),
        team(find_column(table, {"team"})),
        position(find_column(table, {"position"})) {}

  std::optional<std::size_t> latitude, longitude, time, player, team, position;
};

struct GpsFix {
  double time = 0;
  Vec2 place{};  ///< Degrees east and north, until it is put on the pitch.
};

struct Wearer {
  RawPlayer player;
  std::vector<GpsFix> readings;
};

/// The value that this share of them are below.
double quantile(std::vector<double> values, double share) {
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

/// 0 if the time never moves on.
double usual_step(const std::vector<GpsFix>& readings) {
  std::vector<double> steps;
  for (std::size_t at = 1; at < readings.size(); ++at) {
    if (readings[at].time > readings[at - 1].time) steps.push_back(readings[at].time - readings[at - 1].time);
  }
  return steps.empty() ? 0 : quantile(std::move(steps), 0.5);
}

double time_in(const Row& row, std::size_t column) {
  // A date with slashes can be read either way round, since all of one session's are the same.
  const bool day_first = !plain::instant_in(row[column], false);
  return plain::Clock{.day_first = day_first}.seconds_in(row, column);
}

/// A vest reads many times a second, which tells a spreadsheet's days, seconds and their thousandths apart.
void put_in_seconds(std::vector<GpsFix>& readings) {
  std::ranges::stable_sort(readings, {}, &GpsFix::time);
  const double step = usual_step(readings);
  const double unit = step < 1e-4 ? 86'400 : step < 8 ? 1 : step < 8e3 ? 1e-3 : step < 8e6 ? 1e-6 : 1e-9;
  for (GpsFix& reading : readings) reading.time *= unit;
}

/// A clock starts again at midnight, and on the hour once a spreadsheet has cut it to minutes and seconds.
void run_clock_on(std::vector<GpsFix>& readings) {
  double before = readings.front().time;
  double laps = 0;
  for (GpsFix& reading : readings) {
    const double lap = before < 3600 ? 3600 : 86'400;
    if (before < lap && before - reading.time > 0.9 * lap) laps += lap;
    before = std::exchange(reading.time, reading.time + laps);
  }
  std::ranges::stable_sort(readings, {}, &GpsFix::time);
}

/// Some repeat each fix beside their faster sensors' readings, or give all of a second's fixes one time.
void space_fixes(std::vector<GpsFix>& readings) {
  constexpr double longest_repeat = 0.25;
  const auto repeats = std::ranges::unique(readings, [](const GpsFix& kept, const GpsFix& next) {
    return next.place == kept.place && next.time - kept.time < longest_repeat;
  });
  readings.erase(repeats.begin(), repeats.end());
  const double step = usual_step(readings);
  for (auto first = readings.begin(), end = first; first != readings.end(); first = end) {
    end = std::ranges::upper_bound(first, readings.end(), first->time, {}, &GpsFix::time);
    for (auto each = first + 1; each < end; ++each)
      each->time += step * static_cast<double>(each - first) / static_cast<double>(end - first);
  }
}

/// The 7 of "player-7".
std::string shirt_in(const std::string& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  return name.size() - digits <= 2 ? name.substr(digits) : "";
}

class VestReader {
 public:
  void read(const fs::path& file, const Progress& progress) {
    const Table table(file);
    const VestColumns columns(table);
    const std::string name = name_of_recording(file);
    bool numbers = false;
    std::map<std::size_t, std::vector<GpsFix>> readings;
    table.for_each_row(
        [&](const Row& row) {
          const std::optional<double> north = row.number(*columns.latitude);
          const std::optional<double> east = row.number(*columns.longitude);
          if (!north || !east || (*north == 0 && *east == 0)) return;  // It has no fix.
          if (std::abs(*north) > 90) row.refuse(*columns.latitude, "must be in degrees, from -90 to 90");
          if (std::abs(*east) > 360) row.refuse(*columns.longitude, "must be in degrees");
          if (++count_ > most_readings)
            row.refuse(*columns.time,
                       "is past the limit of " + counted(most_readings, "reading") + "; split the session");
          numbers = spelled_number(row[*columns.time]).has_value();
          readings[wearer_of(row, columns, name)].push_back({time_in(row, *columns.time), {*east, *north}});
        },
        progress);
    for (auto& [wearer, own] : readings) {
      numbers ? put_in_seconds(own) : run_clock_on(own);
      if (usual_step(own) == 0) continue;
      space_fixes(own);
      std::ranges::copy(own, std::back_inserter(wearers[wearer].readings));
    }
  }

  std::vector<Wearer> wearers;
  std::vector<std::string> teams;

 private:
  std::size_t wearer_of(const Row& row, const VestColumns& columns, const std::string& file_name) {
    const std::string name = row.value(columns.player).empty() ? file_name : row.value(columns.player);
    const std::string side = row.value(columns.team);
    const auto [entry, added] = indices_.try_emplace({lower_case(side), name}, wearers.size());
    if (!added) return entry->second;
    if (wearers.size() == most_wearers)
      throw Refusal(formatted("{} is one more than the limit of {} players", in_quotes(name), most_wearers));
    const auto team =
        std::ranges::find_if(teams, [&](const auto& known) { return same_ignoring_case(known, side); }) -
        teams.begin();
    if (team == 2)
      throw Refusal(
          formatted("{} is in a third team, beside {}; take two at a time", in_quotes(name), listed(teams)));
    if (team == std::ssize(teams)) teams.push_back(side);
    wearers.push_back({{name, name, shirt_in(name), row.value(columns.position), static_cast<int>(team)}});
    return entry->second;
  }

  std::map<std::pair<std::string, std::string>, std::size_t> indices_;
  std::size_t count_ = 0;
};

/// Metres east and north of a place, on WGS 84. Over a pitch the Earth is flat to a millimetre.
Vec2 metres_from(Vec2 origin, Vec2 place) {
  constexpr double radius = 6'378'137;
  constexpr double eccentricity_squared = 0.00669438;
  constexpr double degree = std::numbers::pi / 180;
  const double sine = std::sin(origin.y * degree);
  const double bulge = 1 - (eccentricity_squared * sine * sine);
  return radius * degree / std::sqrt(bulge) *
         Vec2(std::remainder(place.x - origin.x, 360) * std::cos(origin.y * degree),
              (place.y - origin.y) * (1 - eccentricity_squared) / bulge);
}

/// Where the pitch lies on the Earth.
struct Ground {
  Vec2 origin{};  ///< Degrees.
  Vec2 along{1, 0};
  Vec2 centre{};  ///< From the origin, along and across.

  Vec2 place_of(Vec2 degrees) const {
    const Vec2 offset = metres_from(origin, degrees);
    return Vec2(glm::dot(offset, along), glm::dot(offset, Vec2(-along.y, along.x))) - centre;
  }

  /// Turns it to the way that the places are most spread, with +x to the east of -x. Returns their extent,
  /// without the share that lies farthest out on each side.
  Vec2 fit(const std::vector<Vec2>& places, double outliers) {
    Vec2 mean{};
    for (const Vec2 place : places) mean += metres_from(origin, place) / static_cast<double>(places.size());
    Vec2 spread{};
    for (const Vec2 place : places) {
      const Vec2 offset = metres_from(origin, place) - mean;
      spread += Vec2((offset.x * offset.x) - (offset.y * offset.y), 2 * offset.x * offset.y);
    }
    const double angle = std::atan2(spread.y, spread.x) / 2;
    along = {std::cos(angle), std::sin(angle)};
    Vec2 size{};
    for (const int axis : {0, 1}) {
      std::vector<double> values(places.size());
      std::ranges::transform(places, values.begin(), [&](Vec2 place) { return place_of(place)[axis]; });
      const double least = quantile(values, outliers);
      size[axis] = quantile(std::move(values), 1 - outliers) - least;
      centre[axis] = least + (size[axis] / 2);
    }
    return size;
  }
};

Ground ground_under(const std::vector<Wearer>& wearers) {
  constexpr double farthest = 130;
  std::array<std::vector<double>, 2> degrees;
  for (const Wearer& wearer : wearers) {
    for (std::size_t at = 0; at < wearer.readings.size(); at += 1 + (wearer.readings.size() / 5000)) {
      for (const int axis : {0, 1}) degrees.at(axis).push_back(wearer.readings[at].place[axis]);
    }
  }
  Ground ground{{quantile(degrees[0], 0.5), quantile(degrees[1], 0.5)}};
  std::vector<Vec2> places{ground.origin};
  for (std::size_t at = 0; at < degrees[0].size(); ++at) {
    const Vec2 place(degrees[0][at], degrees[1][at]);
    if (glm::length(metres_from(ground.origin, place)) < farthest) places.push_back(place);
  }
  ground.fit(places, 0.01);
  return ground;
}

Ground ground_of(const MatchFiles& files, const std::vector<Wearer>& wearers, RawMatch& raw) {
  std::vector<Vec2> corners;
  if (files.metadata) {
    read_json(*files.metadata, [&](const nlohmann::json& metadata) {
      raw.starts_leftward = starts_leftward(metadata);
      raw.pitch = {value_at<double>(metadata, "pitch_dimensions/0", raw.pitch.x),
                   value_at<double>(metadata, "pitch_dimensions/1", raw.pitch.y)};
      for (int corner = 0; corner < 4 && metadata.contains("corners"); ++corner) {
        corners.emplace_back(value_at<double>(metadata, formatted("corners/{}/1", corner)),
                             value_at<double>(metadata, formatted("corners/{}/0", corner)));
        if (!(glm::length(metres_from(corners.back(), corners.front())) < 300))
          throw Refusal(R"("corners" must be those of one pitch, each as [latitude, longitude])");
      }
    });
  }
  if (corners.empty()) {
    raw.notes.emplace_back(
        R"(the pitch is placed by where the players ran; for its true place, give its four "corners" in a metadata.json)");
    return ground_under(wearers);
  }
  Ground ground{corners[0]};
  raw.pitch = glm::round(ground.fit(corners, 0) * 10.0) / 10.0;
  return ground;
}

}  // namespace

bool is_vest_table(const Table& table) {
  const VestColumns columns(table);
  return columns.latitude && columns.longitude && columns.time && !names_actions(table);
}

void read_vests(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  constexpr double most_frames_a_second = 25;
  VestReader reader;
  for (std::size_t at = 0; at < files.vests.size(); ++at)
    reader.read(files.vests[at], part_of(progress, at, files.vests.size()));
  const auto refuse = [&](const std::string& cause) {
    throw Refusal(files.tracking.string() + ": " + cause);
  };
  std::erase_if(reader.wearers, [](const Wearer& wearer) { return wearer.readings.empty(); });
  double step = INFINITY;
  double start = INFINITY;
  for (Wearer& wearer : reader.wearers) {
    std::ranges::stable_sort(wearer.readings, {}, &GpsFix::time);
    start = std::min(start, wearer.readings.front().time);
    if (const double own = usual_step(wearer.readings); own > 0) step = std::min(step, own);
  }
  if (step > 2)
    refuse("no vest has a fix at least every 2 s; export the raw readings, with their full times");
  raw.frame_rate = std::clamp(std::round(1 / step), 1.0, most_frames_a_second);
  raw.surveyed = true;
  const Ground ground = ground_of(files, reader.wearers, raw);
  for (std::size_t team = 0; team < reader.teams.size(); ++team) {
    if (!reader.teams[team].empty()) raw.teams.at(team) = reader.teams[team];
  }
  for (Wearer& wearer : reader.wearers) {
    // Each vest ticks on its own beat, so its frames are counted from its own first.
    const double first = wearer.readings.front().time;
    double last = -1;
    for (const GpsFix& reading : std::exchange(wearer.readings, {})) {
      const double frame =
          std::round((first - start) * raw.frame_rate) + std::round((reading.time - first) * raw.frame_rate);
      if (!(frame < 1e9)) refuse("the vests' times lie years apart; give each session a folder of its own");
      if (std::exchange(last, frame) == frame) continue;
      const Vec2 place = ground.place_of(reading.place);
      wearer.player.trail.add({1, static_cast<int>(frame)}, place.x, place.y);
    }
    raw.players.push_back(std::move(wearer.player));
  }
}

}  // namespace understudy::soccer_files
