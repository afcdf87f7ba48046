#include "core/mirror.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace understudy {
namespace {

bool is_position(const Sensor& sensor) {
  return sensor.anchor;
}

bool is_position(const Actuator& actuator) {
  return actuator.kind == Kind::point;
}

/// Turns the names in a Symmetry into steps, and notes which names meant something.
class Compiler {
 public:
  explicit Compiler(const Symmetry& symmetry) : symmetry_(symmetry) {}

  template <class T>
  Mirror::Steps compile(const std::vector<T>& channels, const std::string& prefix) {
    Mirror::Steps steps;
    for (const T& channel : channels) {
      const std::string name = prefix + channel.name;
      const std::uint32_t source = twin_offset(channel, channels, prefix);
      const bool spatial = (channel.kind == Kind::vector || channel.kind == Kind::point) && channel.size <= 3;
      for (std::uint32_t part = 0; part < channel.size; ++part) {
        Mirror::Step step{source + part, 1, 0, category_twins(channel, name)};
        const bool numeric = spatial || channel.scalar() || channel.size > 1 || channel.kind == Kind::array;
        if (numeric && (negated(name) || negated(name + "[" + std::to_string(part) + "]"))) step.sign = -1;
        if (spatial && part == symmetry_.axis) {
          step.sign = -1;
          step.shift = is_position(channel) ? 2 * symmetry_.about : 0;
        }
        steps.push_back(std::move(step));
      }
    }
    return steps;
  }

  Status all_names_used() const {
    for (const std::string& name : symmetry_.negate) {
      if (!used_.contains(name))
        return Error{"the mirror negates '" + name + "', which is no number in the schema"};
    }
    const auto unused = std::ranges::find_if(symmetry_.swap, [&](const auto& pair) {
      return !used_.contains(pair.first + "<>") || !used_.contains(pair.second + "<>");
    });
    if (unused == symmetry_.swap.end()) return {};
    return Error{"the mirror swaps '" + unused->first + "' and '" + unused->second +
                 "', which are not two sensors, fields, actuators or categories of one kind"};
  }

 private:
  bool negated(const std::string& name) {
    if (std::ranges::find(symmetry_.negate, name) == symmetry_.negate.end()) return false;
    used_.insert(name);
    return true;
  }

  bool swapped(const std::string& a, const std::string& b) {
    const auto joins = [&](const auto& pair) { return pair == std::pair(a, b) || pair == std::pair(b, a); };
    if (std::ranges::none_of(symmetry_.swap, joins)) return false;
    used_.insert(a + "<>");
    return true;
  }

  template <class T>
  std::uint32_t twin_offset(const T& channel, const std::vector<T>& channels, const std::string& prefix) {
    if (symmetry_.swap.empty() || channel.kind == Kind::entities || channel.kind == Kind::target)
      return channel.offset;
    for (const T& other : channels) {
      if (other.kind == channel.kind && other.size == channel.size &&
          other.categories == channel.categories && swapped(prefix + channel.name, prefix + other.name)) {
        return other.offset;
      }
    }
    return channel.offset;
  }

  std::vector<std::uint32_t> category_twins(const Channel& channel, const std::string& name) {
    std::vector<std::uint32_t> twins(channel.categories.size());
    std::iota(twins.begin(), twins.end(), 0);
    for (std::uint32_t a = 0; a < twins.size() && !symmetry_.swap.empty(); ++a) {
      for (std::uint32_t b = 0; b < twins.size(); ++b) {
        if (swapped(name + "." + channel.categories[a], name + "." + channel.categories[b])) twins[a] = b;
      }
    }
    return twins;
  }

  const Symmetry& symmetry_;
  std::set<std::string> used_;
};

/// Returns the end of what it wrote.
float* reflect(const Mirror::Steps& steps, ValueView values, float* reflected) {
  for (const Mirror::Step& step : steps) {
    const float value = values[step.source];
    const bool category = !step.categories.empty() && !std::isnan(value);
    *reflected++ = category ? static_cast<float>(step.categories[static_cast<std::size_t>(value)])
                            : step.sign * value + step.shift;
  }
  return reflected;
}

}  // namespace

Result<Mirror> Mirror::of(const Schema& schema) {
  const Symmetry& symmetry = *schema.spec().mirror;
  if (symmetry.axis > 2 || !std::isfinite(symmetry.about))
    return Error{"the mirror's axis must be x, y or z"};
  Compiler compiler(symmetry);
  Mirror mirror;
  mirror.schema_ = schema;
  mirror.fixed_ = compiler.compile(schema.sensors(), "");
  for (const Sensor& sensor : schema.sensors())
    mirror.rows_.push_back(compiler.compile(sensor.fields, sensor.name + "."));
  mirror.action_ = compiler.compile(schema.actuators(), "");
  if (const Status known = compiler.all_names_used(); !known) return known.error();
  return mirror;
}

void Mirror::reflect_situation(ValueView situation, Values& reflected) const {
  reflected.resize(situation.size());
  float* next = reflect(fixed_, situation, reflected.data());
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (rows_[index].empty()) continue;
    const EntityRows rows = schema_.rows(schema_.sensors()[index], situation);
    for (std::size_t row = 0; row < rows.size(); ++row) next = reflect(rows_[index], rows[row], next);
  }
}

void Mirror::reflect_action(ValueView action, Values& reflected) const {
  reflected.resize(action_.size());
  reflect(action_, action, reflected.data());
}

}  // namespace understudy
