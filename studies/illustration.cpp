#include "studies/illustration.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "playbook/editing/cards.hpp"
#include "render/graph/picture.hpp"
#include "render/solid/gltf.hpp"
#include "studies/quality_survey.hpp"

namespace understudy {
namespace {

constexpr int usual_gif_width = 800;
/// The paths of a longer play would be a tangle, so only some of it is shown.
constexpr double longest_shown_whole = 20;
constexpr double usual_path_seconds = 5;

constexpr double seconds_before_a_moment = 1;

bool moves(const Timing& timing, const Plate& plate) {
  return !timing.time && is_animated(format_of(plate.file));
}

double usual_seconds(double length, const Timing& timing, const Plate& plate) {
  return moves(timing, plate) || length <= longest_shown_whole ? longest_shown_whole : usual_path_seconds;
}

void save(PlayPictures& pictures, const Timing& timing, const Plate& plate) {
  if (moves(timing, plate)) {
    save_animation(pictures.animation(plate.look), plate.file, plate.width.value_or(usual_gif_width),
                   plate.progress, plate.force);
  } else {
    plate.save(timing.time ? pictures.last_moment(plate.look) : pictures.paths(plate.look));
  }
}

const Atlas::Graph& graph_named(const Atlas& atlas, const std::string& actuator) {
  std::vector<std::string> taught;
  for (const Atlas::Graph& graph : atlas.graphs()) {
    if (graph.levels.empty()) continue;
    if (actuator.empty() || actuator == graph.actuator) return graph;
    taught.push_back(graph.actuator);
  }
  if (taught.empty()) throw Refusal("it has learned nothing yet, so it has no graph; teach it first");
  throw Refusal(
      formatted("it has no graph for an actuator {}; choose from {}", in_quotes(actuator), listed(taught)));
}

}  // namespace

void Plate::save(const Scene& scene) const {
  save_picture(scene, file, width.value_or(usual_picture_width), force);
}

Span Timing::within(double length, double usual_seconds) const {
  const double start = time.value_or(from);
  if (std::isnan(start + seconds.value_or(0))) throw Refusal("a time must be a number of seconds");
  if (start > length + 1e-9)
    throw Refusal(
        formatted("it lasts {:.4g} s, so it has nothing at {} s; choose an earlier time", length, start));
  if (!time) return {from, std::min(seconds.value_or(usual_seconds), length - from)};
  const double before = std::min(*time, seconds_before_a_moment);
  return {*time - before, before};
}

void illustrate_playbook(const std::vector<Play>& plays, std::size_t cards, const Plate& plate, Sheet sheet) {
  const std::size_t cards_on_a_page = plays_on_a_page(sheet, cards);
  const bool pdf = format_of(plate.file) == PictureFormat::pdf;
  if (!pdf && plays.size() > cards_on_a_page) {
    throw Refusal(formatted("{} need more than one page of {}; print them to a .pdf file",
                            counted(plays.size(), "play"), counted(cards_on_a_page, "card")));
  }
  std::vector<Scene> pages;
  LoadedFiles files;
  for (std::size_t first = 0; first < plays.size(); first += cards_on_a_page) {
    std::vector<Rehearsal> page;
    for (const Play& play :
         std::span(plays).subspan(first, std::min(cards_on_a_page, plays.size() - first))) {
      const Rehearsal& rehearsal = page.emplace_back(play, files);
      if (!rehearsal.problem().empty())
        throw Refusal(formatted("{}: {}", in_quotes(play.name), rehearsal.problem()));
      files = rehearsal.files();
    }
    pages.push_back(sheet_of(sheet, page, first, cards, plate.look.palette));
    if (plate.progress)
      plate.progress(static_cast<double>(first + page.size()) / static_cast<double>(plays.size()));
  }
  if (!pdf) return plate.save(pages.front());
  save_pages(pages, plate.file, letter_page * (plate.width ? 0.75 * *plate.width / letter_page.x : 1),
             plate.force);
}

void illustrate_play(const Play& play, const World& world, const Timing& timing, const Plate& plate) {
  PlayPictures pictures(game_named(play.game), world,
                        timing.within(play.seconds, usual_seconds(play.seconds, timing, plate)),
                        play.name.empty() ? plate.title : play.name);
  if (play.ball.track.empty()) {
    Scene lines = game_named(play.game).artist().field(plate.look.palette);
    lines.shapes.clear();
    draw_rules(Rehearsal(play), {.palette = plate.look.palette, .opacity = 0.5}, lines);
    pictures.plan = std::move(lines.shapes);
  }
  save(pictures, timing, plate);
}

void illustrate_tracking(const Tracking& play, const Timing& timing, const Policy* ghost,
                         const TrackingFilter& filter, const Plate& plate) {
  const Game& game = game_for(play.sport);
  const TrackedSport& sport = *game.info.tracking;
  const double length = play.seconds_in_play();
  const Span span =
      timing.within(length, ghost != nullptr ? sport.ghost_seconds : usual_seconds(length, timing, plate));
  const Excerpt excerpt = sport.excerpt(play, filter, span);
  std::vector<Ghost> ghosts;
  if (ghost != nullptr)
    ghosts = ghosts_of(game, excerpt, *agent_driver(game, *ghost), span.from + span.seconds);
  PlayPictures pictures(game, excerpt.world, span, excerpt.title, std::move(ghosts));
  save(pictures, timing, plate);
}

void illustrate_solid(const Footage& footage, const animation::Motion& motion, const Timing& timing,
                      const Plate& plate) {
  constexpr double usual_clip_seconds = 30;
  const std::string glb =
      glb_of(footage, motion, timing.within(footage.match->seconds(), usual_clip_seconds), plate.progress);
  const bool page = lower_case(plate.file.extension().string()) == ".html";
  must(save_file(plate.file, page ? webxr_page(footage.match->name, glb) : glb, picture_named(plate.file),
                 plate.force));
}

bool is_solid(const std::filesystem::path& file) {
  const std::string ending = lower_case(file.extension().string());
  return ending == ".glb" || ending == ".html";
}

void illustrate_graph(const Policy& policy, const GraphChoice& choice, const Plate& plate) {
  const Atlas atlas(policy, plate.progress);
  const Atlas::Graph& graph = graph_named(atlas, choice.actuator);
  const std::size_t level = choice.zoom.value_or(usual_level(graph));
  if (level >= graph.levels.size()) {
    throw Refusal(formatted("the graph of {} has no zoom level {}; choose from 0 to {}",
                            in_quotes(graph.actuator), level, graph.levels.size() - 1));
  }
  const std::size_t nodes = graph.levels[level].nodes.size();
  if (choice.node && (*choice.node < 1 || *choice.node > nodes))
    throw Refusal(formatted("zoom level {} has no node {}; choose from 1 to {}", level, *choice.node, nodes));
  if (is_dot(plate.file))
    return must(save_file(plate.file, dot_of(graph, level), picture_named(plate.file), plate.force));

  const auto around = choice.node ? std::optional(*choice.node - 1) : std::nullopt;
  const Scene scene =
      poster_of(graph, level, around, plate.title,
                {{policy.schema(), policy.labels()}, graph.actuator, choice.numbers}, plate.look.palette);
  // A large graph gets the pixels that its text needs.
  const double legible =
      std::clamp<double>(scene.bounds.size().x, usual_picture_width, 0.9 * largest_picture_side);
  save_picture(scene, plate.file, plate.width.value_or(static_cast<int>(legible)), plate.force);
}

void illustrate_quality(const Policy& policy, const Plate& plate) {
  const Game* game = game_with(policy.schema(), policy.labels());
  if (game == nullptr)
    throw Refusal("it is from an outside game, which cannot be played here; try 'understudy weak-spots'");
  const QualitySurvey survey = survey_quality(*game, policy, Practice::Setup::usual(*game, policy),
                                              usual_survey_minutes, plate.progress);
  Scene scene = picture_of(*game, survey, plate.look.palette);
  add_heading(
      plate.title,
      formatted("mean quality {:.0f}% in {} minutes of its own play", 100 * survey.quality, survey.minutes),
      plate.look.palette, scene);
  plate.save(scene);
}

bool is_dot(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".dot";
}

}  // namespace understudy
