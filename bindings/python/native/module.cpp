#include <array>

#include "bindings/python/native/binding.hpp"

using namespace understudy;
using namespace understudy::python;

namespace {

constexpr std::array code_names{"invalid", "bad_situation", "bad_action",   "other_schema",
                                "file",    "damaged",       "too_new",      "would_replace",
                                "in_use",  "limit",         "stale_handle", "system"};
static_assert(code_names.size() == static_cast<std::size_t>(ErrorCode::system));

void raise_with_code(const std::exception_ptr& thrown, void* type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Refusal& refusal) {
    const nb::handle kind(static_cast<PyObject*>(type));
    const std::string words = refusal.what();
    const nb::object error =
        kind(nb::steal(PyUnicode_DecodeUTF8(words.data(), std::ssize(words), "replace")));
    error.attr("code") = code_names.at(static_cast<std::size_t>(refusal.code) - 1);
    PyErr_SetObject(kind.ptr(), error.ptr());
  }
}

}  // namespace

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  const nb::exception<Refusal> refusal(module, "Refusal");
  refusal.attr("code") = code_names[0];
  nb::register_exception_translator(raise_with_code, refusal.ptr());
  bind_schemas(module);
  bind_recordings(module);
  bind_policies(module);
  bind_perceivers(module);
  bind_games(module);
  bind_experiments(module);
}
