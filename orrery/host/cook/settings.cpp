#include <orrery/host/cook/settings.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {

void describe(Describer<ModelSettings>& type) {
  type.name("ModelSettings", "How a model is imported.");
  type.field("scale", &ModelSettings::scale, "Multiplies its size, once that is in metres.")
      .range(1e-6, 1e6);
  type.field("z_up", &ModelSettings::z_up, "Stands up a model that was made with +Z up.");
  type.field("lods", &ModelSettings::lods, "Whether to make coarser meshes, for far away.");
  type.field("compress", &ModelSettings::compress,
             "Whether its textures are compressed, where that is hard to see.");
}

void describe(Describer<TextureSettings>& type) {
  type.name("TextureSettings", "How an image is imported.");
  type.field("srgb", &TextureSettings::srgb, "Whether an 8-bit image holds colours, not data.");
  type.field("mipmaps", &TextureSettings::mipmaps, "Whether to make smaller copies.");
  type.field("normal_map", &TextureSettings::normal_map,
             "Whether it holds directions, which stay of unit length in its mipmaps.");
  type.field("compress", &TextureSettings::compress,
             "Whether it is compressed, if that is hard to see. Not for heights or pixel art.");
}

void describe(Describer<SoundSettings>& type) {
  type.name("SoundSettings", "How a sound is imported.");
  type.field("mono", &SoundSettings::mono, "Mixes its channels into one.");
}

std::uint64_t ImportSettings::hash() const {
  if (*this == ImportSettings()) {
    return 0;
  }
  return Value::array({to_value(model), to_value(texture), to_value(sound)}).hash();
}

Result<ImportSettings> parse_settings(SourceKind kind, const Value& value) {
  ImportSettings settings;
  if (value.is_null()) {
    return settings;
  }
  if (kind == SourceKind::model) {
    ORRERY_TRY_ASSIGN(settings.model, from_value<ModelSettings>(value));
  } else if (kind == SourceKind::texture) {
    ORRERY_TRY_ASSIGN(settings.texture, from_value<TextureSettings>(value));
  } else if (kind == SourceKind::sound) {
    ORRERY_TRY_ASSIGN(settings.sound, from_value<SoundSettings>(value));
  } else if (!value.is_object() || !value.members().empty()) {
    return fail("unknown_field", "only a model, an image or a sound has import settings")
        .hint("Leave the settings empty.")
        .at_line(value.line());
  }
  return settings;
}

const Type* settings_type(SourceKind kind) {
  switch (kind) {
    case SourceKind::model:
      return &type_of<ModelSettings>();
    case SourceKind::texture:
      return &type_of<TextureSettings>();
    case SourceKind::sound:
      return &type_of<SoundSettings>();
    default:
      return nullptr;
  }
}

Value settings_value(SourceKind kind, const ImportSettings& settings) {
  switch (kind) {
    case SourceKind::model:
      return to_value(settings.model);
    case SourceKind::texture:
      return to_value(settings.texture);
    case SourceKind::sound:
      return to_value(settings.sound);
    default:
      return Value::object();
  }
}

}  // namespace orrery
