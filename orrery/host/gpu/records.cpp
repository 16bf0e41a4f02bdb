#include <orrery/base/core/hash.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/gpu/records.hpp>

#include <atomic>
#include <cstdio>

namespace orrery {
namespace {

/// A marker's name goes on with its process, a number, and the GPU's identity.
constexpr std::string_view marker_prefix = "drawing-";

std::string identity_of(const rhi::AdapterInfo& adapter) {
  return to_hex(hash_text(format_text("{}|{}|{}|{}|{}", adapter.name, adapter.vendor_id,
                                      adapter.device_id, name_of(adapter.api), adapter.driver)));
}

std::string listing_name(rhi::Api api) {
  return format_text("adapters-{}.json", name_of(api));
}

std::string under(const std::string& folder) {
  return folder.empty() ? folder : folder + "/gpu";
}

void write_record(const std::string& folder, std::string_view name, std::string_view text) {
  if (!folder.empty() && make_folder(folder)) {
    std::ignore = write_file(format_text("{}/{}", folder, name), text);
  }
}

std::string read_record(const std::string& folder, std::string_view name) {
  return folder.empty() ? "" : read_file(format_text("{}/{}", folder, name)).value_or("");
}

std::uint64_t in_seconds(GpuRecords::Time time) {
  return std::chrono::duration_cast<std::chrono::seconds>(time.time_since_epoch()).count();
}

}  // namespace

GpuRecords::GpuRecords() : GpuRecords(under(user_cache_folder()), under(user_config_folder())) {}

GpuRecords::Marker::Marker(const GpuRecords& records, const rhi::AdapterInfo& adapter) {
  static std::atomic<std::uint64_t> made = 0;
  if (!records.incidents_.empty()) {
    const std::string name =
        format_text("{}{}-{}-{}", marker_prefix, process_id(), ++made, identity_of(adapter));
    write_record(records.incidents_, name, adapter.name);
    path_ = format_text("{}/{}", records.incidents_, name);
  }
}

GpuRecords::Marker::~Marker() {
  std::ignore = std::remove(path_.c_str());
}

bool GpuRecords::recall_probe(GpuFacts& gpu) const {
  const Value record =
      parse_json(read_record(probes_, identity_of(gpu.adapter) + ".json")).value_or(Value());
  if (record["engine"].as_string() != engine_version()) {
    return false;
  }
  gpu.frame_seconds =
      static_cast<double>(record["frame_microseconds"].to_unsigned().value_or(0)) / 1e6;
  return true;
}

void GpuRecords::keep_probe(const GpuFacts& gpu) const {
  const auto microseconds = static_cast<std::uint64_t>(gpu.frame_seconds * 1e6);
  write_record(probes_, identity_of(gpu.adapter) + ".json",
               write_json(Value::object({{"engine", engine_version()},
                                         {"name", gpu.adapter.name},
                                         {"frame_microseconds", microseconds}})));
}

Value GpuRecords::recall_listing(rhi::Api api, std::string_view circumstances) const {
  const Value record = parse_json(read_record(probes_, listing_name(api))).value_or(Value());
  return record["circumstances"].as_string() == to_hex(hash_text(circumstances))
             ? record["adapters"]
             : Value();
}

void GpuRecords::keep_listing(rhi::Api api, std::string_view circumstances,
                              const Value& adapters) const {
  write_record(probes_, listing_name(api),
               write_json(Value::object(
                   {{"circumstances", to_hex(hash_text(circumstances))}, {"adapters", adapters}})));
}

void GpuRecords::note(std::string_view kind, std::string_view identity, Time now) const {
  write_record(incidents_, format_text("{}-{}", kind, identity), std::to_string(in_seconds(now)));
}

void GpuRecords::note_loss(const rhi::AdapterInfo& adapter, Time now) const {
  note("lost", identity_of(adapter), now);
}

void GpuRecords::forgive(int process) const {
  for (const std::string& name :
       incidents_.empty() ? std::vector<std::string>() : list_folder(incidents_)) {
    if (name.starts_with(format_text("{}{}-", marker_prefix, process))) {
      std::ignore = std::remove(format_text("{}/{}", incidents_, name).c_str());
    }
  }
}

void GpuRecords::recall_incidents(std::span<GpuFacts> gpus, Time now) const {
  for (const std::string& name :
       incidents_.empty() ? std::vector<std::string>() : list_folder(incidents_)) {
    if (!name.starts_with(marker_prefix) || is_temporary_name(name)) {
      continue;
    }
    const std::string_view rest = std::string_view(name).substr(marker_prefix.size());
    const std::uint64_t process = parse_unsigned(rest.substr(0, rest.find('-'))).value_or(0);
    if (!process_exists(static_cast<int>(process))) {
      note("crashed", rest.substr(rest.rfind('-') + 1), now);
      std::ignore = std::remove(format_text("{}/{}", incidents_, name).c_str());
    }
  }
  for (GpuFacts& gpu : gpus) {
    const auto is_recent = [&](std::string_view kind) {
      const std::string name = format_text("{}-{}", kind, identity_of(gpu.adapter));
      return parse_unsigned(read_record(incidents_, name)).value_or(0) >
             in_seconds(now - memory_of_incidents);
    };
    gpu.crashed = is_recent("crashed");
    gpu.lost = is_recent("lost");
  }
}

}  // namespace orrery
