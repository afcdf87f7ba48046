#include "cli/progress.hpp"

#include <iostream>
#include <memory>

#include <indicators/progress_bar.hpp>
#include <unistd.h>

namespace understudy::cli {

Progress progress_bar(const std::string& label) {
  if (isatty(STDERR_FILENO) == 0) return {};
  namespace option = indicators::option;
  const std::shared_ptr<indicators::ProgressBar> bar(
      new indicators::ProgressBar(option::PrefixText{label + " "}, option::BarWidth{30},
                                  option::ShowPercentage{true}, option::ShowElapsedTime{true},
                                  option::MaxProgress{100}, option::Stream{std::cerr}),
      [](const indicators::ProgressBar* finished) {
        std::cerr << "\r\033[K" << std::flush;
        delete finished;
      });
  return [bar](double done) {
    // At 100 the library would keep the line.
    const auto percent = std::min<std::size_t>(static_cast<std::size_t>(done * 100), 99);
    if (percent > bar->current()) bar->set_progress(percent);
  };
}

}  // namespace understudy::cli
