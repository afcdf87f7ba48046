#include "playbook/sharing/page.hpp"

#include "common/embedded.hpp"
#include "common/text.hpp"
#include "engine/artist.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/assignments.hpp"
#include "playbook/editing/notation.hpp"
#include "playbook/sharing/film.hpp"
#include "render/html.hpp"
#include "render/layout.hpp"
#include "render/picture.hpp"
#include "render/svg.hpp"

EMBED_FILE(understudy_shared_style, UNDERSTUDY_SHARED_PAGE ".css");
EMBED_FILE(understudy_shared_script, UNDERSTUDY_SHARED_PAGE ".js");

namespace understudy {
namespace {

/// Of a way. The script glides between its places.
constexpr double step_seconds = 0.1;

/// One play's field, in layers that the script shows and moves.
class Figure {
 public:
  explicit Figure(const Rehearsal& rehearsal) : rehearsal_(rehearsal), field_(field_of(rehearsal, palette_)) {
    field_.bounds = stage_of(rehearsal);
  }

  std::string html() const {
    const Play& play = rehearsal_.play();
    const Notation notation{.horizon = horizon_of(rehearsal_)};
    const Box bounds = as_shown(field_).bounds;
    Scene ground;
    inset(field_, bounds, ground);
    std::string svg = svg_elements(ground.shapes) + layer(R"(class="plan")", [&](Scene& scene) {
                        draw_rules(rehearsal_, notation, scene);
                      });
    for (PlayerId id = 0; id < play.players.size(); ++id) {
      const Notation his{.only = id, .weight = 1.4, .horizon = notation.horizon};
      svg += layer(R"(class="job" display="none" )" + named(id),
                   [&](Scene& scene) { draw_rules(rehearsal_, his, scene); });
    }
    for (PlayerId id = 0; id < play.players.size(); ++id) svg += player(id);
    if (rehearsal_.game().info.has_ball) svg += ball();
    return formatted(
        R"(<svg viewBox="{}" role="img" aria-label="The play" data-step="{}">{}</svg>)"
        R"(<div class="controls" hidden><button>Play</button><input type="range" aria-label="Time" min="0" max="{:.2f}" step="any" value="0"></div>)",
        svg_view_box(bounds), step_seconds, svg, rehearsal_.time_of(rehearsal_.last_tick()));
  }

 private:
  std::string named(PlayerId id) const {
    return formatted(R"(data-name="{}")", html_text(rehearsal_.play().players[id].name));
  }
  double radius() const { return rehearsal_.game().artist().player_radius(); }

  std::string layer(const std::string& attributes, const std::function<void(Scene&)>& draw) const {
    Scene scene{.upright = field_.upright};
    draw(scene);
    return formatted("<g {}>{}</g>", attributes, svg_elements(as_shown(std::move(scene)).shapes));
  }

  /// Attributes that put a thing at the first place of its way. A place is x, y and how large it is drawn.
  std::string moving(const std::function<Vec3(std::size_t tick)>& place_at) const {
    std::string way;
    Vec2 first{};
    for (int step = 0; (step - 1) * step_seconds < rehearsal_.time_of(rehearsal_.last_tick()); ++step) {
      const Vec3 place = place_at(rehearsal_.tick_at(step * step_seconds));
      const Vec2 shown = (field_.upright ? upright(Vec2(place)) : Vec2(place)) * Vec2(1, -1);
      if (step == 0) first = shown;
      way += formatted("{}{:.2f},{:.2f},{:.3g}", step > 0 ? " " : "", shown.x, shown.y, place.z);
    }
    return formatted(R"svg(transform="translate({:.2f} {:.2f})" data-way="{}")svg", first.x, first.y, way);
  }

  std::string player(PlayerId id) const {
    const auto place_at = [&](std::size_t tick) { return Vec3(rehearsal_.pose(id, tick).position, 1); };
    return layer(R"(class="player" )" + named(id) + " " + moving(place_at), [&](Scene& scene) {
      Player figure = rehearsal_.player(id);
      figure.position = figure.heading = {};
      // A thumb is larger than he is.
      scene.add(Disc{{}, 1.7 * radius(), palette_.highlight.faded(0.004)});
      draw_player(figure, radius(), {}, scene);
      if (const auto name = name_under(rehearsal_.play(), figure, radius(), palette_, field_.upright))
        scene.add(*name);
    });
  }

  std::string ball() const {
    const auto place_at = [&](std::size_t tick) {
      const Ball& ball = rehearsal_.ball(tick);
      if (tick == 0) return Vec3(ball.lineup, 1);
      if (!ball.holder) return Vec3(Vec2(ball.position), 1 + 0.12 * std::max(ball.position.z, 0.0));
      const Rehearsal::Pose& holder = rehearsal_.pose(*ball.holder, tick);
      return Vec3(holder.position + holder.heading * (1.35 * radius()), 1);
    };
    return layer(R"(class="ball" )" + moving(place_at), [&](Scene& scene) {
      scene.add(Disc{{}, radius() / 2, palette_.ball, {palette_.background, radius() / 10}});
    });
  }

  const Rehearsal& rehearsal_;
  const Palette& palette_ = screen_palette;
  Scene field_;
};

std::string jobs_of(const Play& play) {
  std::string rows;
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    rows += formatted(R"(<tr data-name="{0}"><th>{0}</th><td>{1}</td></tr>)",
                      html_text(play.players[id].name), html_text(job_of(play, id)));
  }
  return formatted(
      R"(<p class="mine" hidden></p><details><summary>Everyone's job</summary><table>{}</table></details>)",
      rows);
}

std::string paragraph(const char* kind, const std::string& text) {
  return text.empty() ? "" : formatted(R"(<p class="{}">{}</p>)", kind, html_text(text));
}

}  // namespace

std::string page_of(const PracticePlan& plan, const Rehearsals& rehearsals) {
  std::string contents;
  std::string sections;
  for (std::size_t index = 0; index < plan.blocks.size(); ++index) {
    const PracticePlan::Block& block = plan.blocks[index];
    const std::optional<Rehearsal>& rehearsal = rehearsals[index];
    const std::string slot = slot_of(plan, index);
    sections += formatted(R"(<section id="block-{}">)", index + 1);
    if (plan.blocks.size() > 1 || block.name != plan.name) {
      contents += formatted(R"(<li><a href="#block-{}">{}</a></li>)", index + 1, html_text(block.name));
      sections += formatted("<h2>{}</h2>", html_text(block.name));
    }
    sections += paragraph("time", slot.empty() ? "" : formatted("{:g} min, from {}", block.minutes, slot));
    if (rehearsal && !block.play->placed_by_game()) {
      sections += Figure(*rehearsal).html() + jobs_of(*block.play);
    } else if (rehearsal) {
      const Scene states = diagram_of(*rehearsal);
      sections += formatted(R"(<svg viewBox="{}">{}</svg>)", svg_view_box(states.bounds),
                            svg_elements(states.shapes));
    }
    sections += paragraph("notes", block.notes) + "</section>\n";
  }
  constexpr std::size_t most_listed_open = 8;
  contents = plan.blocks.size() == 1
                 ? ""
                 : formatted("<details{}><summary>Contents</summary><ol>{}</ol></details>",
                             plan.blocks.size() <= most_listed_open ? " open" : "", contents);
  return formatted(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{0}</title>\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" "
      "href=\"data:,\">\n"
      "<style>{1}</style>\n<h1>{0}</h1>\n{2}\n"
      "<label id=\"who\" hidden>Show only my job <select><option "
      "value=\"\">Everyone</option></select></label>\n"
      "{3}\n{4}<script type=\"module\">{5}</script>\n</html>\n",
      html_text(plan.name), static_cast<const char*>(understudy_shared_style), paragraph("notes", plan.notes),
      contents, sections, static_cast<const char*>(understudy_shared_script));
}

}  // namespace understudy
