// Godot's values, as far as the C library needs them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>

#include <gdextension_interface.h>

namespace understudy::godot {

/// The engine's functions are found through this, which the entry point sets.
inline GDExtensionInterfaceGetProcAddress find_function = nullptr;

/// One of the engine's functions, by its type without the prefix and by its name.
#define GODOT(Type, name)                                                                      \
  ([] {                                                                                        \
    static const auto found =                                                                  \
        reinterpret_cast<GDExtensionInterface##Type>(understudy::godot::find_function(#name)); \
    return found;                                                                              \
  }())

/// A StringName.
class Name {
 public:
  explicit Name(const char* utf8);
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;
  ~Name();
  void* get() { return static_cast<void*>(&opaque_); }

 private:
  void* opaque_ = nullptr;
};

/// Reading it as another type than it has gives nothing, or zero.
class Variant {
 public:
  Variant() = default;
  Variant(bool value);
  Variant(std::uint64_t value);
  Variant(double value);
  Variant(const char* utf8);
  Variant(std::span<const float> values);
  Variant(std::span<const std::uint8_t> bytes);
  Variant(const Variant& other) : Variant(copy_of(&other)) {}
  Variant(Variant&& other) noexcept { opaque_.swap(other.opaque_); }
  Variant& operator=(const Variant&) = delete;
  ~Variant();

  static Variant copy_of(GDExtensionConstVariantPtr theirs);
  static Variant array(std::initializer_list<Variant> items = {});
  /// Over a value that holds nothing.
  void copy_to(GDExtensionVariantPtr theirs) const;

  bool flag() const;
  std::uint64_t whole() const;
  double number() const;
  std::string text() const;
  std::span<const float> floats() const;
  std::span<const std::uint8_t> bytes() const;

  /// Of a dictionary.
  Variant operator[](const char* key) const;
  /// Of an array.
  std::size_t size() const { return call("size", {}).whole(); }
  Variant at(std::uint64_t index) const { return call("get", index); }
  void append(const Variant& item) { call("append", item); }

 private:
  Variant(GDExtensionVariantType type, void* value);
  static Variant empty(GDExtensionVariantType type);
  /// A null argument is none.
  Variant call(const char* method, const Variant& argument) const;
  /// What it holds, or null if that is of another type.
  void* held(GDExtensionVariantType type) const;

  /// Large enough for an engine of double precision. All zeroes is null.
  std::array<std::uint64_t, 5> opaque_{};
};

}  // namespace understudy::godot
