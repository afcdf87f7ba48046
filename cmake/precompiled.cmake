# Every file is compiled alone. Most of that time would go to reading the same headers, so those are read once:
# for the tools, and again for the tests, which are not optimised. A file still includes what it uses.
set(often_included <algorithm> <any> <array> <chrono> <cmath> <deque> <filesystem> <format> <fstream> <functional>
  <iostream> <map> <memory> <mutex> <numeric> <optional> <random> <ranges> <regex> <set> <span> <sstream> <string>
  <thread> <unordered_map> <variant> <vector> <glm/glm.hpp> <nlohmann/json.hpp>
  ${PROJECT_SOURCE_DIR}/common/refusal.hpp ${PROJECT_SOURCE_DIR}/core/episode.hpp ${PROJECT_SOURCE_DIR}/core/situation.hpp)

# understudy_precompile(TARGET OWNER)
function(understudy_precompile target owner)
  # A program would otherwise differ from a library in this.
  target_compile_options(${target} PRIVATE -fPIC)
  if(target STREQUAL owner)
    target_link_libraries(${target} PRIVATE glm::glm nlohmann_json::nlohmann_json)
    target_precompile_headers(${target} PRIVATE ${often_included} ${ARGN})
  else()
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()
