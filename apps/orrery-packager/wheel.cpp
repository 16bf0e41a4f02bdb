#include <apps/orrery-packager/wheel.hpp>
#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/base/files/files.hpp>

#define ZLIB_CONST
#include <sodium.h>
#include <zlib.h>

#include <filesystem>
#include <set>

namespace orrery {
namespace {

constexpr std::string_view wheel_tag = "py3-none-manylinux_2_28_x86_64";

constexpr std::string_view wheel_metadata =
    R"(Summary: A deterministic game engine, whose games are training environments
License-Expression: MIT
License-File: LICENSE
Requires-Python: >=3.10
Requires-Dist: numpy>=1.24
Provides-Extra: gym
Requires-Dist: gymnasium>=1.1; extra == "gym"
Provides-Extra: ray
Requires-Dist: ray>=2.40; extra == "ray"
Provides-Extra: sb3
Requires-Dist: stable-baselines3>=2.6; extra == "sb3"
Description-Content-Type: text/markdown

)";

std::string deflated(std::string_view bytes) {
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
               Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// A line of RECORD.
std::string record_line(std::string_view name, std::string_view bytes) {
  constexpr int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size());
  std::array<char, sodium_base64_ENCODED_LEN(crypto_hash_sha256_BYTES, variant)> text{};
  sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), variant);
  return format_text("{},sha256={},{}\n", name, std::string_view(text.data()), bytes.size());
}

/// A zip file with no 64-bit sizes, which is room for twenty of this wheel.
class ZipWriter {
 public:
  void add(std::string_view name, std::string_view bytes, bool executable = false) {
    constexpr std::uint16_t needed_version = 20;
    constexpr std::uint16_t names_are_utf8 = 0x800;
    constexpr std::uint32_t start_of_2000 = (20U << 9 | 1U << 5 | 1U) << 16;
    const std::string packed = deflated(bytes);
    ByteWriter facts;
    put(facts, std::array<std::uint16_t, 3>{needed_version, names_are_utf8, Z_DEFLATED});
    put(facts, std::array{start_of_2000,
                          static_cast<std::uint32_t>(crc32_z(
                              0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size())),
                          static_cast<std::uint32_t>(packed.size()),
                          static_cast<std::uint32_t>(bytes.size())});
    put(facts, std::array<std::uint16_t, 2>{static_cast<std::uint16_t>(name.size()), 0});

    directory_.write_raw("PK\1\2\24\3");  // Made on Unix, so that it has modes.
    directory_.write_raw(facts.bytes());
    put(directory_, std::array<std::uint16_t, 3>{});
    put(directory_, std::array{(executable ? 0100755U : 0100644U) << 16,
                               static_cast<std::uint32_t>(files_.bytes().size())});
    directory_.write_raw(name);
    for (const std::string_view part : {std::string_view("PK\3\4"), std::string_view(facts.bytes()),
                                        name, std::string_view(packed)}) {
      files_.write_raw(part);
    }
    ++count_;
  }

  std::string finish() {
    const auto start = static_cast<std::uint32_t>(files_.bytes().size());
    files_.write_raw(directory_.bytes());
    files_.write_raw("PK\5\6");
    put(files_, std::array<std::uint16_t, 4>{0, 0, count_, count_});
    put(files_, std::array{static_cast<std::uint32_t>(directory_.bytes().size()), start});
    files_.write(std::uint16_t{0});
    return std::string(files_.bytes());
  }

 private:
  static void put(ByteWriter& writer, const auto& numbers) {
    for (const auto number : numbers) {
      writer.write(number);
    }
  }

  ByteWriter files_;
  ByteWriter directory_;
  std::uint16_t count_ = 0;
};

}  // namespace

Result<std::string> write_wheel(const std::string& staged, const std::string& checkout,
                                const std::string& folder) {
  namespace fs = std::filesystem;
  ZipWriter zip;
  std::string record;
  const auto add = [&](const std::string& name, std::string_view bytes, bool executable = false) {
    zip.add(name, bytes, executable);
    record += record_line(name, bytes);
  };
  std::set<fs::path> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(staged)) {
    if (entry.is_regular_file()) {
      paths.insert(entry.path());
    }
  }
  for (const fs::path& path : paths) {
    ORRERY_TRY_ASSIGN(const std::string bytes, read_file(path));
    add(path.lexically_relative(staged), bytes,
        (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none);
  }
  const std::string name = format_text("orrery-{}", engine_version());
  ORRERY_TRY_ASSIGN(const std::string licence, read_file(checkout + "/LICENSE"));
  ORRERY_TRY_ASSIGN(const std::string manual, read_file(checkout + "/docs/python-package.md"));
  add(name + ".dist-info/licenses/LICENSE", licence);
  add(name + ".dist-info/METADATA",
      format_text("Metadata-Version: 2.4\nName: orrery\nVersion: {}\n{}{}", engine_version(),
                  wheel_metadata, manual));
  add(name + ".dist-info/WHEEL",
      format_text(
          "Wheel-Version: 1.0\nGenerator: orrery-packager\nRoot-Is-Purelib: false\nTag: {}\n",
          wheel_tag));
  add(name + ".dist-info/entry_points.txt", "[console_scripts]\norrery = orrery.__main__:main\n");
  zip.add(name + ".dist-info/RECORD", record + name + ".dist-info/RECORD,,\n");
  std::string path = format_text("{}/{}-{}.whl", folder, name, wheel_tag);
  return write_file(path, zip.finish()).transform([&] { return path; });
}

}  // namespace orrery
