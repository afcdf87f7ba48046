#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace understudy {

/// What kind of failure it was, for a program to act on. The numbers are those of the C interface.
enum class ErrorCode : std::uint8_t {
  invalid = 1,    ///< An argument, option or schema that makes no sense.
  bad_situation,  ///< A sensor is missing, unknown or not finite.
  bad_action,     ///< Likewise for an actuator.
  other_schema,   ///< Two things do not have the same sensors and actuators.
  file,           ///< It cannot be read or written.
  damaged,        ///< Bytes that are cut short, changed or of another kind.
  too_new,        ///< A later version wrote it.
  would_replace,  ///< Saving would lose what is there.
  in_use,         ///< Another recorder or process has the journal.
  limit,          ///< It is larger than the library allows.
  stale_handle,   ///< Only in C and C#.
  system,         ///< No more memory or threads.
};

/// Why something failed.
struct Error {
  std::string message;  ///< For the user: the place, the cause and what to do.
  ErrorCode code = ErrorCode::invalid;

  /// The same failure, with a place in front.
  Error at(const std::string& place) const { return {place + ": " + message, code}; }
};

/// An Error as an exception, which is how all the code above the runtime reports one.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  explicit Refusal(const Error& error) : runtime_error(error.message), code(error.code) {}

  ErrorCode code = ErrorCode::invalid;
};

/// A value or an Error. The runtime reports every failure this way and throws nothing.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return *std::get_if<T>(&state_); }
  const T& operator*() const& { return *std::get_if<T>(&state_); }
  T operator*() && { return std::move(**this); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return *std::get_if<Error>(&state_); }

 private:
  std::variant<T, Error> state_;
};

/// Success, or an Error.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

}  // namespace understudy
