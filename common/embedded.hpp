#pragma once

// EMBED_FILE(name, "path") puts a file's bytes in the program, from `name` to `name_end`, where there is a
// zero. The build must make the source depend on the file.
#ifdef __wasm__
#define EMBED_IN_SECTION(name, bytes)                                                                        \
  asm(".section .rodata." #name ",\"\",@\n" bytes ".size " #name ", " #name "_end - " #name "\n.size " #name \
      "_end, 1")
#else
#define EMBED_IN_SECTION(name, bytes) asm(".pushsection .rodata\n" bytes ".popsection")
#endif

#define EMBED_FILE(name, file)                                                      \
  EMBED_IN_SECTION(name, #name ": .incbin \"" file "\"\n" #name "_end: .byte 0\n"); \
  extern "C" [[gnu::visibility("hidden")]] const char(name)[], name##_end[]
