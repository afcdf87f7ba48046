#include "bench/budget_peer.hpp"

// Only this benchmark installs it, and the linter reads this file without it.
#if __has_include(<onnxruntime_cxx_api.h>)
#include <algorithm>
#include <memory>

#include <onnxruntime_cxx_api.h>

namespace {

Ort::SessionOptions one_thread() {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1).SetInterOpNumThreads(1);
  return options;
}

struct Network {
  explicit Network(const std::string& path)
      : session(environment, path.c_str(), one_thread()),
        input(tensor_for(session.GetInputTypeInfo(0))),
        output(tensor_for(session.GetOutputTypeInfo(0))) {}

  static Ort::Value tensor_for(const Ort::TypeInfo& type) {
    const std::vector<std::int64_t> shape = type.GetTensorTypeAndShapeInfo().GetShape();
    return Ort::Value::CreateTensor<float>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
  }

  void run(std::span<const float> sensors) {
    const char* input_name = "sensors";
    const char* output_name = "action";
    std::copy_n(sensors.begin(), inputs, values);
    session.Run(options, &input_name, &input, 1, &output_name, &output, 1);
  }

  Ort::Env environment;
  Ort::Session session;
  Ort::RunOptions options;
  Ort::Value input, output;
  float* values = input.GetTensorMutableData<float>();
  std::size_t inputs = input.GetTensorTypeAndShapeInfo().GetElementCount();
};

}  // namespace

std::function<void(std::span<const float>)> load_network(const std::string& path) {
  return
      [network = std::make_shared<Network>(path)](std::span<const float> sensors) { network->run(sensors); };
}
#endif
