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
    {".glb", model},          {".gltf", model},
    {".fbx", model},          {".obj", model},
    {".png", texture},        {".jpg", texture},
    {".jpeg", texture},       {".webp", texture},
    {".hdr", texture},        {".exr", texture},
    {".wav", sound},          {".ogg", sound},
    {".flac", sound},         {".lua", script},
    {".luau", script},        {".js", script},
    {".mjs", script},         {".c", script},
    {".cc", script},          {".cpp", script},
    {".cxx", script},         {".py", script},
    {".cs", script},          {".java", script},
    {".php", script},         {".wgsl", shader},
    {".scene", resource},     {".prefab", resource},
    {".material", resource},  {".sheet", resource},
    {".tmx", tiled},          {".tmj", tiled},
    {".tsx", tiled},          {".tsj", tiled},
    {".animator", resource},  {".clip", resource},
    {".particles", resource}, {".cells", resource},
    {".rules", resource},     {".tree", resource},
    {".mind", resource},      {".facts", resource},
    {".gameplay", resource},  {".environment", resource},
    {".sweep", resource},
});

}  // namespace

SourceKind source_kind(std::string_view path) {
  const std::string extension = file_extension(path);
  const auto* found = std::ranges::find(extensions, std::string_view(extension), &Extension::text);
  return found != extensions.end() ? found->kind : other;
}

bool may_be_tiled(std::string_view path) {
  return source_kind(path) == tiled || file_extension(path) == ".json";
}

bool is_font(std::string_view path) {
  const std::string extension = file_extension(path);
  return extension == ".ttf" || extension == ".otf" || extension == ".ttc";
}

std::string_view name_of(SourceKind kind) {
  constexpr std::array names{"other",  "model",    "texture", "sound",
                             "script", "resource", "shader",  "tiled"};
  return names[std::to_underlying(kind)];
}

Failure unsupported_format(SourceKind wanted) {
  std::string list;
  for (const Extension& extension : extensions) {
    if (wanted == other ? is_imported(extension.kind) : extension.kind == wanted) {
      list += format_text("{}{}", list.empty() ? "" : ", ", extension.text);
    }
  }
  return fail("unsupported_format", "this is no kind of {} that Orrery imports",
              wanted == other ? "file" : name_of(wanted))
      .hint(format_text("Export it as one of: {}.", list));
}

}  // namespace orrery
