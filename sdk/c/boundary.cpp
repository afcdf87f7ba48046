#include "sdk/c/boundary.hpp"

#include <array>

namespace {

/// A plain array, so that no thread has anything to destroy after the library is unloaded.
thread_local std::array<char, 1024> last_message{};
thread_local us_error last_code = US_ERROR_NONE;

}  // namespace

namespace understudy::c {

static_assert(static_cast<ErrorCode>(US_ERROR_INVALID) == ErrorCode::invalid &&
              static_cast<ErrorCode>(US_ERROR_SYSTEM) == ErrorCode::system);

us_status fail(ErrorCode code, std::string_view message) noexcept {
  last_message[message.copy(last_message.data(), last_message.size() - 1)] = 0;
  last_code = static_cast<us_error>(code);
  return code == ErrorCode::stale_handle ? US_STALE_HANDLE
         : code == ErrorCode::system     ? US_FAILED
                                         : US_REFUSED;
}

void refuse(const Error& error) {
  throw Error(error);
}

void refuse_null(const char* name) {
  refuse({std::string(name) + " must not be NULL"});
}

}  // namespace understudy::c

us_error us_error_code() {
  return last_code;
}

const char* us_message() {
  return last_message.data();
}

uint32_t us_abi_version() {
  return US_ABI_VERSION;
}
