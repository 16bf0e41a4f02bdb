#include <orrery/base/files/files.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <algorithm>
#include <array>

namespace orrery {
namespace {

struct Extension {
  std::string_view text;
  SourceKind kind;
};

using enum SourceKind;

constexpr auto extensions = std::to_array<Extension>({
    {".glb", model},
    {".gltf", model},
    {".fbx", model},
    {".obj", model},
    {".png", texture},
    {".jpg", texture},
    {".jpeg", texture},
    {".webp", texture},
    {".hdr", texture},
    {".exr", texture},
    {".wav", sound},
    {".ogg", sound},
    {".flac", sound},
    {".lua", script},
    {".scene", resource},
    {".prefab", resource},
    {".material", resource},
});

}  // namespace

SourceKind source_kind(std::string_view path) {
  const std::string extension = file_extension(path);
  const auto* found = std::ranges::find(extensions, std::string_view(extension), &Extension::text);
  return found != extensions.end() ? found->kind : other;
}

std::string_view name_of(SourceKind kind) {
  constexpr std::array names{"other", "model", "texture", "sound", "script", "resource"};
  return names[std::to_underlying(kind)];
}

std::string list_extensions(SourceKind kind) {
  std::string list;
  for (const Extension& extension : extensions) {
    if (extension.kind == kind) {
      list += format_text("{}{}", list.empty() ? "" : ", ", extension.text);
    }
  }
  return list;
}

}  // namespace orrery
