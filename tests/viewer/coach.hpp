#pragma once

#include "playbook/editing/editor.hpp"
#include "tests/viewer/screen.hpp"

namespace understudy::test {

/// A place in a window of 1280 x 720.
using Pixel = std::pair<int, int>;

/// A coach whose playbook is the scratch folder.
struct Coach : Screen {
  Coach() {
    std::filesystem::create_directories(folder / "state/understudy");
    folder.write("state/understudy/playbook", folder.path().string());
  }

  void point_at(Pixel pixel) const { click(pixel.first, pixel.second); }
  void await_edit() const {
    await("the edit", [&] { return title().find("(working)") == std::string::npos; });
  }

  Rehearsal save_as(const std::string& name) const {
    await_edit();
    press("ctrl+shift+s");
    choose_file(name);
    await_title(name + ".play.json (p");
    return Rehearsal(open_play(folder / (name + ".play.json")));
  }
};

}  // namespace understudy::test
