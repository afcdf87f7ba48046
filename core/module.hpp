#pragma once

#include <string>

#include <dlfcn.h>

#include "core/result.hpp"

namespace understudy {

/// Where a module's library has `symbol`. The `remedy` tells a user who lacks the library what to do.
template <class Module>
void* symbol_of(const char* symbol, const char* remedy) {
  void* const library = dlopen(("libunderstudy_" + std::string(Module::name) + ".so").c_str(), RTLD_NOW);
  void* const found = library == nullptr ? nullptr : dlsym(library, symbol);
  if (found == nullptr) {
    throw Refusal(std::string(Module::need) + ", which this copy of Understudy lacks (" + dlerror() + "); " +
                  remedy);
  }
  return found;
}

template <class Module>
const Module* offered_by(const char* remedy) {
  return reinterpret_cast<const Module* (*)()>(symbol_of<Module>("understudy_module", remedy))();
}

/// A heavy library stays behind a shared library of ours, built from a `modules/NAME` folder, so that only
/// those who use it need it. This loads one on first use, and gives what its `understudy_module()` offers.
template <class Module>
const Module& loaded() {
#ifdef __EMSCRIPTEN__
  constexpr const char* remedy = "open the file with 'understudy view' on Linux";
#else
  constexpr const char* remedy = "build from source with './dev build'";
#endif
  static const Module* const offered = offered_by<Module>(remedy);
  return *offered;
}

}  // namespace understudy
