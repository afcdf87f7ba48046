#include <algorithm>
#include <iostream>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/file_kind.hpp"
#include "datasets/match_files.hpp"
#include "datasets/recording_file.hpp"
#include "engine/agent_driver.hpp"
#include "engine/play/stage.hpp"
#include "playbook/editing/cards.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/library.hpp"
#include "playbook/matchups.hpp"
#include "studies/footage_file.hpp"
#include "studies/illustration.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path file;
  Output output;
  std::optional<int> width;
  std::string theme;
  Timing timing;
  bool rules = false;
  bool paths = false;
  std::optional<std::size_t> cards;
  std::string search;
  std::string sheet = sheet_names[0];
  std::vector<std::string> against;
  std::uint64_t seed = 1;
  std::filesystem::path map;
  std::string play;
  Inputs tracking = command_inputs();
  std::filesystem::path ghost;
  std::filesystem::path motion;
  std::string heat;
  int team = 1;
  GraphChoice graph;
  const CLI::App* parsed = nullptr;
};

class Render {
 public:
  explicit Render(const Options& options) : options_(options) {}

  void run() {
    const std::filesystem::path& file = options_.file;
    const std::filesystem::path& output = options_.output.path;
    const bool pdf = !is_dot(output) && !is_solid(output) && format_of(output) == PictureFormat::pdf;
    const bool paper = options_.theme.empty() ? pdf : options_.theme == "paper";
    plate_ = {output,
              options_.width,
              {paper ? paper_palette : screen_palette, {}, options_.rules},
              file.filename().string(),
              progress_bar("Drawing"),
              options_.output.force};
    options_.output.check_place({file});

    if (is_solid(output)) return solid();
    const FileKind kind = kind_of(file);
    if (kind == FileKind::practice_plan)
      throw Refusal(file.string() + ": this is a practice plan; print it with 'understudy share'");
    if (kind == FileKind::playbook) return playbook();
    if (kind == FileKind::match || kind == FileKind::folder || kind == FileKind::table) return tracking(kind);
    if (kind == FileKind::policy) return policy();
    if (kind == FileKind::recording) return recording();
    play();
  }

 private:
  /// Refuses the options that mean nothing for this picture.
  void takes(std::string_view picture, std::vector<std::string_view> names) const {
    if (is_dot(plate_.file) && std::ranges::count(names, "--zoom") == 0)
      throw CLI::ValidationError(
          formatted("only a policy's graph goes to a .dot file, and this is {}", picture));
    names.insert(names.end(), {"FILE", "--output", "--force", "--width", "--theme"});
    for (const CLI::Option* option : options_.parsed->get_options()) {
      if (option->count() > 0 && std::ranges::count(names, option->get_name()) == 0)
        throw CLI::ValidationError(formatted("{} does not apply to {}", option->get_name(), picture));
    }
  }

  /// Puts the file's name in front of any refusal.
  void drawing(const std::function<void()>& work) const { at_place(options_.file.string(), work); }

  void heat_map(const std::function<void(Presence&)>& fill) const {
    if (options_.heat == "quality") throw CLI::ValidationError("only a policy has a heat map of quality");
    drawing([&] {
      Presence presence(options_.heat == "ball" ? Presence::Of::ball : Presence::Of::players);
      fill(presence);
      plate_.save(presence.picture(plate_.title, plate_.look.palette));
    });
  }

  bool asks_for_a_run() const {
    const auto given = [&](const char* name) { return options_.parsed->count(name) > 0; };
    return is_animated(format_of(plate_.file)) ||
           std::ranges::any_of(
               std::array{"--paths", "--time", "--from", "--seconds", "--rules", "--seed", "--heat", "--map"},
               given);
  }

  Sheet sheet() const {
    return static_cast<Sheet>(std::ranges::find(sheet_names, options_.sheet) - sheet_names.begin());
  }

  void side_by_side() const {
    constexpr std::size_t runs = 200;
    takes("a play against several defences", {"--against", "--seed"});
    const Play play = open_play(options_.file);
    drawing([&] {
      std::vector<Play> cards;
      for (const Matchup& matchup :
           against_each(play, options_.against, runs, options_.seed, plate_.progress))
        cards.push_back(matchup.card());
      illustrate_playbook(cards, std::min(cards.size(), most_cards_on_a_page), plate_);
    });
  }

  void playbook() const {
    takes("a playbook", {"--cards", "--search", "--sheet"});
    const Library library = Library::of(options_.file);
    if (!library.problems.empty()) throw Refusal(library.problems.front());
    std::vector<Play> plays;
    for (const Library::Entry* entry : library.search(options_.search)) plays.push_back(entry->play);
    drawing([&] {
      if (plays.empty()) throw Refusal("no play has all the words of --search");
      illustrate_playbook(plays, options_.cards.value_or(usual_cards_on_a_page), plate_, sheet());
    });
  }

  void play() const {
    if (options_.against.size() > 1) return side_by_side();
    if (sheet() != Sheet::cards) takes("a printed play", {"--sheet", "--against"});
    options_.heat.empty()
        ? takes("a play", {"--sheet", "--against", "--paths", "--time", "--from", "--seconds", "--rules",
                           "--seed", "--map"})
        : takes("a play's heat map", {"--heat", "--team", "--from", "--seconds", "--seed", "--map"});
    Play play = open_play(options_.file);
    if (!options_.map.empty()) play.map = options_.map.string();
    if (!options_.against.empty()) drawing([&] { play = against(play, options_.against[0]); });
    if (sheet() != Sheet::cards || (play.ball.track.empty() && !asks_for_a_run())) {
      if (play.name.empty()) play.name = plate_.title;
      return drawing([&] { illustrate_playbook({play}, 1, plate_, sheet()); });
    }
    World world;
    drawing([&] { world = stage(play, options_.seed); });
    if (options_.heat.empty()) return drawing([&] { illustrate_play(play, world, options_.timing, plate_); });
    heat_map([&](Presence& presence) {
      presence.add(game_named(play.game), world, options_.timing.within(play.seconds, play.seconds),
                   options_.team - 1);
    });
  }

  Inputs tracking_inputs() const {
    Inputs inputs = options_.tracking;
    inputs.files = {options_.file};
    if (!options_.play.empty()) inputs.where.push_back("play=" + options_.play);
    return inputs;
  }

  void solid() const {
    takes("a 3D clip", {"--from", "--seconds", "--motion", "--play", "--where", "--seed", "--map"});
    const auto motion =
        options_.motion.empty() ? animation::Motion() : must(animation::Motion::load(options_.motion));
    const Footage footage =
        load_footage(options_.file, {{{}, tracking_inputs().conditions()}, options_.seed, options_.map},
                     progress_bar("Reading"));
    drawing([&] { illustrate_solid(footage, motion, options_.timing, plate_); });
  }

  void tracking(FileKind kind) const {
    if (kind == FileKind::match) {
      takes("a tracked match", {"--where", "--time", "--from", "--seconds", "--ghost", "--role"});
    } else if (options_.heat.empty()) {
      takes("a tracked play", {"--play", "--where", "--time", "--from", "--seconds", "--ghost", "--role"});
    } else {
      takes("a heat map of tracking", {"--play", "--where", "--heat", "--team"});
    }
    const Inputs inputs = tracking_inputs();
    const TrackingSet set =
        kind == FileKind::match
            ? TrackingSet{{read_match(options_.file, progress_bar("Reading"))}, {}, Sport::soccer}
            : load_tracking(inputs);
    std::cerr << set.left_out.report();
    const Game& game = game_for(set.sport);
    if (!options_.heat.empty() && !set.plays.empty()) {
      return heat_map([&](Presence& presence) {
        for (const Tracking& play : set.plays) {
          const Span all{0, play.seconds_in_play()};
          presence.add(game, game.info.tracking->excerpt(play, {}, all).world, all, options_.team - 1);
        }
      });
    }
    std::optional<Policy> ghost;
    if (!options_.ghost.empty()) ghost = load_policy_for(game, options_.ghost);
    const Tracking& play = set.only(options_.file);
    drawing([&] {
      illustrate_tracking(play, options_.timing, ghost ? &*ghost : nullptr, inputs.filter(set.sport), plate_);
    });
  }

  void recording() const {
    takes("a recording's heat map", {"--heat"});
    const Recording recording = read_recording(options_.file);
    heat_map([&](Presence& presence) { presence.add(recording); });
  }

  void policy() const {
    if (!options_.heat.empty()) {
      takes("a policy's heat map", {"--heat"});
    } else if (is_dot(plate_.file)) {
      takes("a .dot file", {"--actuator", "--zoom"});
    } else {
      takes("a policy's graph", {"--actuator", "--zoom", "--node", "--numbers"});
    }
    const Policy policy = load_taught_policy(options_.file);
    if (options_.heat == "quality") return drawing([&] { illustrate_quality(policy, plate_); });
    if (!options_.heat.empty()) return heat_map([&](Presence& presence) { presence.add(policy.teaching()); });
    drawing([&] { illustrate_graph(policy, options_.graph, plate_); });
  }

  const Options& options_;
  Plate plate_;
};

void define(Command& command, Options& options) {
  options.parsed = &command.app;
  command.required("FILE", options.file,
                   "A play, folder of plays, match clip, tracking, recording or policy");
  add_output_options(command, options.output,
                     "A .png, .svg, .pdf, .gif or .mp4 file; in 3D, .glb or .html; for a graph, .dot");
  command.number("--width", options.width, 100, largest_picture_side,
                 "In pixels [1200; 800 for an animation]");
  command.choice("--theme", options.theme, {"screen", "paper"}, "Dark or white [screen; paper for a PDF]");

  command.heading("Plays, clips and tracking");
  command.flag("--paths", options.paths, "Draw the paths that were run, in place of playbook notation");
  command.number("--time", options.timing.time, 0.0, 1e6, "Show this one moment");
  command.number("--from", options.timing.from, 0.0, 1e6, "Start at this second")->excludes("--time");
  command.number("--seconds", options.timing.seconds, 0.0, 1e6, "How much to show [all of a short play]")
      ->excludes("--time");
  command.flag("--rules", options.rules, "Name each player's rule");
  command.defaulted("--seed", options.seed, "For the choices of learned players");
  command.option("--map", options.map, "For a game that has maps");
  command.option("--motion", options.motion, "How 3D figures move: a file from 'understudy animate'");

  command.repeatable("--against", options.against,
                     "Another defence, as for run. Several are drawn side by side");

  command.heading("A folder of plays");
  command.choice("--sheet", options.sheet, sheet_names, "What to print a folder, or one play, as [cards]");
  command.number("--cards", options.cards, 1, static_cast<int>(most_cards_on_a_page),
                 "How many on a page [6]");
  command.option("--search", options.search, "Only plays with these words in their name, tags or notes");

  command.heading("Tracking");
  command.option("--play", options.play, "The play's id");
  add_filter_options(command, options.tracking);
  command.option("--ghost", options.ghost, "Show this policy beside the players that --role picks");

  command.heading("Heat maps");
  command.choice("--heat", options.heat, {"players", "ball", "quality"},
                 "Where they were, or where a policy is sure");
  command.number("--team", options.team, 1, 2, "1 is side A or the offence, and 2 the other");

  command.heading("Policies");
  command.option("--actuator", options.graph.actuator, "Whose graph to draw [the first]");
  command.number("--zoom", options.graph.zoom, 0, 100, "The zoom level, from 0 for the coarsest");
  command.number("--node", options.graph.node, 1, 1'000'000, "Draw only this node and its neighbours");
  command.flag("--numbers", options.graph.numbers, "Give each node's conditions in place of its sentence");
}

const bool added = add_command("render", "Draw a play, playbook, clip, heat map or graph to a file", define,
                               [](const Options& options) { Render(options).run(); });

}  // namespace
}  // namespace understudy::cli
