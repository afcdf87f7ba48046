#pragma once

#include "viewer/page.hpp"

namespace understudy::viewer {

std::unique_ptr<Page> start_page();

}  // namespace understudy::viewer
