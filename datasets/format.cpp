#include "datasets/format.hpp"

namespace understudy {

std::string formatted_from(std::string_view pattern, std::format_args values) {
  return std::vformat(pattern, values);
}

}  // namespace understudy
