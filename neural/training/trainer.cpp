#include "neural/training/trainer.hpp"

namespace understudy {

template <>
const neural::Trainer& loaded<neural::Trainer>() {
  static const neural::Trainer* const offered = [] {
    const std::string version =
        static_cast<const char*>(symbol_of<neural::Trainer>("understudy_version", UNDERSTUDY_REMEDY));
    if (version != UNDERSTUDY_VERSION) {
      throw Refusal("the LibTorch add-on is for Understudy " + version +
                    ", but this is " UNDERSTUDY_VERSION "; remove it, and " UNDERSTUDY_REMEDY);
    }
    return offered_by<neural::Trainer>(UNDERSTUDY_REMEDY);
  }();
  return *offered;
}

}  // namespace understudy
