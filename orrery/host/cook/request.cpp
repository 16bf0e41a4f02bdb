#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/ipc/frame.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/cook/request.hpp>
#include <orrery/world/assets/cooked.hpp>

namespace orrery {

std::string encode_request(const ImportRequest& request) {
  ByteWriter writer;
  writer.write(request.version);
  writer.write(std::to_underlying(request.action));
  writer.write_string(write_json(settings_value(source_kind(request.path), request.settings)));
  writer.write_string(request.cache_folder);
  writer.write_string(request.root);
  writer.write_string(request.path);
  return std::move(writer).take();
}

Result<ImportRequest> decode_request(std::string_view bytes) {
  ByteReader reader(bytes);
  if (const auto version = reader.read<std::uint32_t>(); version != importer_version) {
    return fail("version_mismatch", "the asset worker has importer {}, and importer {} is needed",
                importer_version, version)
        .hint("Build or install Orrery again, so that all its programs are of one release.");
  }
  ImportRequest request;
  request.action = ImportRequest::Action{reader.read<std::uint8_t>()};
  const Result<Value> settings = parse_json(reader.read_string());
  request.cache_folder = reader.read_string();
  request.root = reader.read_string();
  request.path = reader.read_string();
  if (reader.failed() || !settings || request.action > ImportRequest::Action::inspect) {
    return ipc::protocol_error("a request that cannot be read");
  }
  ORRERY_TRY_ASSIGN(request.settings, parse_settings(source_kind(request.path), *settings));
  return request;
}

std::string encode_reply(const CookReply& reply) {
  ByteWriter writer;
  writer.write_count(reply.sources.size());
  for (const AssetVersion& source : reply.sources) {
    writer.write_string(source.path);
    writer.write(source.hash);
  }
  writer.write_count(reply.warnings.size());
  for (const Error& warning : reply.warnings) {
    writer.write_string(ipc::encode_error(warning));
  }
  writer.write_raw(reply.bytes);
  return std::move(writer).take();
}

Result<CookReply> decode_reply(std::string_view bytes) {
  ByteReader reader(bytes);
  CookReply reply;
  for (std::size_t left = reader.read_length(); left > 0 && !reader.failed(); --left) {
    reply.sources.push_back({std::string(reader.read_string()), reader.read<std::uint64_t>()});
  }
  for (std::size_t left = reader.read_length(); left > 0 && !reader.failed(); --left) {
    reply.warnings.push_back(ipc::decode_error(reader.read_string()));
  }
  if (reader.failed() || reply.sources.empty()) {
    return ipc::protocol_error("a reply that cannot be read");
  }
  reply.bytes = reader.rest();
  return reply;
}

std::string cache_entry(std::span<const AssetVersion> sources, std::uint64_t settings_hash) {
  std::uint64_t key = hash_combine(importer_version, cooked_format_version);
  key = hash_text(file_extension(sources.front().path), hash_combine(key, settings_hash));
  for (const AssetVersion& source : sources) {
    key = hash_combine(key, source.hash);
    // Which files a source names depends on where it is. One that names none can be anywhere.
    key = sources.size() > 1 ? hash_text(source.path, key) : key;
  }
  return format_text("{}/{}", cooked_folder, to_hex(key));
}

}  // namespace orrery
