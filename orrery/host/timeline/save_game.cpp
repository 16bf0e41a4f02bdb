#include <orrery/base/files/sealed.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/world/ecs/serialize.hpp>

namespace orrery {
namespace {

constexpr SealedFormat save_format{.magic = "ORRYSAVE", .name = "saved game", .version = 1};

}  // namespace

Result<std::string> encode_save_game(const Snapshot& snapshot) {
  ByteWriter writer;
  write_world(writer, snapshot);
  return seal(save_format, writer.bytes());
}

bool looks_like_save_game(std::string_view bytes) {
  return save_format.magic.starts_with(bytes.substr(0, save_format.magic.size()));
}

Result<> decode_save_game(std::string_view bytes, World& world) {
  ORRERY_TRY_ASSIGN(const std::string contents, unseal(save_format, bytes));
  ByteReader reader(contents);
  return read_world(reader, world);
}

}  // namespace orrery
