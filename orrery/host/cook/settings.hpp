#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/world/assets/source_kind.hpp>

namespace orrery {

struct Type;

struct ModelSettings {
  float scale = 1;
  bool z_up = false;
  bool lods = true;
  bool compress = true;

  bool operator==(const ModelSettings&) const = default;
};

struct TextureSettings {
  bool srgb = true;
  bool mipmaps = true;
  bool normal_map = false;
  bool compress = false;

  bool operator==(const TextureSettings&) const = default;
};

struct SoundSettings {
  bool mono = false;

  bool operator==(const SoundSettings&) const = default;
};

/// How a source is imported. Only the part for its kind differs from the default.
struct ImportSettings {
  ModelSettings model;
  TextureSettings texture;
  SoundSettings sound;

  bool operator==(const ImportSettings&) const = default;

  /// 0 for the defaults, so that a .meta which changes nothing is the same as none.
  [[nodiscard]] std::uint64_t hash() const;
};

/// From an object, in which what is left out has its default, or from null.
Result<ImportSettings> parse_settings(SourceKind kind, const Value& value);
/// What describes the settings of a kind. Null for one that has none.
const Type* settings_type(SourceKind kind);

/// An object of every setting that the kind has.
Value settings_value(SourceKind kind, const ImportSettings& settings);

}  // namespace orrery
