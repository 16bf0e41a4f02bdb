#include <orrery/host/play/detail/acoustics.hpp>
#include <orrery/host/play/detail/run_audio.hpp>

namespace orrery::detail {

Result<> RunAudio::open(bool uses_device, const std::string& wav_path) {
  const auto add = [&](AudioPlayer::Output output) {
    // The second would only say the same again.
    const Log log = players_.empty() ? session_.options().log : Log();
    return players_.emplace_back(std::make_unique<AudioPlayer>(output, sound_files(session_), log))
        .get();
  };
  if (uses_device) {
    live_ = add(AudioPlayer::Output::device);
  }
  if (!wav_path.empty()) {
    ORRERY_TRY_ASSIGN(file_, WavFile::create(wav_path));
    recorded_ = add(AudioPlayer::Output::caller);
  }
  if (!players_.empty()) {
    read_settings();
  }
  return {};
}

Result<> RunAudio::finish() {
  return file_ != nullptr ? file_->finish() : Result<>();
}

void RunAudio::follow(Timeline& timeline) {
  // A world that was rewound has the start that it had, and a future.
  const Snapshot& start = timeline.start();
  if (!players_.empty() && (!start_ || &start_.services() != &start.services() ||
                            timeline.last_tick() == start.tick())) {
    start_ = timeline.start();
    std::ranges::for_each(players_, &AudioPlayer::restart);
  }
}

Result<> RunAudio::after_tick(World& world) {
  for (const auto& player : players_) {
    player->follow(world, [&](const SoundPath& path) { return count_obstacles(world, path); });
  }
  if (recorded_ == nullptr) {
    return {};
  }
  const std::uint32_t rate = world.resource<Clock>().rate;
  const std::uint64_t done = ticks_ * mixing_rate / rate;
  std::vector<float> samples(2 * (++ticks_ * mixing_rate / rate - done));
  recorded_->advance(1.0 / rate);
  recorded_->render(samples);
  return file_->append(samples);
}

void RunAudio::after_frame(double seconds, bool paused) {
  constexpr double seconds_between_looks = 0.25;
  until_next_look_ -= seconds;
  if (!players_.empty() && session_.options().watch && until_next_look_ < 0) {
    until_next_look_ = seconds_between_looks;
    read_settings();
  }
  if (live_ != nullptr) {
    live_->advance(seconds, paused);
  }
}

void RunAudio::read_settings() {
  const std::uint64_t stamp = file_stamp(session_, std::string(audio_settings_path));
  if (std::exchange(settings_stamp_, stamp) == stamp) {
    return;
  }
  const Result<AudioSettings> settings = read_audio_settings(session_.project().folder);
  if (!settings) {
    session_.options().log.write(Severity::error, "audio",
                                 fail(settings.error()).within("this file is passed over").error());
    return;
  }
  for (const auto& player : players_) {
    player->configure(*settings);
  }
}

}  // namespace orrery::detail
