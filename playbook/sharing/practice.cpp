#include "playbook/sharing/practice.hpp"

#include "common/refusal.hpp"
#include "engine/play/file.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/notation.hpp"
#include "render/layout.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

constexpr double margin = 32;

/// Writes from the top of the room down, and takes what it uses from the room.
void write(const std::string& text, double size, Colour colour, Box& room, Scene& page) {
  const double pitch = 1.35 * size;
  for (std::string& line :
       wrapped(text, size, room.size().x, std::max(1, static_cast<int>(room.size().y / pitch)))) {
    page.add(
        Caption{std::move(line), {room.low.x, room.high.y - pitch / 2}, size, colour, Caption::Align::left});
    room.high.y -= pitch;
  }
}

constexpr double time_width = 62;
constexpr double diagram_width = 190;
constexpr double notes_size = 9.5;

double words_from(const PracticePlan::Block& block) {
  return time_width + (block.play ? diagram_width + 12 : 0);
}

double height_of(const PracticePlan::Block& block) {
  constexpr std::size_t most_lines = 40;
  const double width = portrait_page.x - 2 * margin - words_from(block);
  const auto lines = static_cast<double>(wrapped(block.notes, notes_size, width, most_lines).size());
  return std::max(block.play ? 138.0 : 40.0, (block.play ? 62 : 34) + 1.35 * notes_size * lines);
}

void add_row(const PracticePlan& plan, std::size_t index, const std::optional<Rehearsal>& rehearsal,
             const Box& row, const Palette& palette, Scene& page) {
  const PracticePlan::Block& block = plan.blocks[index];
  const Colour quiet = blend(palette.ink, palette.background, 0.35);
  page.add(Line{{{row.low.x, row.high.y}, row.high}, {palette.markings, 0.6}});
  const Box inside{row.low + Vec2(0, 5), row.high - Vec2(0, 5)};
  Box time{inside.low, {inside.low.x + time_width, inside.high.y}};
  write(formatted("{:g} min", block.minutes), 12, palette.ink, time, page);
  write(slot_of(plan, index), 8, quiet, time, page);
  if (rehearsal) {
    const Box frame{inside.low + Vec2(time_width, 0),
                    {inside.low.x + time_width + diagram_width, inside.high.y}};
    inset(diagram_of(*rehearsal, {.palette = palette, .weight = 1.3}), frame, page);
  }
  Box words{inside.low + Vec2(words_from(block), 0), inside.high};
  write(fitted(block.name, 13, words.size().x), 13, palette.ink, words, page);
  if (block.play) write(needs_of(*block.play), 8.5, quiet, words, page);
  words.high.y -= 3;
  write(block.notes, notes_size, palette.ink, words, page);
}

}  // namespace

PracticePlan open_practice_plan(const std::filesystem::path& file) {
  PracticePlan plan = load_practice_plan(file);
  for (PracticePlan::Block& block : plan.blocks) {
    if (block.play) block.play = with_files_found(*std::move(block.play), file);
  }
  return plan;
}

void store_practice_plan(PracticePlan plan, const std::filesystem::path& file, Force force) {
  for (PracticePlan::Block& block : plan.blocks) {
    if (block.play) block.play = with_files_named_from(*std::move(block.play), file);
  }
  const std::string text = text_of(plan);
  must(save_file(file, text, Successor::with_bytes(text), force));
}

PracticePlan::Block block_of(Play play, double minutes) {
  return {play.name.empty() ? "Untitled play" : play.name, minutes, play.notes, play};
}

double minutes_before(const PracticePlan& plan, std::size_t block) {
  double minutes = 0;
  for (const PracticePlan::Block& earlier : std::span(plan.blocks).first(std::min(block, plan.blocks.size())))
    minutes += earlier.minutes;
  return minutes;
}

std::string slot_of(const PracticePlan& plan, std::size_t block) {
  const auto clock = [&](std::size_t before) {
    const long minutes = std::lround(minutes_before(plan, before));
    return formatted("{}:{:02}", minutes / 60, minutes % 60);
  };
  return plan.blocks[block].minutes > 0 ? clock(block) + " to " + clock(block + 1) : "";
}

std::string needs_of(const Play& play) {
  std::map<std::string, std::size_t> things;
  for (const Mark& mark : play.board.marks) {
    if (mark.kind != "text")
      things[mark.kind == "goal" ? "small goal" : "cone"] += mark.kind == "grid" ? 4 : 1;
  }
  for (const Assignment& player : play.players) {
    if (player.neutral || !player.bib.empty())
      ++things[(player.bib.empty() ? std::string(kit_colours[0]) : player.bib) + " bib"];
  }
  std::string needs = counted(play.players.size(), "player");
  for (const auto& [thing, count] : things) needs += ", " + counted(count, thing);
  return needs;
}

Rehearsals rehearsals_of(const PracticePlan& plan, const Progress& progress) {
  Rehearsals all;
  LoadedFiles files;
  for (const PracticePlan::Block& block : plan.blocks) {
    if (progress) progress(static_cast<double>(all.size()) / static_cast<double>(plan.blocks.size()));
    std::optional<Rehearsal>& rehearsal = all.emplace_back();
    if (!block.play) continue;
    files = rehearsal.emplace(*block.play, files).files();
    if (!rehearsal->problem().empty())
      throw Refusal(formatted("{}: {}", in_quotes(block.name), rehearsal->problem()));
  }
  return all;
}

std::vector<Scene> sheet_of(const PracticePlan& plan, const Rehearsals& rehearsals, const Palette& palette) {
  const Scene blank{{{}, portrait_page}, palette.background};
  std::vector<Scene> pages{blank};
  Box room = blank.bounds.grown(-margin);
  pages[0].add(Caption{formatted("{:g} min", minutes_before(plan)), room.high - Vec2(0, 13), 14, palette.ink,
                       Caption::Align::right});
  write(fitted(plan.name.empty() ? "Practice" : plan.name, 20, room.size().x - 80), 20, palette.ink, room,
        pages[0]);
  write(plan.notes, 10, palette.ink, room, pages[0]);
  room.high.y -= 6;
  for (std::size_t index = 0; index < plan.blocks.size(); ++index) {
    const double height = height_of(plan.blocks[index]);
    if (height > room.size().y) room = pages.emplace_back(blank).bounds.grown(-margin);
    add_row(plan, index, rehearsals[index], {{room.low.x, room.high.y - height}, room.high}, palette,
            pages.back());
    room.high.y -= height;
  }
  return pages;
}

}  // namespace understudy
