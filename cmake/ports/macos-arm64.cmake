# Zig brings the system's headers, so no Apple SDK is needed.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos.13.0)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos.13.0)
foreach(tool AR RANLIB INSTALL_NAME_TOOL STRIP)
  string(TOLOWER llvm-${tool} name)
  string(REPLACE _ - name ${name})
  find_program(CMAKE_${tool} ${name} REQUIRED)
endforeach()
# Its linker takes no list of exports, and the library's own operator new must not replace the game's.
set(CMAKE_CXX_FLAGS_INIT -fvisibility-global-new-delete=force-hidden)
