#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery {

/// What a project's file is to the engine, by its extension.
enum class SourceKind : std::uint8_t {
  other,
  model,
  texture,
  sound,
  script,
  resource,  ///< A scene, a material or other JSON in an envelope, which holds its own id.
  shader,
  tiled,  ///< A map or a tile set that Tiled saved.
};

SourceKind source_kind(std::string_view path);
std::string_view name_of(SourceKind kind);

/// Whether a child process makes a cooked asset of it.
constexpr bool is_imported(SourceKind kind) {
  return kind == SourceKind::model || kind == SourceKind::texture || kind == SourceKind::sound ||
         kind == SourceKind::tiled;
}

/// Whether it can be imported as a file of Tiled's, which may also be called .json.
bool may_be_tiled(std::string_view path);

/// Whether its id is in a .meta beside it.
constexpr bool has_meta(SourceKind kind) {
  return is_imported(kind) || kind == SourceKind::script || kind == SourceKind::shader;
}

/// Only the view reads one, as it is, so it is no kind of its own.
bool is_font(std::string_view path);

/// The error for a file that is not of this kind, or by default of any kind that is imported.
Failure unsupported_format(SourceKind wanted = SourceKind::other);

}  // namespace orrery
