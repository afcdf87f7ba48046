# The Godot add-on for one platform. cmake/ports includes this when GODOT names the editor, which writes the header.
add_custom_command(OUTPUT gdextension_interface.h COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface)

add_library(understudy_godot MODULE EXCLUDE_FROM_ALL native/calls.cpp native/entry.cpp native/variant.cpp gdextension_interface.h)
target_compile_features(understudy_godot PRIVATE cxx_std_20)
target_include_directories(understudy_godot PRIVATE ${root})
target_include_directories(understudy_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(understudy_godot PRIVATE understudy::c)
set_target_properties(understudy_godot PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_compile_options(understudy_godot PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Wno-cast-function-type)
if(MINGW)
  set_target_properties(understudy_godot PROPERTIES PREFIX "")
  target_link_options(understudy_godot PRIVATE -static LINKER:--gc-sections)
elseif(LINUX)
  target_link_options(understudy_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections,--exclude-libs,ALL)
endif()

string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set(binaries ${root}/build-godot/addons/understudy/bin/${system})
add_custom_target(godot
  COMMAND ${CMAKE_COMMAND} -E make_directory ${binaries}
  COMMAND ${CMAKE_STRIP} $<TARGET_FILE:understudy_c> -o ${binaries}/$<TARGET_FILE_NAME:understudy_c>
  COMMAND ${CMAKE_STRIP} $<TARGET_FILE:understudy_godot> -o ${binaries}/$<TARGET_FILE_NAME:understudy_godot>
  COMMAND "$<$<PLATFORM_ID:Linux>:patchelf;--set-rpath;$ORIGIN;${binaries}/libunderstudy.so;${binaries}/libunderstudy_godot.so>"
  DEPENDS understudy_godot COMMAND_EXPAND_LISTS VERBATIM)
