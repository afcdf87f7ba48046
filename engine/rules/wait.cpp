#include "engine/rules/time_limit.hpp"

namespace understudy {
namespace {

/// Stands still. With nothing to wait for, he is like one who has no rule left.
class WaitRule final : public CopyableRule<WaitRule> {
 public:
  explicit WaitRule(const Parameters& given) : limit_(given) {}

  std::string_view name() const override { return "wait"; }
  void start(const Turn& turn) override { limit_.start(turn); }
  bool finished(const Turn& turn) const override { return limit_.reached(turn); }
  void steer(const Turn& /*turn*/, Intent& intent) override { intent.yields = limit_.endless(); }

 private:
  TimeLimit limit_;
};

const bool registered = register_rule({.name = "wait",
                                       .about = "Stands still",
                                       .parameters = {Parameter::seconds(), Parameter::until()},
                                       .make = make_rule<WaitRule>});

}  // namespace
}  // namespace understudy
