#include <orrery/base/json/json.hpp>
#include <orrery/view/audio/detail/hearing.hpp>
#include <orrery/view/audio/detail/sound_bank.hpp>
#include <orrery/view/audio/status.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/sound/volumes.hpp>

#include <cmath>

namespace orrery {
namespace {

struct Listed {
  detail::Emitter emitter;
  bool is_cue = false;
  AudioProgress progress;
};

/// Oldest first.
std::vector<Listed> gather_sounds(const WorldView& world) {
  std::vector<Listed> listed;
  const auto& recent = world.resource<RecentCues>();
  for (const auto& [cue, tick, paused_before] : recent.entries) {
    const auto ticks = static_cast<double>(world.tick() + 1 - tick);
    const auto paused = static_cast<double>(recent.paused_ticks - paused_before);
    const double step = double{cue.pitch} / world.resource<Clock>().rate;
    listed.push_back(
        {detail::Emitter::of(cue), true, {{}, tick, ticks * step, (ticks - paused) * step}});
  }
  Query<const AudioSource, const AudioProgress>(world).each(
      [&](Entity entity, const AudioSource& source, const AudioProgress& progress) {
        if (!source.sound.path.empty()) {
          const bool begun = source.playing && progress.sound == source.sound.path;
          listed.push_back({{source, entity}, false, begun ? progress : AudioProgress()});
        }
      });
  std::ranges::stable_sort(listed, {}, [](const Listed& it) { return it.progress.started; });
  return listed;
}

float gain_of_bus(const WorldView& world, const AudioSettings& settings, std::size_t index) {
  const Bus& bus = settings.buses[index];
  return bus.volume * world.resource<BusVolumes>().of(bus.name) *
         (index == 0 ? 1 : gain_of_bus(world, settings, bus.parent));
}

Value rounded(double number) {
  return std::round(number * 1000) / 1000 + 0.0;
}

class Lister {
 public:
  Lister(const WorldView& world, const AudioSettings& settings, const SoundFiles& files)
      : world_(world), settings_(settings), files_(files), ears_(detail::find_ears(world)) {}

  /// Its `state` takes no account of voices, for which it fills in `claim`.
  Value row(Listed sound, Obstacles obstacles, detail::Claim& claim) {
    sound.emitter.follow(world_);
    const AudioSource& source = sound.emitter.source;
    const std::size_t bus = detail::bus_of(settings_, source);
    const bool pauses = settings_.buses[bus].pauses;
    const Result<double>& found = length_of(std::string(source.sound.path.view()));
    const double length = found ? *found : detail::Clip::stand_in()->seconds();
    const double seconds = pauses ? sound.progress.unpaused_seconds : sound.progress.seconds;
    const bool stopped = sound.progress.started == 0;
    const bool ended = !source.loop && seconds >= length;
    const bool paused = pauses && world_.resource<GameTime>().speed == 0;

    const auto* identity = world_.get<Identity>(sound.emitter.entity);
    Value row = Value::object({{"kind", sound.is_cue ? "cue" : "source"},
                               {"sound", source.sound.path},
                               {"state", stopped  ? "stopped"
                                         : ended  ? "ended"
                                         : paused ? "paused"
                                                  : "playing"},
                               {"entity", sound.emitter.entity},
                               {"name", identity != nullptr ? identity->name : SharedString()},
                               {"bus", settings_.buses[bus].name},
                               {"tick", sound.progress.started},
                               {"seconds", rounded(ended ? length : std::fmod(seconds, length))},
                               {"length", rounded(length)}});
    if (!found) {
      row.set("error", error_to_value(found.error()));
    }
    if (stopped || ended) {
      return row;
    }
    const detail::Heard heard = detail::hear(ears_, sound.emitter, obstacles);
    const float muffled =
        detail::muffle(static_cast<float>(heard.obstacles), source.occlusion).gain;
    claim = {bus, source.priority, source.volume * heard.gain * muffled};
    row.set("gain", rounded(claim.loudness * gain_of_bus(world_, settings_, bus)));
    if (source.spatial) {
      row.set("distance", rounded(heard.distance));
      row.set("pan", rounded(heard.pan));
      row.set("obstacles", heard.obstacles);
    }
    return row;
  }

 private:
  const Result<double>& length_of(const std::string& path) {
    const auto [found, fresh] = lengths_.try_emplace(path);
    if (fresh) {
      found->second = files_.open(path).transform([](const SoundBlocks& blocks) {
        return static_cast<double>(blocks.frames()) / blocks.rate();
      });
    }
    return found->second;
  }

  const WorldView& world_;
  const AudioSettings& settings_;
  const SoundFiles& files_;
  std::vector<detail::Ear> ears_;
  std::map<std::string, Result<double>> lengths_;
};

}  // namespace

std::vector<Value> list_sounds(const WorldView& world, const AudioSettings& settings,
                               const SoundFiles& files, Obstacles obstacles) {
  Lister lister(world, settings, files);
  std::vector<Value> rows;
  std::vector<detail::Claim> claims;
  for (const Listed& sound : gather_sounds(world)) {
    rows.push_back(lister.row(sound, obstacles, claims.emplace_back()));
  }
  const std::vector<bool> voiced = detail::grant_voices(settings, claims);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!voiced[i] && rows[i]["state"] == "playing") {
      rows[i].set("state", claims[i].loudness > 0 ? "voiceless" : "inaudible");
    }
  }
  std::ranges::reverse(rows);
  std::ranges::stable_partition(rows, [](const Value& row) { return row["kind"] == "source"; });
  return rows;
}

}  // namespace orrery
