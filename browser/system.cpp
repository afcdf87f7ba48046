// What the viewer needs of an operating system, and Emscripten lacks.
#include <cerrno>
#include <string_view>

#include <dlfcn.h>
#include <emscripten.h>
#include <sys/file.h>

#include "render/paint.hpp"
#include "render/video.hpp"

extern "C" {

const understudy::CairoModule* understudy_cairo();
const understudy::H264Module* understudy_h264();

// Modules are linked in, and a module's handle is its one function.
void* dlopen(const char* file, int /*mode*/) {
  const std::string_view name = file;
  if (name == "libunderstudy_cairo.so") return reinterpret_cast<void*>(&understudy_cairo);
  if (name == "libunderstudy_h264.so") return reinterpret_cast<void*>(&understudy_h264);
  return nullptr;
}

void* dlsym(void* library, const char* /*symbol*/) {
  return library;
}

const char* __wrap_dlerror() {
  return "it runs in a browser";
}

// Locks tell work that is open from work to recover. Only one tab has the files, so they need not reach
// further.
int flock(int file, int operation) {
  // clang-format off
  const int taken = MAIN_THREAD_EM_ASM_INT({
    const stream = FS.getStream($0);
    const others = FS.streams.filter((other) => other && other !== stream && other.node === stream.node);
    if (!$1 && others.some((other) => other.shared.locked)) return 0;
    stream.shared.locked = !$1;
    return 1;
  }, file, operation & LOCK_UN);
  // clang-format on
  if (taken == 0) errno = EWOULDBLOCK;
  return taken - 1;
}
}
