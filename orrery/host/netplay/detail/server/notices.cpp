#include <orrery/host/netplay/detail/server/notices.hpp>
#include <orrery/world/sound/cues.hpp>

namespace orrery::netplay {

void Notices::add(const Form& form, const void* cue, Notice notice) {
  constexpr std::size_t most_notices = 512;
  if (notices_.size() < most_notices) {
    Part scratch;
    notice.serial = ++last_serial_;
    notice.part = part_of(form, cue, nullptr, scratch);
    notices_.push_back(std::move(notice));
  }
}

void Notices::note_tick(const World& world, std::uint64_t update) {
  for (const SoundCue& cue : world.events<SoundCue>()) {
    add(layout_.form_of<SoundCue>(), &cue,
        {.update = update, .is_sound = true, .entity = cue.entity, .place = cue.position});
  }
  const auto before = std::exchange(effects_, world.resource<ParticleCues>().cues);
  if (effects_.begin() == before.begin()) {
    return;
  }
  for (const ParticleCues::Cue& cue : effects_) {
    if (std::ranges::none_of(before, [&](const ParticleCues::Cue& old) {
          return old.emitter.seed == cue.emitter.seed && old.place.time == cue.place.time;
        })) {
      add(layout_.form_of<ParticleCues::Cue>(), &cue,
          {.update = update, .place = cue.place.position});
    }
  }
}

void Notices::judge(const World& world, const Interest& interest, PlayerSet players) {
  const std::span fresh(
      std::ranges::upper_bound(notices_, std::exchange(last_judged_, last_serial_), {},
                               &Notice::serial),
      notices_.end());
  std::vector<Vec3> places;
  for (Notice& notice : fresh) {
    places.push_back(notice.place.value_or(Vec3()));
    notice.gate = {.place = places.back(), .range = notice.place ? range_ : 0};
  }
  for (PlayerSet left = !fresh.empty() && has_fog(world) ? players : 0; left != 0;
       left &= left - 1) {
    const std::uint32_t player = std::countr_zero(left) + 1;
    const std::vector<bool> seen = points_seen(world, interest.team_of(player), places);
    for (std::size_t i = 0; i < fresh.size(); ++i) {
      fresh[i].gate.admitted &= seen[i] || !fresh[i].place ? UINT64_MAX : ~only(player);
    }
  }
  for (Notice& notice : fresh) {
    if (const Gate* own = interest.gate_of(first_entity_id + notice.entity.index);
        own != nullptr && world.alive(notice.entity)) {
      notice.gate = *own;
    }
  }
}

void Notices::forget_before(std::uint64_t update) {
  std::erase_if(notices_, [&](const Notice& notice) { return notice.update < update; });
}

}  // namespace orrery::netplay
