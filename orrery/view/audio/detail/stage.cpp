#include <orrery/view/audio/detail/stage.hpp>

namespace orrery::detail {

BusStage::BusStage(AudioContext context, const Reverb& own) : context_(std::move(context)) {
  const AudioContext::Current current(context_);
  alGenFilters(1, &filter_);
  alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
  tune(own_, own);
}

BusStage::~BusStage() {
  const AudioContext::Current current(context_);
  alDeleteFilters(1, &filter_);
  for (const Room& room : {own_, zone_}) {
    alDeleteAuxiliaryEffectSlots(room.slot != 0 ? 1 : 0, &room.slot);
  }
}

ALuint BusStage::low_pass(float highs) const {
  alFilterf(filter_, AL_LOWPASS_GAINHF, highs);
  return filter_;
}

void BusStage::render(std::span<float> samples) const {
  alcRenderSamplesSOFT(context_.device(), samples.data(),
                       static_cast<ALCsizei>(samples.size() / 2));
}

void BusStage::tune(Room& room, const Reverb& reverb) {
  if (reverb.wet == 0 ? room.reverb.wet == 0 : reverb == room.reverb) {
    return;
  }
  const bool is_new = room.slot == 0;
  if (is_new) {
    alGenAuxiliaryEffectSlots(1, &room.slot);
  }
  if (is_new || (reverb.wet > 0 &&
                 (reverb.decay != room.reverb.decay || reverb.damping != room.reverb.damping))) {
    ALuint effect = 0;
    alGenEffects(1, &effect);
    alEffecti(effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(effect, AL_REVERB_GAIN, 0.6F);
    alEffectf(effect, AL_REVERB_DECAY_TIME, std::clamp(reverb.decay, 0.1F, 20.0F));
    alEffectf(effect, AL_REVERB_DECAY_HFRATIO, lerp(1.0F, 0.11F, reverb.damping));
    alAuxiliaryEffectSloti(room.slot, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect));
    alDeleteEffects(1, &effect);
    room.reverb = reverb;
  }
  room.reverb.wet = reverb.wet;
  alAuxiliaryEffectSlotf(room.slot, AL_EFFECTSLOT_GAIN, reverb.wet);
}

}  // namespace orrery::detail
