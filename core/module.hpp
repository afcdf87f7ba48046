#pragma once

#include <string>

#include <dlfcn.h>

#include "core/result.hpp"

namespace understudy {

/// A heavy library stays behind a shared library of ours, built from a `modules/NAME` folder, so that only
/// those who use it need it. This loads one on first use, and gives what its `understudy_module()` offers.
template <class Module>
const Module& loaded() {
  static const Module* const offered = [] {
    void* const library = dlopen(("libunderstudy_" + std::string(Module::name) + ".so").c_str(), RTLD_NOW);
    void* const entry = library == nullptr ? nullptr : dlsym(library, "understudy_module");
    if (entry == nullptr) {
      throw Refusal(std::string(Module::need) + ", which this copy of Understudy lacks (" + dlerror() +
                    "); build from source with './dev build'");
    }
    return reinterpret_cast<const Module* (*)()>(entry)();
  }();
  return *offered;
}

}  // namespace understudy
