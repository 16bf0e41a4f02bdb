#include <orrery/view/audio/detail/stage.hpp>
#include <orrery/view/audio/detail/voice.hpp>

#include <cmath>
#include <numeric>

namespace orrery::detail {
namespace {

constexpr float seconds_ahead = 3;
/// A sound this near comes from all around, so one that passes through a listener does not jump.
constexpr float source_radius = 0.25F;

/// A spatial sound has one channel, and any other two. More than two are mixed into one first.
std::vector<std::int16_t> with_channels(std::vector<std::int16_t> samples, std::uint32_t had,
                                        std::uint32_t wanted) {
  if (had == wanted) {
    return samples;
  }
  std::vector<std::int16_t> mixed;
  mixed.reserve(samples.size() / had * wanted);
  for (auto frame = samples.begin(); frame != samples.end(); frame += had) {
    const int sum = std::accumulate(frame, frame + had, 0);
    mixed.insert(mixed.end(), wanted, static_cast<std::int16_t>(sum / static_cast<int>(had)));
  }
  return mixed;
}

}  // namespace

Voice::Voice(BusStage& stage, VoiceKind kind, double seconds)
    : stage_(stage), kind_(std::move(kind)) {
  const std::uint64_t frames = kind_.clip->frames();
  const auto first = static_cast<std::uint64_t>(std::llround(seconds * kind_.clip->rate()));
  next_frame_ = kind_.loop ? first % frames : std::min(first, frames);
  const AudioContext::Current current(stage_.context());
  alGenSources(1, &source_);
  alSourcei(source_, AL_SOURCE_RELATIVE, AL_TRUE);
  alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, AL_DROP_UNMATCHED_SOFT);
  alSourcef(source_, AL_MAX_GAIN, 4);
  alSourcef(source_, AL_SOURCE_RADIUS, kind_.spatial ? source_radius : 0);
  alSource3i(source_, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(stage_.own_slot()), 0,
             AL_FILTER_NULL);
}

Voice::~Voice() {
  const AudioContext::Current current(stage_.context());
  alDeleteSources(1, &source_);
  for (const Queued& queued : queue_) {
    alDeleteBuffers(1, &queued.buffer);
  }
}

Result<bool> Voice::update(const VoiceState& state) {
  const AudioContext::Current current(stage_.context());
  if (state != state_) {
    apply(state);
  }
  // Asked first: one that runs dry after this must not start again with what it has played.
  ALint status = 0;
  alGetSourcei(source_, AL_SOURCE_STATE, &status);
  drop_played();
  const float ahead =
      seconds_ahead * std::max(state.pitch, 1.0F) * static_cast<float>(kind_.clip->rate());
  while (static_cast<float>(queued_frames_) < ahead && next_frame_ < kind_.clip->frames()) {
    ORRERY_TRY(queue_more());
  }
  if (state.paused && status == AL_PLAYING) {
    alSourcePause(source_);
  } else if (!state.paused && status != AL_PLAYING && !queue_.empty()) {
    alSourcePlay(source_);
  }
  return !queue_.empty();
}

void Voice::apply(const VoiceState& state) {
  state_ = state;
  alSourcef(source_, AL_GAIN, state.gain);
  alSourcef(source_, AL_PITCH, state.pitch);
  if (kind_.spatial) {
    stage_.set_zone(state.zone);
    const auto filter = static_cast<ALint>(stage_.low_pass(state.highs));
    alSource3f(source_, AL_POSITION, state.place.x, state.place.y, state.place.z);
    alSourcei(source_, AL_DIRECT_FILTER, filter);
    alSource3i(source_, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(stage_.zone_slot()), 1,
               filter);
  }
}

void Voice::drop_played() {
  ALint played = 0;
  alGetSourcei(source_, AL_BUFFERS_PROCESSED, &played);
  for (; played > 0; --played) {
    ALuint buffer = 0;
    alSourceUnqueueBuffers(source_, 1, &buffer);
    alDeleteBuffers(1, &buffer);
    queued_frames_ -= queue_.front().frames;
    queue_.pop_front();
  }
}

Result<> Voice::queue_more() {
  const Clip& clip = *kind_.clip;
  std::vector<std::int16_t> samples;
  std::size_t frames = 0;
  while (frames < SoundBlocks::block_frames && next_frame_ < clip.frames()) {
    ORRERY_TRY(clip.append(next_frame_, samples));
    next_frame_ += samples.size() / clip.channels() - frames;
    frames = samples.size() / clip.channels();
    next_frame_ %= kind_.loop ? clip.frames() : UINT64_MAX;
  }
  samples = with_channels(std::move(samples), clip.channels(), kind_.spatial ? 1 : 2);
  ALuint buffer = 0;
  alGenBuffers(1, &buffer);
  alBufferData(buffer, kind_.spatial ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
               static_cast<ALsizei>(std::span(samples).size_bytes()),
               static_cast<ALsizei>(clip.rate()));
  alSourceQueueBuffers(source_, 1, &buffer);
  queue_.push_back({buffer, frames});
  queued_frames_ += frames;
  return {};
}

}  // namespace orrery::detail
