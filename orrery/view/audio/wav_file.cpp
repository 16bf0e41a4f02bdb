#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/view/audio/surroundings.hpp>
#include <orrery/view/audio/wav_file.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace orrery {
namespace {

constexpr std::uint32_t wav_header_size = 44;

std::string wav_header(std::uint32_t bytes) {
  constexpr std::uint16_t frame_size = 4;
  ByteWriter header;
  header.write_raw("RIFF");
  header.write<std::uint32_t>(bytes + wav_header_size - 8);
  header.write_raw("WAVEfmt ");
  header.write<std::uint32_t>(16);  // The size of this chunk.
  header.write<std::uint16_t>(1);   // Whole numbers.
  header.write<std::uint16_t>(2);   // Channels.
  header.write(mixing_rate);
  header.write(mixing_rate * frame_size);
  header.write(frame_size);
  header.write<std::uint16_t>(16);  // Bits in a sample.
  header.write_raw("data");
  header.write(bytes);
  return std::move(header).take();
}

}  // namespace

Result<std::unique_ptr<WavFile>> WavFile::create(const std::string& path) {
  if (file_extension(path) != ".wav" || is_folder(path)) {
    return fail("wrong_kind", "sound is written as WAV, and this does not name such a file")
        .hint("Give a name that ends in .wav.")
        .in_file(path);
  }
  const std::string target = absolute_path(path);
  const std::string temporary =
      format_text("{}/.orrery-{}", parent_path(target), to_hex(system_entropy()));
  ORRERY_TRY(make_folder(parent_path(target)));
  Result<File> file = File::open(temporary, File::Mode::create);
  if (!file) {
    file.error().file = path;
    return fail(file.error());
  }
  // So that it is not taken for a dead process's.
  std::ignore = file->try_lock();
  return std::make_unique<WavFile>(target, temporary, *std::move(file));
}

WavFile::~WavFile() {
  std::remove(temporary_.c_str());
}

Result<> WavFile::append(std::span<const float> samples) {
  ByteWriter block;
  for (const float sample : samples) {
    const float scaled = std::clamp(sample * 32768, -32768.0F, 32767.0F);
    block.write(static_cast<std::int16_t>(std::lrint(scaled)));
  }
  if (block.bytes().size() > UINT32_MAX - wav_header_size - bytes_) {
    return fail("too_large", "a WAV file holds no more than six hours")
        .hint("Give fewer --ticks.")
        .in_file(path_);
  }
  ORRERY_TRY(file_.write(wav_header_size + bytes_, block.bytes()));
  bytes_ += static_cast<std::uint32_t>(block.bytes().size());
  return {};
}

Result<> WavFile::finish() {
  ORRERY_TRY(file_.write(0, wav_header(bytes_)));
  ORRERY_TRY(file_.flush());
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) {
    return fail("write_failed", "cannot replace this file")
        .hint("Check its permissions, or give another name.")
        .in_file(path_);
  }
  return {};
}

}  // namespace orrery
