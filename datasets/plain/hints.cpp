// What a column's heading suggests.
#include <algorithm>
#include <regex>

#include "common/text.hpp"
#include "datasets/plain/profile.hpp"
#include "datasets/plain/times.hpp"

namespace understudy::plain {
namespace {

/// None of ours is longer, and a regular expression's stack grows with its text.
constexpr std::size_t longest_heading = 80;

/// "Episode ID" and "episode_id" are one name.
std::string letters_of(std::string_view heading) {
  std::string name = lower_case(heading);
  std::erase_if(name, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; });
  return name;
}

const std::string numbered = "(id|index|idx|number|num|no|nr)";
const std::string clocks =
    "time|timestamp|t|ts|elapsed|(elapsed|game|sim|wall|unix|real|utc|local|date)time|timeelapsed|clock|"
    "timeutc|timestamputc";
const std::string people =
    "(player|person|user|participant|subject|operator|teacher|pilot|driver|demonstrator|author|tester|coach|"
    "student|athlete|account|session|day|date|steam|device|host)";
const std::string episodes = "(ep|eps|trajectory|traj|rollout|demo|demonstration)";
const std::string groups =
    "(game|match|run|trial|attempt|experiment|recording|seed|layout|seat|agent|env|version|split|source|"
    "file)";

/// The first that matches counts.
const std::vector<std::pair<std::regex, Hint>>& hints() {
  static const auto all = [] {
    using enum Hint;
    const std::vector<std::pair<std::string, Hint>> patterns{
        {"unnamed[0-9]+|indexlevel[0-9]+", row_index},
        {"episode" + numbered + "?|" + episodes + numbered, episode},
        {"step|(step|timestep|frame|tick)" + numbered, step},
        {"timesteps?|frame|ticks?|iter|iteration|(step|frame|tick)count(er)?|(global|episode|env)step",
         counter},
        {"|i|n|seq|sequence|count|counter|level0|(row|line|sample|record)?" + numbered + "?", row_number},
        {"time|timestamp", time},
        {"(" + clocks +
             ")(in)?(s|secs?|seconds|[mun]s(ec)?|millis|(milli|micro|nano)seconds|mins?|minutes)?|secs?|"
             "seconds|ms|millis|milliseconds",
         elapsed},
        {"episodestarts?|isfirst", start},
        {"(next|is)?(terminated|terminals?|terminations?)", terminated},
        {"(next|is)?(truncated|truncations?)|timeouts", truncated},
        {"(next|is)?dones?|islast|episodeends?", done},
        {"(next)?rewards?|rews?", reward},
        {"(" + people + "|" + groups + "|play)(" + numbered +
             "|name|uuid)|.*(email|emailaddress|username|nickname|gamertag)|"
             "(first|last|full|sur)name|ip(address)?|phone(number)?|[ug]uid|recordedby|"
             "(opponent|partner|teammate|player[0-9]|p[0-9])name",
         identity},
        {people + "|name|who|mail|login", person},
        {groups + "|" + episodes + "|(random|env)seed", group},
        {"task" + numbered + "?", task},
        {"notes|comments?|remarks?|description|infos?", remark},
        {"actions?(log)?probs?|actionispad|(episode|total|cumulative|cum)(rewards?|returns?)|"
         "returns?togo|discount|nextsuccess|(next|new)(observation|state).*|nextobs[0-9]*",
         outcome}};
    return std::vector<std::pair<std::regex, Hint>>(patterns.begin(), patterns.end());
  }();
  return all;
}

}  // namespace

Hint hint_of(std::string_view heading) {
  if (heading.empty()) return Hint::row_index;
  const std::string name = letters_of(heading);
  for (const auto& [pattern, hint] : hints()) {
    if (name.size() <= longest_heading && std::regex_match(name, pattern)) return hint;
  }
  const std::string lower = lower_case(heading);
  // Gymnasium's `info` comes with the reward, and so does whatever LeRobot puts under `next`.
  if (lower.starts_with("info.") || lower.starts_with("infos.") || lower.starts_with("next.") ||
      lower.starts_with("next_obs_"))
    return Hint::outcome;
  const std::string_view word = std::string_view(lower).substr(0, lower.find_first_of("_[. "));
  const bool acts = word == "action" || word == "actions" || lower == "acts";
  return acts && !name.ends_with("mask") && !name.ends_with("masks") && !name.ends_with("allowed")
             ? Hint::action
             : Hint::none;
}

double unit_in(std::string_view heading) {
  static const std::regex last_word(R"(.*[^a-z]([a-z]+)[\])]?)");
  if (heading.size() > longest_heading) return 0;
  std::smatch found;
  const std::string lower = lower_case(heading);
  if (std::regex_match(lower, found, last_word) && seconds_in_unit(found.str(1)) > 0)
    return seconds_in_unit(found.str(1));
  // In camel case, as in "timeMs".
  const auto capital = std::ranges::find_if(heading.rbegin(), heading.rend(),
                                            [](unsigned char letter) { return std::isupper(letter) != 0; });
  const double unit =
      capital != heading.rend() ? seconds_in_unit(lower.substr(heading.rend() - capital - 1)) : 0;
  return unit > 0 ? unit : lower.ends_with("ms") || lower.ends_with("millis") ? 1e-3 : seconds_in_unit(lower);
}

std::string before_next(std::string_view heading) {
  static const std::regex next(
      R"((?:next|new|after|n)[_. ]?(.+)|(.+?)(?:[_. ]?(?:next|prime|tp1|t\+1|new|after)|'))",
      std::regex::icase);
  std::match_results<std::string_view::const_iterator> found;
  if (heading.size() > longest_heading || !std::regex_match(heading.begin(), heading.end(), found, next))
    return {};
  return found[1].matched ? found[1] : found[2];
}

}  // namespace understudy::plain
