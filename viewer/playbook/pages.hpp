#pragma once

#include "viewer/page.hpp"

// The coach's pages. Making one runs plays, so it belongs on another thread.
namespace understudy {
struct Draft;
struct Play;
}  // namespace understudy

namespace understudy::viewer {

/// The play editor, or for a play that has team plays the page that leads them. `file` is where the play is
/// stored, if it is; `playbook` is the folder that new plays, formations and policies go to, and by default
/// the user's own.
std::unique_ptr<Page> play_page(Play play, const std::filesystem::path& file = {},
                                const std::filesystem::path& playbook = {});
/// The editor on work that was never saved.
std::unique_ptr<Page> recovered_play_page(const Draft& draft);
/// The plays in a folder, by default the user's own, beside the shipped ones.
std::unique_ptr<Page> library_page(const std::filesystem::path& playbook = {});

/// A button for each side of a football play. It asks for tracking, and opens a library of the real plays
/// that are most like it.
void draw_likeness_buttons(Desk& desk, const Play& play, const std::filesystem::path& playbook);

}  // namespace understudy::viewer
