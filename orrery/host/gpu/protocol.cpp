#include <orrery/host/gpu/protocol.hpp>

#include <algorithm>

namespace orrery {

Value facts_to_value(const GpuFacts& facts) {
  const rhi::AdapterInfo& it = facts.adapter;
  return Value::object({{"name", it.name},
                        {"backend", name_of(it.api)},
                        {"index", it.index},
                        {"kind", static_cast<int>(it.kind)},
                        {"vendor_id", it.vendor_id},
                        {"device_id", it.device_id},
                        {"driver", it.driver},
                        {"max_texture_size", it.max_texture_size},
                        {"max_buffer_megabytes", it.max_buffer_size >> 20},
                        {"compute", it.compute},
                        {"indirect", it.indirect},
                        {"multisampling", it.multisampling},
                        {"compressed_textures", it.compressed_textures},
                        {"timestamps", it.timestamps},
                        {"megabytes", facts.memory >> 20}});
}

GpuFacts facts_from_value(const Value& value) {
  const auto whole = [&](std::string_view key) {
    return static_cast<std::uint32_t>(value[key].to_unsigned().value_or(0));
  };
  const auto kind = static_cast<rhi::AdapterKind>(
      std::min<std::uint32_t>(whole("kind"), std::to_underlying(rhi::AdapterKind::software)));
  return {.adapter = {.name = std::string(value["name"].as_string()),
                      .api = parse_backend(value["backend"].as_string()).value_or(rhi::Api::vulkan),
                      .index = whole("index"),
                      .kind = kind,
                      .vendor_id = whole("vendor_id"),
                      .device_id = whole("device_id"),
                      .driver = std::string(value["driver"].as_string()),
                      .max_texture_size = whole("max_texture_size"),
                      .max_buffer_size = std::uint64_t{whole("max_buffer_megabytes")} << 20,
                      .compute = value["compute"].as_boolean(),
                      .indirect = value["indirect"].as_boolean(),
                      .multisampling = value["multisampling"].as_boolean(),
                      .compressed_textures = value["compressed_textures"].as_boolean(),
                      .timestamps = value["timestamps"].as_boolean()},
          .memory = std::uint64_t{whole("megabytes")} << 20};
}

}  // namespace orrery
