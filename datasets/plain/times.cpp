#include "datasets/plain/times.hpp"

#include <chrono>
#include <cmath>
#include <map>

#include "common/text.hpp"
#include "datasets/categories.hpp"

// The standard library parses one given format, and logs have too many to try in turn on every row.
namespace understudy::plain {
namespace {

constexpr double hour = 3600;

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest(text) {}

  bool take(std::string_view word) {
    if (!rest.starts_with(word)) return false;
    rest.remove_prefix(word.size());
    return true;
  }

  std::string_view digits(std::size_t most = 9) {
    const std::string_view taken = rest.substr(0, std::min(rest.find_first_not_of("0123456789"), most));
    rest.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest;
};

int whole(std::string_view digits) {
  return static_cast<int>(parse_number(digits).value_or(0));
}

/// Days since 1970. If there is no date, nothing is taken.
std::optional<double> take_date(Scanner& text, bool day_first) {
  Scanner ahead = text;
  const std::string_view first = ahead.digits(4);
  const std::string_view mark = ahead.rest.substr(0, 1);
  if (first.empty() || (mark != "-" && mark != "/" && mark != ".")) return {};
  ahead.take(mark);
  const std::string_view second = ahead.digits(2);
  const std::string_view third = ahead.take(mark) ? ahead.digits(4) : "";
  // Without a time after it, 1.2.10 is likelier a version.
  const bool short_year = third.size() == 2 && ahead.rest.find(':') != std::string_view::npos;
  if (second.empty() || third.empty() || (first.size() != 4 && third.size() != 4 && !short_year)) return {};
  const auto date_of = [](int year, std::string_view month, std::string_view day) {
    return std::chrono::year(year) / (whole(month) % 100) / std::min(whole(day), 99);
  };
  const int year = whole(third) + (short_year ? 2000 : 0);
  const auto date = first.size() == 4          ? date_of(whole(first), second, third)
                    : day_first || mark == "." ? date_of(year, second, first)
                                               : date_of(year, first, second);
  if (!date.ok()) return {};
  text = ahead;
  return std::chrono::sys_days(date).time_since_epoch().count();
}

/// Seconds east of UTC.
std::optional<double> zone_in(Scanner text) {
  static const std::map<std::string_view, double> named{
      {"wet", 0},  {"west", 1}, {"bst", 1},  {"cet", 1},  {"cest", 2}, {"eet", 2},
      {"eest", 3}, {"jst", 9},  {"z", 0},    {"est", -5}, {"edt", -4}, {"cst", -6},
      {"cdt", -5}, {"mst", -7}, {"mdt", -6}, {"pst", -8}, {"pdt", -7}};
  if (named.contains(text.rest)) return named.at(text.rest) * hour;
  if (!text.take("utc")) text.take("gmt");
  if (text.rest.empty()) return 0;
  const double sign = text.take("+") ? 1 : text.take("-") ? -1 : 0;
  const std::string_view hours = text.digits(2);
  text.take(":");
  const double east = sign * ((whole(hours) * hour) + (whole(text.digits(2)) * 60));
  if (sign == 0 || hours.empty() || !(text.rest.empty() || text.take(" utc") || text.take("["))) return {};
  return east;
}

/// Alone, two parts are minutes and seconds, as on a game's clock.
std::optional<double> clock_in(Scanner text, bool dated) {
  const std::string_view first = text.digits();
  if (first.empty() || !text.take(":")) return {};
  const std::string_view second = text.digits(2);
  const bool three = text.take(":");
  const std::string_view third = three ? text.digits(2) : "";
  if (second.size() != 2 || whole(second) > 59 || (three && third.size() != 2) || whole(third) > 60)
    return {};
  double fraction = 0;
  if (text.take(".") || text.take(",")) {
    fraction = parse_number("0." + std::string(text.digits(20))).value_or(0);
  } else if (text.take(":")) {
    const std::string_view thousandths = text.digits();
    if (thousandths.size() != 3) return {};
    fraction = whole(thousandths) / 1000.0;
  }
  text.take(" ");
  const bool morning = text.take("am") || text.take("a.m.");
  const bool evening = !morning && (text.take("pm") || text.take("p.m."));
  text.take(" ");
  const std::optional<double> zone = zone_in(text);
  if (!zone || ((morning || evening) && whole(first) > 12)) return {};
  if (!three && !dated && !morning && !evening) return (whole(first) * 60.0) + whole(second) + fraction;
  const int hours = morning || evening ? (whole(first) % 12) + (evening ? 12 : 0) : whole(first);
  return (hours * hour) + (whole(second) * 60) + whole(third) + fraction - *zone;
}

}  // namespace

double seconds_in_unit(std::string_view unit) {
  static const std::map<std::string_view, double> units{{"min", 60},
                                                        {"mins", 60},
                                                        {"minutes", 60},
                                                        {"s", 1},
                                                        {"sec", 1},
                                                        {"secs", 1},
                                                        {"seconds", 1},
                                                        {"ms", 1e-3},
                                                        {"msec", 1e-3},
                                                        {"millis", 1e-3},
                                                        {"milliseconds", 1e-3},
                                                        {"us", 1e-6},
                                                        {"usec", 1e-6},
                                                        {"microseconds", 1e-6},
                                                        {"ns", 1e-9},
                                                        {"nsec", 1e-9},
                                                        {"nanoseconds", 1e-9}};
  const auto found = units.find(unit);
  return found != units.end() ? found->second : 0;
}

std::optional<Instant> instant_in(std::string_view cell, bool day_first) {
  if (cell.empty() || cell[0] < '0' || cell[0] > '9') return {};
  const std::string plain = folded(cell);
  Scanner text(plain);
  if (const std::optional<double> days = take_date(text, day_first)) {
    if (text.rest.empty()) return Instant{*days * 24 * hour, true, false};
    text.take(",");
    const auto clock =
        text.take(" ") || text.take("t") || text.take("_") ? clock_in(text, true) : std::nullopt;
    return clock ? std::optional(Instant{(*days * 24 * hour) + *clock, true}) : std::nullopt;
  }
  if (const std::optional<double> clock = clock_in(text, false)) return Instant{*clock};

  const std::size_t end = std::min(text.rest.find_first_not_of("0123456789."), text.rest.size());
  const std::optional<double> count = parse_number(text.rest.substr(0, end));
  text.rest = trimmed(text.rest.substr(end));
  if (!count) return {};
  if (const double unit = seconds_in_unit(text.rest); unit > 0) return Instant{*count * unit};
  if (!text.take("days ") && !text.take("days, ") && !text.take("day, ")) return {};
  const std::optional<double> clock = clock_in(text, true);
  return clock ? std::optional(Instant{(*count * 24 * hour) + *clock}) : std::nullopt;
}

double Clock::seconds_in(const Row& row, std::size_t column) const {
  if (means_missing(row[column])) row.refuse(column, "needs a time; fill it in or remove the row");
  // Dividing keeps 33 ms the same number as 0.033 s.
  if (spelled_number(row[column]))
    return unit < 1 ? *row.number(column) / std::round(1 / unit) : *row.number(column) * unit;
  const std::optional<Instant> instant = instant_in(row[column], day_first);
  if (!instant) row.refuse(column, "must be a number, or a time such as 2024-01-31 18:05:30.2 or 6:05:30 PM");
  return instant->seconds;
}

}  // namespace understudy::plain
