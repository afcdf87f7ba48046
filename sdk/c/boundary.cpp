#include "sdk/c/boundary.hpp"

#include <array>

namespace {

/// A plain array, so that no thread has anything to destroy after the library is unloaded.
thread_local std::array<char, 1024> last_message{};

}  // namespace

us_status understudy::c::fail(us_status status, std::string_view message) noexcept {
  last_message[message.copy(last_message.data(), last_message.size() - 1)] = 0;
  return status;
}

const char* us_message() {
  return last_message.data();
}

uint32_t us_abi_version() {
  return US_ABI_VERSION;
}
