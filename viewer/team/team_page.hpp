#pragma once

#include "engine/play/play.hpp"
#include "viewer/page.hpp"

namespace understudy::viewer {

/// Leads, calls and teaches a play that has team plays.
std::unique_ptr<Page> team_page(Play play);

}  // namespace understudy::viewer
