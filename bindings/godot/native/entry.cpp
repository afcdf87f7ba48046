// Offers the C library to the add-on's scripts, as the static methods of UnderstudyNative.
#include <understudy.h>

#include "bindings/godot/native/calls.hpp"

namespace understudy::godot {
namespace {

constexpr const char* class_name = "UnderstudyNative";

void dispatch(void* call, GDExtensionClassInstancePtr /*none*/, const GDExtensionConstVariantPtr* arguments,
              GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) noexcept {
  error->error = GDEXTENSION_CALL_OK;
  static_cast<const Call*>(call)->run({{arguments, static_cast<std::size_t>(count)}}).copy_to(result);
}

void initialize(void* library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  Name owner(class_name), unnamed("");
  const GDExtensionClassCreationInfo4 about{.is_abstract = 1, .is_exposed = 1};
  GODOT(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)(library, owner.get(),
                                                                           Name("Object").get(), &about);
  for (const Call& call : calls()) {
    Name name(call.name);
    void* no_hint = nullptr;  // An empty String.
    GDExtensionPropertyInfo result{call.result, unnamed.get(), unnamed.get(), 0,
                                   static_cast<void*>(&no_hint)};
    // The engine always passes Variants to a method that takes any count of them, so one way in serves all.
    const GDExtensionClassMethodInfo method{
        .name = name.get(),
        .method_userdata = const_cast<Call*>(&call),
        .call_func = dispatch,
        .method_flags = GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = 1,
        .return_value_info = &result};
    GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)(library, owner.get(),
                                                                                        &method);
  }
}

void deinitialize(void* library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)(library, Name(class_name).get());
  us_shutdown();
}

}  // namespace
}  // namespace understudy::godot

#ifdef _WIN32
#define ENTRY_POINT __declspec(dllexport)
#else
#define ENTRY_POINT [[gnu::visibility("default")]]
#endif

extern "C" ENTRY_POINT GDExtensionBool understudy_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                             GDExtensionClassLibraryPtr library,
                                                             GDExtensionInitialization* steps) {
  using namespace understudy::godot;
  find_function = find;
  *steps = {GDEXTENSION_INITIALIZATION_SCENE, library, initialize, deinitialize};
  return us_abi_version() == US_ABI_VERSION;
}
