#include <orrery/base/core/bytes.hpp>
#include <orrery/base/ipc/frame.hpp>
#include <orrery/host/cook/request.hpp>

namespace orrery {

std::string encode_request(const ImportRequest& request) {
  ByteWriter writer;
  writer.write(request.version);
  writer.write(std::to_underlying(request.action));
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
  request.root = reader.read_string();
  request.path = reader.read_string();
  if (reader.failed() || request.action > ImportRequest::Action::inspect) {
    return ipc::protocol_error("a request that cannot be read");
  }
  return request;
}

}  // namespace orrery
