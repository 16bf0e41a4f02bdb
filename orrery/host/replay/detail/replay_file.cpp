#include <orrery/host/replay/detail/replay_file.hpp>

namespace orrery::detail {

ReplayHeader read_header(ByteReader& reader) {
  ReplayHeader header{reader.read_string(), reader.read_string(), reader.read<std::uint64_t>()};
  for (std::size_t left = reader.read_length(); left > 0; --left) {
    header.files.push_back({std::string(reader.read_string()), reader.read<std::uint64_t>()});
  }
  header.start = reader.read_string();
  return header;
}

void write_header(ByteWriter& writer, const ReplayHeader& header) {
  writer.write_string(header.engine);
  writer.write_string(header.scene);
  writer.write(header.seed);
  writer.write_count(header.files.size());
  for (const AssetVersion& file : header.files) {
    writer.write_string(file.path);
    writer.write(file.hash);
  }
  writer.write_string(header.start);
}

void write_commands(ByteWriter& writer, std::span<const std::string> commands) {
  writer.write_count(commands.size());
  for (const std::string& command : commands) {
    writer.write_string(command);
  }
}

}  // namespace orrery::detail
