#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/gpu/protocol.hpp>
#include <orrery/tools/probe/detail/vulkan_memory.hpp>
#include <orrery/tools/probe/probe.hpp>

namespace orrery {
namespace {

Result<Value> answer_probe(const Value& request, std::unique_ptr<rhi::Device>& device) {
  ORRERY_TRY_ASSIGN(const rhi::Api api, parse_backend(request["backend"].as_string()));
  const std::string_view step = request["step"].as_string();
  if (step == "list") {
    Value rows = Value::array();
    for (const rhi::AdapterInfo& adapter : rhi::list_adapters(api)) {
      rows.push(facts_to_value({.adapter = adapter, .memory = detail::memory_of(adapter)}));
    }
    return rows;
  }
  if (!device) {
    const auto index = static_cast<std::uint32_t>(request["index"].to_unsigned().value_or(0));
    ORRERY_TRY_ASSIGN(device, rhi::open_device({.api = api, .adapter = index}));
  }
  if (step == "check") {
    return check_known_frame(*device).transform([] { return Value(true); });
  }
  return measure_frame(*device);
}

}  // namespace

Result<> serve_gpu_probes() {
  std::unique_ptr<rhi::Device> device;
  return ipc::serve_parent(ipc::Role::gpu_probe, [&](std::string_view text, ipc::Progress) {
    return parse_json(text)
        .and_then([&](const Value& request) { return answer_probe(request, device); })
        .transform([](const Value& reply) { return write_json(reply); });
  });
}

}  // namespace orrery
