#include "bindings/godot/native/variant.hpp"

#include <algorithm>

namespace understudy::godot {
namespace {

void destroy(GDExtensionVariantType type, void* value) {
  GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(type)(value);
}

}  // namespace

Name::Name(const char* utf8) {
  GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(get(), utf8);
}

Name::~Name() {
  destroy(GDEXTENSION_VARIANT_TYPE_STRING_NAME, get());
}

Variant::Variant(GDExtensionVariantType type, void* value) {
  GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type)(this, value);
}

Variant::Variant(bool value) : Variant(GDEXTENSION_VARIANT_TYPE_BOOL, &value) {}
Variant::Variant(std::uint64_t value) : Variant(GDEXTENSION_VARIANT_TYPE_INT, &value) {}
Variant::Variant(double value) : Variant(GDEXTENSION_VARIANT_TYPE_FLOAT, &value) {}

Variant::Variant(const char* utf8) : Variant(empty(GDEXTENSION_VARIANT_TYPE_STRING)) {
  // An empty string owns nothing, so it may be written over.
  GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(held(GDEXTENSION_VARIANT_TYPE_STRING), utf8);
}

Variant::Variant(std::span<const float> values)
    : Variant(empty(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY)) {
  call("resize", std::uint64_t{values.size()});
  if (size() == values.size()) std::ranges::copy(values, const_cast<float*>(floats().data()));
}

Variant::Variant(std::span<const std::uint8_t> bytes)
    : Variant(empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)) {
  call("resize", std::uint64_t{bytes.size()});
  if (size() == bytes.size()) std::ranges::copy(bytes, const_cast<std::uint8_t*>(this->bytes().data()));
}

Variant::~Variant() {
  GODOT(VariantDestroy, variant_destroy)(this);
}

Variant Variant::empty(GDExtensionVariantType type) {
  Variant made;
  GDExtensionCallError ignored;
  GODOT(VariantConstruct, variant_construct)(type, &made, nullptr, 0, &ignored);
  return made;
}

Variant Variant::copy_of(GDExtensionConstVariantPtr theirs) {
  Variant copy;
  GODOT(VariantNewCopy, variant_new_copy)(&copy, theirs);
  return copy;
}

Variant Variant::array(std::initializer_list<Variant> items) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (const Variant& item : items) made.append(item);
  return made;
}

void Variant::copy_to(GDExtensionVariantPtr theirs) const {
  GODOT(VariantNewCopy, variant_new_copy)(theirs, this);
}

bool Variant::flag() const {
  return GODOT(VariantBooleanize, variant_booleanize)(this) != 0;
}

std::uint64_t Variant::whole() const {
  const void* value = held(GDEXTENSION_VARIANT_TYPE_INT);
  return value != nullptr ? *static_cast<const std::uint64_t*>(value) : 0;
}

double Variant::number() const {
  const void* value = held(GDEXTENSION_VARIANT_TYPE_FLOAT);
  return value != nullptr ? *static_cast<const double*>(value) : 0;
}

std::string Variant::text() const {
  const void* value = held(GDEXTENSION_VARIANT_TYPE_STRING);
  if (value == nullptr) return {};
  const auto to_utf8 = GODOT(StringToUtf8Chars, string_to_utf8_chars);
  std::string utf8(to_utf8(value, nullptr, 0), '\0');
  to_utf8(value, utf8.data(), std::ssize(utf8));
  return utf8;
}

std::span<const float> Variant::floats() const {
  const void* value = held(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY);
  if (value == nullptr) return {};
  return {GODOT(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)(value, 0),
          size()};
}

std::span<const std::uint8_t> Variant::bytes() const {
  const void* value = held(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (value == nullptr) return {};
  return {GODOT(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)(value, 0), size()};
}

Variant Variant::operator[](const char* key) const {
  return call("get", key);
}

Variant Variant::call(const char* method, const Variant& argument) const {
  const void* const arguments = &argument;
  const bool none = GODOT(VariantGetType, variant_get_type)(&argument) == GDEXTENSION_VARIANT_TYPE_NIL;
  Variant result;
  GDExtensionCallError ignored;
  GODOT(VariantCall, variant_call)(const_cast<Variant*>(this), Name(method).get(), &arguments, none ? 0 : 1,
                                   &result, &ignored);
  return result;
}

void* Variant::held(GDExtensionVariantType type) const {
  if (GODOT(VariantGetType, variant_get_type)(this) != type) return nullptr;
  return GODOT(GetVariantGetInternalPtrFunc,
               variant_get_ptr_internal_getter)(type)(const_cast<Variant*>(this));
}

}  // namespace understudy::godot
