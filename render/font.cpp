#include "render/paint.hpp"
asm(".pushsection .rodata\n"
    "understudy_font_begin: .incbin \"" UNDERSTUDY_FONT
    "\"\n"
    "understudy_font_end:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const unsigned char understudy_font_begin[], understudy_font_end[];

namespace understudy {

std::span<const unsigned char> font_file() {
  return {understudy_font_begin, understudy_font_end};
}

}  // namespace understudy
