#include "viewer/policy/saver.hpp"

#include <utility>

#include "common/refusal.hpp"

namespace understudy::viewer {

std::optional<std::filesystem::path> Saver::update(const Notebook& notebook,
                                                   const std::function<void()>& learn) {
  std::filesystem::path file = std::exchange(target_, {});
  learn();
  if (writing_.take()) return file;
  if (!file.empty() && !notebook.stale() && !writing_.running())
    writing_.start([policy = notebook.fitted(), file](const Progress&) {
      return must(policy.save(file, {true})), true;
    });
  target_ = std::move(file);
  return {};
}

}  // namespace understudy::viewer
