#include "neural/training/trainer.hpp"

#include <dlfcn.h>

namespace understudy::neural {

const Trainer& trainer() {
  static const Trainer* const loaded = [] {
    void* const library = dlopen(UNDERSTUDY_TORCH_LIBRARY, RTLD_NOW);
    void* const entry = library == nullptr ? nullptr : dlsym(library, "understudy_trainer");
    if (entry == nullptr) {
      throw Failure(std::string("training a network needs LibTorch, which this copy of Understudy lacks (") +
                    dlerror() + "); build from source with './dev build'");
    }
    return reinterpret_cast<const Trainer* (*)()>(entry)();
  }();
  return *loaded;
}

}  // namespace understudy::neural
