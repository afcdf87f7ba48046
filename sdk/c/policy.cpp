// The C interface to policies and journals.
#include <algorithm>
#include <bit>
#include <cstring>

#include "core/conform.hpp"
#include "core/naming.hpp"
#include "sdk/c/boundary.hpp"
#include "sdk/c/handles.hpp"

using namespace understudy;
using namespace understudy::c;

namespace {

std::filesystem::path path_of(const char* utf8) {
  const std::string_view path = given(utf8, "the path");
  return std::u8string(path.begin(), path.end());
}

/// A journal's name, with as much of its path as tells it from the others.
std::string name_among(const std::vector<std::filesystem::path>& paths, std::size_t index) {
  std::vector namesakes{paths[index]};
  for (const std::filesystem::path& other : paths) {
    if (other.stem() == paths[index].stem() && std::ranges::count(namesakes, other) == 0)
      namesakes.push_back(other);
  }
  return names_apart(namesakes)[0];
}

us_status make_policy(us_policy* policy, const auto& make) {
  return guarded([&] {
    us_policy& made = result(policy, "policy");
    made.id = policies.add(std::make_unique<Policy>(make()));
  });
}

}  // namespace

us_status us_policy_create(const us_schema* schema, us_policy* policy) {
  return make_policy(policy, [&] {
    const us_schema& declared = *given(schema, "schema");
    return Policy(schema_of(declared), {.max_samples = declared.max_samples});
  });
}

us_status us_policy_learn(const char* const* journals, size_t count, us_policy* policy) {
  return make_policy(policy, [&] {
    std::vector<std::filesystem::path> paths(count);
    for (std::size_t index = 0; index < count; ++index)
      paths[index] = path_of(given(journals, "journals")[index]);
    Recording all;
    for (std::size_t index = 0; index < count; ++index) {
      Recording more = require(read_journal(paths[index])).recording;
      const std::string name = name_among(paths, index);
      for (Episode& episode : more.episodes) episode.recording = name;
      if (index == 0) {
        all = std::move(more);
      } else if (const Status merged = merge(all, std::move(more)); !merged) {
        refuse(merged.error().at(paths[index].string()));
      }
    }
    Policy learned = require(Policy::learn(std::move(all)));
    learned.comes_from(std::move(paths));
    return learned;
  });
}

us_status us_policy_load(const char* path, us_policy* policy) {
  return make_policy(policy, [&] { return require(Policy::load(path_of(path))); });
}

us_status us_policy_from_bytes(const void* bytes, size_t size, us_policy* policy) {
  return make_policy(policy, [&] {
    return require(Policy::from_bytes({static_cast<const char*>(given(bytes, "bytes")), size}));
  });
}

us_status us_policy_conform(us_policy old, const us_schema* schema, us_policy* policy) {
  return make_policy(policy, [&] {
    const Policy& taught = policies[old.id];
    const Schema wanted = schema_of(*given(schema, "schema"));
    LearnOptions options = taught.options();
    if (wanted == taught.schema() && schema->max_samples == options.max_samples) return taught.snapshot();
    options.max_samples = schema->max_samples;
    Recording teaching = taught.sample_count() == 0 ? Recording{wanted, taught.labels(), {}}
                                                    : require(conform(taught.teaching(), wanted));
    return require(taught.with_teaching(std::move(teaching), options));
  });
}

us_status us_policy_ship(us_policy whole, us_policy* policy) {
  return make_policy(policy, [&] { return require(policies[whole.id].shipped()); });
}

us_status us_policy_save(us_policy policy, const char* path) {
  return guarded([&] {
    require(policies[policy.id].save(path_of(path), {.how = "call us_policy_save_over (in C#, SaveOver)"}));
  });
}

us_status us_policy_save_over(us_policy policy, const char* path) {
  return guarded([&] { require(policies[policy.id].save(path_of(path), {true})); });
}

us_status us_policy_to_bytes(us_policy policy, void** bytes, size_t* size) {
  return guarded([&] {
    result(bytes, "bytes");
    result(size, "size");
    const std::string written = policies[policy.id].to_bytes();
    *bytes = std::memcpy(::operator new(written.size()), written.data(), written.size());
    *size = written.size();
  });
}

void us_free(void* bytes) {
  ::operator delete(bytes);
}

us_status us_policy_sample_count(us_policy policy, size_t* count) {
  return guarded([&] {
    result(count, "count");
    *count = policies[policy.id].sample_count();
  });
}

us_status us_find_sensor(us_policy policy, const char* name, us_sensor_handle* sensor) {
  return guarded([&] {
    result(sensor, "sensor");
    *sensor =
        std::bit_cast<us_sensor_handle>(require(policies[policy.id].schema().sensor_handle(text(name))));
  });
}

us_status us_find_actuator(us_policy policy, const char* name, us_actuator_handle* actuator) {
  return guarded([&] {
    result(actuator, "actuator");
    *actuator =
        std::bit_cast<us_actuator_handle>(require(policies[policy.id].schema().actuator_handle(text(name))));
  });
}

us_status us_policy_destroy(us_policy policy) {
  return guarded([&] { policies.take(policy.id); });
}

us_status us_journal_open(const char* path, us_policy policy, us_journal* journal) {
  return guarded([&] {
    us_journal& opened = result(journal, "journal");
    opened.id = journals.add(std::make_unique<std::shared_ptr<Journal>>(
        require(Journal::open(path_of(path), policies[policy.id].schema()))));
  });
}

us_status us_journal_sync(us_journal journal) {
  return guarded([&] { require(journals[journal.id]->sync()); });
}

us_status us_journal_destroy(us_journal journal) {
  return guarded([&] {
    if (const auto closing = journals.take(journal.id)) require((*closing)->sync());
  });
}
