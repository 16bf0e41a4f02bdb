#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/world/assets/assets.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

// The fields of cooked assets in the order they are stored, listed once for writing and reading.
// A change here needs a new cooked_format_version.

namespace orrery::detail {

template <class T>
void visit_fields(T& it, auto& visit) {
  using Type = std::remove_const_t<T>;
  if constexpr (std::same_as<Type, Vec2>) {
    visit(it.x, it.y);
  } else if constexpr (std::same_as<Type, Vec3>) {
    visit(it.x, it.y, it.z);
  } else if constexpr (std::same_as<Type, Quat>) {
    visit(it.x, it.y, it.z, it.w);
  } else if constexpr (std::same_as<Type, Color>) {
    visit(it.r, it.g, it.b, it.a);
  } else if constexpr (std::same_as<Type, Primitive>) {
    visit(it.first_index, it.index_count, it.material, it.topology);
  } else if constexpr (std::same_as<Type, Mesh>) {
    // The bounds follow from these.
    visit(it.vertices, it.indices, it.primitives, it.lods, it.weights, it.targets);
  } else if constexpr (std::same_as<Type, MorphTarget>) {
    visit(it.name, it.offsets);
  } else if constexpr (std::same_as<Type, MorphOffset>) {
    visit(it.vertex, it.position, it.normal);
  } else if constexpr (std::same_as<Type, Affine>) {
    visit(it.x, it.y, it.z, it.origin);
  } else if constexpr (std::same_as<Type, Skin>) {
    visit(it.joints, it.inverse_binds);
  } else if constexpr (std::same_as<Type, NodeTrack>) {
    visit(it.node, it.channel, it.target, it.interpolation, it.times, it.values);
  } else if constexpr (std::same_as<Type, ModelClip>) {
    visit(it.name, it.seconds, it.tracks);
  } else if constexpr (std::same_as<Type, MeshLod>) {
    visit(it.error, it.indices, it.index_counts);
  } else if constexpr (std::same_as<Type, NodeLight>) {
    visit(it.kind, it.color, it.intensity, it.range, it.angle, it.softness);
  } else if constexpr (std::same_as<Type, Texture>) {
    visit(it.width, it.height, it.srgb, it.levels, it.compressed);
  } else if constexpr (std::same_as<Type, TextureSlot>) {
    visit(it.texture, it.uv_set, it.wrap_u, it.wrap_v, it.nearest, it.uv_x, it.uv_y, it.uv_offset);
  } else if constexpr (std::same_as<Type, Material>) {
    visit(it.base_color, it.emissive, it.metallic, it.roughness, it.normal_scale,
          it.occlusion_strength, it.alpha_cutoff, it.alpha_mode, it.double_sided, it.unlit,
          it.layers);
    for (const auto slot : material_slots) {
      visit(it.*slot);
    }
  } else if constexpr (std::same_as<Type, MaterialLayers>) {
    visit(it.ior, it.transmission, it.thickness, it.attenuation_color, it.attenuation_distance,
          it.clearcoat, it.clearcoat_roughness, it.clearcoat_normal_scale, it.sheen_color,
          it.sheen_roughness);
  } else if constexpr (std::same_as<Type, ModelNode>) {
    visit(it.name, it.source_index, it.parent, it.mesh, it.position, it.rotation, it.scale,
          it.light, it.skin, it.morph_weights);
  } else if constexpr (std::same_as<Type, TextureAsset>) {
    visit(it.width, it.height, it.format, it.levels, it.compressed, it.greys);
  } else if constexpr (std::same_as<Type, TextAsset>) {
    visit(it.text, it.hash);
  } else {
    static_assert(std::same_as<Type, ModelAsset>);
    visit(it.nodes, it.meshes, it.materials, it.textures, it.skins, it.clips);
  }
}

template <class T>
concept Sequence = requires(T sequence) { sequence.resize(0); };

/// Little-endian numbers with no padding between them, which are copied in one piece.
template <class T>
concept Packed = std::integral<T> || std::same_as<T, Vertex> || std::same_as<T, JointWeights>;

static_assert(sizeof(Vertex) == 14 * sizeof(float) + 4 * sizeof(std::uint16_t));

struct FieldWriter {
  ByteWriter writer;

  void operator()(const auto&... fields) { (write(fields), ...); }

  template <class T>
  void write(const T& field) {
    if constexpr (Scalar<T>) {
      writer.write(field);
    } else if constexpr (std::is_enum_v<T> || std::same_as<T, bool>) {
      writer.write(static_cast<std::uint8_t>(field));
    } else if constexpr (!Sequence<T>) {
      visit_fields(field, *this);
    } else if constexpr (Packed<typename T::value_type>) {
      writer.write_count(field.size());
      writer.write_raw(
          {reinterpret_cast<const char*>(field.data()), std::span(field).size_bytes()});
    } else {
      writer.write_count(field.size());
      for (const auto& item : field) {
        write(item);
      }
    }
  }
};

struct FieldReader {
  ByteReader reader;

  void operator()(auto&... fields) { (read(fields), ...); }

  template <class T>
  void read(T& field) {
    if constexpr (std::same_as<T, float>) {
      field = reader.read<float>();
      if (!math::is_finite(field)) {
        reader.fail();
      }
    } else if constexpr (Scalar<T>) {
      field = reader.read<T>();
    } else if constexpr (std::is_enum_v<T> || std::same_as<T, bool>) {
      field = static_cast<T>(reader.read<std::uint8_t>());
    } else if constexpr (!Sequence<T>) {
      visit_fields(field, *this);
    } else if constexpr (Packed<typename T::value_type>) {
      field.resize(reader.read_length(sizeof field[0]));
      const std::size_t size = std::span(field).size_bytes();
      reader.read_raw(size).copy(reinterpret_cast<char*>(field.data()), size);
    } else {
      // One by one, so that a false count runs out of bytes before it runs out of memory.
      for (std::size_t left = reader.read_length(); left > 0 && !reader.failed(); --left) {
        read(field.emplace_back());
      }
    }
  }
};

}  // namespace orrery::detail
