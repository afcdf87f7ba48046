#include "cli/ship.hpp"

#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/progress.hpp"
#include "cli/situations.hpp"
#include "cli/taught_policy.hpp"
#include "common/refusal.hpp"
#include "studies/shipping.hpp"

namespace understudy::cli {

void ship(const std::filesystem::path& policy, std::optional<double> megabytes, const Output& output,
          bool json) {
  output.check({policy_magic}, {policy});
  const Policy original = load_taught_policy(policy);
  std::optional<std::size_t> bytes;
  if (megabytes) bytes = static_cast<std::size_t>(*megabytes * 1e6);
  Policy copy = original;
  at_place(policy.string(), [&] { copy = shipped(original, bytes, {.progress = progress_bar("Learning")}); });
  const Fidelity fidelity = fidelity_to(original, copy);
  must(copy.save(output.path, output.force));
  const std::vector<std::string> text = text_in(copy);

  const std::array sizes{file_size(policy), file_size(output.path)};
  if (json) {
    const nlohmann::json report{{"policy", output.path.string()},
                                {"bytes", sizes},
                                {"samples", {original.sample_count(), copy.sample_count()}},
                                {"agreement", fidelity.agreement},
                                {"quality", fidelity.quality},
                                {"same_actions", fidelity.same_actions},
                                {"text", text}};
    return print(report);
  }
  std::cout << formatted("Wrote {}. This is all the text that it holds:\n", output.path.string());
  for (const std::string& line : text) std::cout << "  " << line << '\n';
  std::cout << formatted("\n{:<26}{:>10}{:>10}\n", "", "Before", "Shipped")
            << formatted("{:<26}{:>10.2f}{:>10.2f}\n", "Megabytes", sizes[0] / 1e6, sizes[1] / 1e6)
            << formatted("{:<26}{:>10}{:>10}\n", "Samples", original.sample_count(), copy.sample_count())
            << formatted("{:<26}{:>9.1f}%{:>9.1f}%\n", "Agrees with its teaching",
                         100 * fidelity.agreement[0], 100 * fidelity.agreement[1])
            << formatted("{:<26}{:>9.1f}%{:>9.1f}%\n\n", "Quality there", 100 * fidelity.quality[0],
                         100 * fidelity.quality[1])
            << formatted("It acts as before in {:.1f}% of the taught situations.\n",
                         100 * fidelity.same_actions);
}

}  // namespace understudy::cli
