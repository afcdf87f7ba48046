#include "studies/blind_test.hpp"

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"
#include "datasets/json.hpp"
#include "engine/engine.hpp"
#include "render/html.hpp"
#include "render/picture.hpp"

namespace understudy {
namespace {

using Json = nlohmann::json;

constexpr double clip_frame_rate = 20;
constexpr double earliest_start = 10, latest_start = 60;
constexpr std::size_t size_limit = 1 << 20;

constexpr std::string_view player_page = R"(
<p>Watch the <strong>orange</strong> side. In each clip it is either the teacher, or a clone that learned from him. Say which.</p>
<p id="count" aria-live="polite"></p>
<div id="watching">
<canvas width="960"></canvas>
<p><button id="teacher">The teacher</button><button id="clone">The clone</button><button id="again">Play again</button></p>
</div>
<p id="done" hidden><a download="answers.json">Save your answers</a>, and give the file to whoever set the test.</p>
<script>
const { test, clips, field, teams, radius, frameRate } = JSON.parse(document.getElementById("clips").textContent);
const element = (selector) => document.querySelector(selector);
const canvas = element("canvas");
const pen = canvas.getContext("2d");
const scale = canvas.width / (field.right - field.left);
canvas.height = scale * (field.top - field.bottom);
const answers = [];
let began = performance.now();

function path(points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function disc(x, y, size, colour) {
  pen.beginPath();
  pen.arc(x, y, size, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

function draw(now) {
  const frames = clips[answers.length];
  if (!frames) return;
  pen.setTransform(scale, 0, 0, -scale, -scale * field.left, scale * field.top);
  pen.fillStyle = "#1f3a30";
  pen.fillRect(field.left, field.bottom, field.right - field.left, field.top - field.bottom);
  pen.strokeStyle = "#6f8f82";
  pen.lineWidth = 1.5 / scale;
  for (const line of field.lines) {
    path(line);
    pen.stroke();
  }
  const place = Math.min(Math.max(now - began, 0) / 1000 * frameRate, frames.length - 1);
  const [before, after] = [frames[Math.floor(place)], frames[Math.ceil(place)]];
  const at = (index) => (before[index] + (after[index] - before[index]) * (place % 1)) / 100;
  teams.forEach((team, index) => disc(at(2 * index), at(2 * index + 1), radius, team ? "#56b4e9" : "#e8762c"));
  disc(at(2 * teams.length), at(2 * teams.length + 1), radius / 2, "#fff");
  requestAnimationFrame(draw);
}

function show() {
  const finished = answers.length === clips.length;
  began = performance.now();
  element("#count").textContent = finished ? "That was the last clip." : `Clip ${answers.length + 1} of ${clips.length}`;
  element("#watching").hidden = finished;
  element("#done").hidden = !finished;
  element("#done a").href = "data:application/json," + encodeURIComponent(JSON.stringify({ version: 1, test, answers }));
}

for (const answer of ["teacher", "clone"]) {
  element("#" + answer).onclick = () => {
    answers.push(answer);
    show();
  };
}
element("#again").onclick = show;
show();
requestAnimationFrame(draw);
</script>
)";

/// Each frame has every player's place and then the ball's, in centimetres.
Json clip_of(const TeamGame& game, World world, double from, double seconds) {
  Json frames = Json::array();
  for (int frame = 0; frame <= seconds * clip_frame_rate; ++frame) {
    step_until(game, world, from + frame / clip_frame_rate);
    Json& places = frames.emplace_back();
    const auto add = [&](Vec2 place) {
      for (const double metres : {place.x, place.y}) places.push_back(std::lround(100 * metres));
    };
    for (const Player& player : world.players) add(player.position);
    add(Vec2(world.ball.position));
  }
  return frames;
}

/// The outlines of the field's markings.
Json field_of(const Scene& scene) {
  Json field{{"left", scene.bounds.low.x},
             {"right", scene.bounds.high.x},
             {"bottom", scene.bounds.low.y},
             {"top", scene.bounds.high.y},
             {"lines", Json::array()}};
  for (const Shape& shape : scene.shapes) {
    std::vector<Vec2> points;
    if (const auto* line = std::get_if<Line>(&shape)) points = line->points;
    if (const auto* polygon = std::get_if<Polygon>(&shape);
        polygon != nullptr && polygon->outline.colour.alpha > 0) {
      points = polygon->corners;
      points.push_back(points[0]);
    }
    if (const auto* disc = std::get_if<Disc>(&shape))
      points = arc(disc->centre, disc->radius, 0, 2 * std::numbers::pi, 48);
    Json& outline = field["lines"].emplace_back(Json::array());
    for (const Vec2 point : points) outline.push_back({point.x, point.y});
  }
  return field;
}

/// `list` is the key that it has a verdict for each clip under.
Json read_verdicts(const std::filesystem::path& file, const char* list) {
  return at_place(file.string(), [&, text = must(read_file(file, size_limit))] {
    Json read = parse_json(text);
    const auto is_verdict = [](const Json& item) { return item == "teacher" || item == "clone"; };
    if (!read.is_object() || !read.contains("test") || !read[list].is_array() ||
        !std::ranges::all_of(read[list], is_verdict))
      throw Refusal(formatted(
          "it must have a 'test', and a list '{}' of 'teacher' or 'clone'; name the key first", list));
    if (read["version"] > 1) throw Refusal("it comes from a newer Understudy; upgrade to read it");
    return read;
  });
}

}  // namespace

BlindPapers set_blind_test(const TeamGame& game, const Side& clone, const Side& teacher,
                           const BlindTest& test) {
  Random random(test.seed);
  std::vector<std::string> truths(test.clips, "teacher");
  std::fill_n(truths.begin(), (test.clips + random.below(2)) / 2, "clone");
  random.shuffle(std::span(truths));
  const std::array teams{team_for(game, clone), team_for(game, teacher)};
  Json shown{{"field", field_of(game.artist().field(screen_palette))},
             {"radius", game.artist().player_radius()},
             {"frameRate", clip_frame_rate}};
  for (const std::string& truth : truths) {
    World world = game.line_up(teams[truth == "clone" ? 0 : 1], teams[1], match_seed(random.next(), 0));
    shown["clips"].push_back(
        clip_of(game, std::move(world), random.uniform(earliest_start, latest_start), test.seconds));
  }
  for (const Player& player : game.reset(0).players) shown["teams"].push_back(player.team);
  shown["test"] = formatted("{:08x}", crc32(shown["clips"].dump()));
  return {
      html_page("Teacher or clone?", formatted(R"(<script id="clips" type="application/json">{}</script>{})",
                                               shown.dump(), player_page)),
      Json{{"version", 1}, {"test", shown["test"]}, {"truths", truths}}.dump(1) + '\n'};
}

double BlindScore::chance() const {
  const auto count = static_cast<double>(answered);
  double sum = 0;
  double log_ways = 0;
  for (std::size_t wrong = 0; wrong <= answered - right; ++wrong) {
    sum += std::exp(log_ways - count * std::numbers::ln2);
    log_ways += std::log((count - static_cast<double>(wrong)) / (static_cast<double>(wrong) + 1));
  }
  return std::min(sum, 1.0);
}

BlindScore score_blind_test(const std::filesystem::path& key,
                            const std::vector<std::filesystem::path>& answers) {
  const Json truths = read_verdicts(key, "truths");
  std::vector<int> leads(truths["truths"].size());  // Of the right answers over the wrong.
  for (auto file = answers.begin(); file != answers.end(); ++file) {
    const Json guesses = read_verdicts(*file, "answers");
    if (std::any_of(answers.begin(), file, [&](const auto& earlier) { return equivalent(earlier, *file); }))
      throw Refusal(file->string() + ": this file is named twice; name each judge's answers once");
    if (truths["test"] != guesses["test"])
      throw Refusal(file->string() + ": these answers are to another test than " + key.string());
    if (guesses["answers"].size() != leads.size())
      throw Refusal(formatted("{}: it has {} answers for {} clips", file->string(), guesses["answers"].size(),
                              leads.size()));
    for (std::size_t clip = 0; clip < leads.size(); ++clip)
      leads[clip] += truths["truths"][clip] == guesses["answers"][clip] ? 1 : -1;
  }
  BlindScore score;
  for (std::size_t clip = 0; clip < leads.size(); ++clip) {
    if (leads[clip] == 0) continue;
    const bool right = leads[clip] > 0;
    const bool clone = truths["truths"][clip] == "clone";
    ++score.answered;
    score.right += right ? 1 : 0;
    score.clone_clips += clone ? 1 : 0;
    score.clone_taken_for_teacher += clone && !right ? 1 : 0;
  }
  return score;
}

}  // namespace understudy
