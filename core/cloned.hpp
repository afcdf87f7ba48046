#pragma once

#include <memory>
#include <utility>

namespace understudy {

/// Owns a polymorphic T and copies it with `T::clone`, so that its holder stays a plain value.
template <class T>
class Cloned {
 public:
  Cloned() = default;
  template <class Derived>
  Cloned(std::unique_ptr<Derived> owned) : owned_(std::move(owned)) {}
  Cloned(const Cloned& other) : owned_(other ? other->clone() : nullptr) {}
  Cloned(Cloned&&) noexcept = default;
  Cloned& operator=(Cloned other) noexcept {
    owned_ = std::move(other.owned_);
    return *this;
  }

  explicit operator bool() const { return owned_ != nullptr; }
  T& operator*() { return *owned_; }
  const T& operator*() const { return *owned_; }
  T* operator->() { return owned_.get(); }
  const T* operator->() const { return owned_.get(); }

 private:
  std::unique_ptr<T> owned_;
};

}  // namespace understudy
