#pragma once

#include "viewer/page.hpp"

namespace understudy::viewer {

/// The start page's row of ways into the playbook.
void draw_playbook_entrance(Desk& desk);

/// One for each game that has plays. The next item follows on the same line.
void draw_new_play_buttons(Desk& desk, const std::filesystem::path& playbook = {});

}  // namespace understudy::viewer
