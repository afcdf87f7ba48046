#pragma once

#include <array>
#include <string_view>

namespace understudy {

inline constexpr std::array<std::string_view, 3> formations{"wedge", "column", "line"};

}  // namespace understudy
