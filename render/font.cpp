#include "common/embedded.hpp"
#include "render/paint.hpp"

EMBED_FILE(understudy_font, UNDERSTUDY_FONT);

namespace understudy {

std::span<const unsigned char> font_file() {
  return {reinterpret_cast<const unsigned char*>(understudy_font),
          reinterpret_cast<const unsigned char*>(understudy_font_end)};
}

}  // namespace understudy
