#include <orrery/world/sound/module.hpp>
#include <tests/view/audio/booth.hpp>

#include <cmath>
#include <complex>

namespace orrery::test {

double Take::level(Side side) const {
  double sum = 0;
  for (std::size_t i = side; i < samples.size(); i += 2) {
    sum += samples[i] * samples[i];
  }
  return std::sqrt(2 * sum / static_cast<double>(samples.size()));
}

double Take::level() const {
  return std::hypot(level(left), level(right)) / std::sqrt(2.0);
}

double Take::tone(double hertz) const {
  std::complex<double> sum;
  for (std::size_t i = 0; i < samples.size(); i += 2) {
    const double angle = math::pi * hertz * static_cast<double>(i) / mixing_rate;
    sum += std::polar(1.0, angle) * double{samples[i]};
  }
  return 4 * std::abs(sum) / static_cast<double>(samples.size());
}

double Take::frequency() const {
  std::vector<double> rises;
  for (std::size_t i = 2; i < samples.size(); i += 2) {
    if (samples[i - 2] < 0 && samples[i] >= 0) {
      rises.push_back(static_cast<double>(i) / 2 / mixing_rate);
    }
  }
  return rises.size() < 2 ? 0 : static_cast<double>(rises.size() - 1) / (rises.back() - rises[0]);
}

SoundAsset sine(double hertz, double seconds, std::uint32_t rate) {
  SoundAsset sound{rate, 1, std::vector<std::int16_t>(std::lround(seconds * rate))};
  for (double i = 0; std::int16_t& sample : sound.samples) {
    sample =
        static_cast<std::int16_t>(std::lround(8192 * std::sin(2 * math::pi * hertz * i / rate)));
    i += 1;
  }
  return sound;
}

Booth::Booth() : Game({register_sound}) {
  add_sound("low.wav", sine(480, 1));
  add_sound("high.wav", sine(9600, 1));
  add_sound("blip.wav", sine(480, 0.1));
  files.stamp = [this](const std::string& path) { return stamps[path]; };
  files.open = [this](const std::string& path) -> Result<SoundBlocks> {
    if (!cooked.contains(path)) {
      return fail("missing_file", "there is no such file");
    }
    return SoundBlocks::open([this, path](std::uint64_t offset, std::size_t count) {
      bytes_read += count;
      return Result<std::string>(cooked.at(path).substr(offset, count));
    });
  };
  player.emplace(AudioPlayer::Output::caller, files, log);
}

void Booth::add_sound(const std::string& path, const SoundAsset& sound) {
  cooked[path] = must(encode_sound_blocks(sound));
  ++stamps[path];
}

void Booth::configure(std::string_view buses) {
  const std::string text =
      format_text(R"({{"kind": "audio", "version": 1, "buses": [{}]}})", buses);
  folder.write("config/audio.json", text);
  player->configure(must(parse_audio_settings(text)));
}

Entity Booth::source(std::string_view fields, Vec3 position) {
  const Entity entity = spawn("{}");
  must(set(entity, format_text(R"({{"AudioSource": {{"sound": "low.wav", "loop": true}}}})")));
  must(set(entity, format_text(R"({{"AudioSource": {{{}}}}})", fields)));
  move(entity, position);
  return entity;
}

void Booth::tick() {
  step();
  player->follow(world, [&](const SoundPath&) { return obstacles; });
  player->advance(1.0 / 60);
}

Take Booth::record(int ticks) {
  constexpr std::size_t samples_in_a_tick = 2 * mixing_rate / 60;
  Take take{std::vector<float>(ticks * samples_in_a_tick)};
  for (int i = 0; i < ticks; ++i) {
    tick();
    player->render(std::span(take.samples).subspan(i * samples_in_a_tick, samples_in_a_tick));
  }
  return take;
}

Take Booth::settled(int ticks) {
  record(3);
  return record(ticks);
}

}  // namespace orrery::test
