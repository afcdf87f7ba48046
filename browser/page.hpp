#pragma once

#include <emscripten/val.h>

namespace understudy::browser {

/// What site/app.js offers the viewer. Only the page's own thread may call it.
inline emscripten::val page() {
  return emscripten::val::module_property("page");
}

}  // namespace understudy::browser
