#include <orrery/tools/import/detail/gltf/container.hpp>
#include <orrery/tools/import/detail/gltf/document.hpp>

#include <algorithm>

namespace orrery::gltf {
namespace {

/// The part of a buffer or a view that `field` asks for.
std::string_view slice(const Field& field, const BufferView& whole, std::uint64_t size) {
  const std::uint64_t offset = field["byteOffset"].whole(0);
  if (offset + size > whole.size) {
    field.reject(format_text("it needs bytes {} to {}, and only {} are there", offset,
                             offset + size, whole.size));
    return {};
  }
  return whole.bytes.empty() ? whole.bytes : whole.bytes.substr(offset, size);
}

BufferView read_buffer(const Field& field, std::optional<std::string_view> binary,
                       detail::Sources& sources, bool readable) {
  const std::uint32_t size = field["byteLength"].whole();
  std::string name = "this buffer";
  std::optional<std::string_view> bytes = binary;
  if (const Field uri = field["uri"]) {
    const Result<std::string_view> read = sources.read_uri(uri.text());
    if (!read) {
      uri.note(uri.place().blame(read.error()));
      return {};
    }
    bytes = *read;
    name = uri.text().starts_with("data:") ? name : format_text("'{}'", uri.text());
  }
  if (!bytes && readable) {
    field.reject("it has no uri, and the file has no binary chunk for it");
  }
  if (bytes && bytes->size() < size) {
    field.note(field.place().blame(truncated(name, bytes->size(), size).error()));
    return {};
  }
  return {.size = size, .bytes = bytes.value_or("")};
}

struct ElementType {
  std::string_view name;
  std::uint32_t columns;
  std::uint32_t rows;
};

constexpr std::array<ElementType, 7> element_types{{{"SCALAR", 1, 1},
                                                    {"VEC2", 1, 2},
                                                    {"VEC3", 1, 3},
                                                    {"VEC4", 1, 4},
                                                    {"MAT2", 2, 2},
                                                    {"MAT3", 3, 3},
                                                    {"MAT4", 4, 4}}};

Component read_component(const Field& field) {
  const Component component{field.whole()};
  if (size_of(component) == 0) {
    field.reject(format_text("{} is not a component type", field.whole()));
    return Component::uint8;
  }
  return component;
}

std::uint32_t read_count(const Field& field) {
  const std::uint32_t count = field.whole();
  if (count == 0) {
    field.reject("it must be at least 1");
  } else if (count > max_accessor_count) {
    field.note(field.place().blame(
        fail("too_large", "it is {}, and the limit is {}", count, max_accessor_count)
            .hint("Split the mesh, or simplify it.")
            .error()));
  }
  return std::clamp(count, 1U, max_accessor_count);
}

void read_sparse(const Field& field, std::size_t element_size, const Document& document,
                 Accessor& accessor) {
  const auto bytes_of = [&](const Field& part, std::size_t size) {
    const auto view = part["bufferView"].required().index(document.views.size());
    return view ? slice(part, document.views[*view], size) : std::string_view();
  };
  Accessor indices{.component = read_component(field["indices"]["componentType"]),
                   .count = read_count(field["count"])};
  indices.stride = size_of(indices.component);
  indices.bytes = bytes_of(field["indices"], indices.count * indices.stride);
  accessor.sparse_bytes = bytes_of(field["values"], indices.count * element_size);
  if (!indices.is_unsigned()) {
    field["indices"].reject("they must be unsigned integers");
  }
  if (!field.status() || !document.readable) {
    return;
  }
  accessor.sparse_indices = indices.integers();
  if (const std::uint32_t last = std::ranges::max(accessor.sparse_indices);
      last >= accessor.count) {
    field["indices"].reject(
        format_text("one is {}, and there are {} elements", last, accessor.count));
  }
}

Accessor read_accessor(const Field& field, const Document& document) {
  const auto* type = std::ranges::find(element_types, field["type"].text(), &ElementType::name);
  if (type == element_types.end()) {
    field["type"].reject(format_text("'{}' is not an element type", field["type"].text()));
    return {};
  }
  Accessor accessor{.component = read_component(field["componentType"]),
                    .width = type->columns * type->rows,
                    .count = read_count(field["count"]),
                    .normalized = field["normalized"].boolean(false)};
  // Each column of a matrix starts at a multiple of four bytes.
  const std::size_t column_size = type->rows * size_of(accessor.component);
  const std::size_t element_size =
      type->columns == 1 ? column_size : type->columns * ((column_size + 3) / 4 * 4);
  if (const auto index = field["bufferView"].index(document.views.size())) {
    const BufferView& view = document.views[*index];
    accessor.stride = view.stride > 0 ? view.stride : element_size;
    if (accessor.stride < element_size) {
      field.reject(format_text("its elements have {} bytes, and its view has a stride of {}",
                               element_size, accessor.stride));
    }
    accessor.bytes = slice(field, view, (accessor.count - 1) * accessor.stride + element_size);
  }
  if (const Field sparse = field["sparse"]) {
    read_sparse(sparse, element_size, document, accessor);
  }
  return accessor;
}

/// Looks only at what is stored, so a huge accessor of zeros costs nothing.
bool is_finite(const Accessor& accessor) {
  const auto all_finite = [&](std::string_view bytes, std::size_t count, std::size_t stride) {
    const Accessor part{.width = accessor.width,
                        .count = static_cast<std::uint32_t>(bytes.empty() ? 0 : count),
                        .bytes = bytes,
                        .stride = stride};
    return std::ranges::all_of(part.floats(), math::is_finite);
  };
  return accessor.component != Component::float32 ||
         (all_finite(accessor.bytes, accessor.count, accessor.stride) &&
          all_finite(accessor.sparse_bytes, accessor.sparse_indices.size(),
                     accessor.width * sizeof(float)));
}

}  // namespace

Result<> read_views(const Field& root, std::optional<std::string_view> binary,
                    detail::Sources& sources, Document& document) {
  std::vector<BufferView> buffers;
  for (const Field& field : root["buffers"].items()) {
    buffers.push_back(
        read_buffer(field, buffers.empty() ? binary : std::nullopt, sources, document.readable));
    ORRERY_TRY(root.status());
  }
  for (const Field& field : root["bufferViews"].items()) {
    const auto buffer = field["buffer"].required().index(buffers.size());
    BufferView view{.size = field["byteLength"].whole(), .stride = field["byteStride"].whole(0)};
    ORRERY_TRY(root.status());
    view.bytes = slice(field, buffers[*buffer], view.size);
    document.views.push_back(view);
  }
  return root.status();
}

Result<> read_accessors(const Field& root, Document& document) {
  for (const Field& field : root["accessors"].items()) {
    document.accessors.push_back(read_accessor(field, document));
    ORRERY_TRY(root.status());
    if (document.readable && !is_finite(document.accessors.back())) {
      return field.place().invalid("it holds a number that is not finite");
    }
  }
  return root.status();
}

}  // namespace orrery::gltf
