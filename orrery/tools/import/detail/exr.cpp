// OpenEXR, through its C library, which throws nothing.

#include <orrery/tools/import/detail/float_images.hpp>
#include <orrery/tools/import/detail/images.hpp>

#include <openexr.h>

#include <algorithm>

namespace orrery::detail {
namespace {

/// Where a channel goes in a pixel, if anywhere. Luminance is read as red, and spread later.
std::optional<std::size_t> place_of(std::string_view channel, bool grey) {
  const std::size_t place = std::string_view(grey ? "Y..A" : "RGBA").find(channel);
  return channel.size() == 1 && channel != "." && place < 4 ? std::optional(place) : std::nullopt;
}

class ExrReader {
 public:
  explicit ExrReader(std::string_view bytes) : bytes_(bytes) {}
  ExrReader(const ExrReader&) = delete;
  ExrReader& operator=(const ExrReader&) = delete;
  ~ExrReader() {
    if (context_ != nullptr) {
      exr_decoding_destroy(context_, &pipeline_);
      exr_finish(&context_);
    }
  }

  Result<FloatImage> read() && {
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.user_data = this;
    options.read_fn = on_read;
    options.size_fn = on_size;
    options.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    exr_storage_t storage{};
    ORRERY_TRY(check(exr_start_read(&context_, "image", &options)));
    ORRERY_TRY(check(exr_get_storage(context_, 0, &storage)));
    ORRERY_TRY(check(exr_get_data_window(context_, 0, &window_)));
    ORRERY_TRY(choose_channels(storage));
    ORRERY_TRY_ASSIGN(image_, blank_float_image(std::int64_t{window_.max.x} - window_.min.x + 1,
                                                std::int64_t{window_.max.y} - window_.min.y + 1));
    ORRERY_TRY(storage == EXR_STORAGE_TILED ? read_tiles() : read_lines());
    for (std::size_t i = 0; grey_ && i < image_.pixels.size(); i += 4) {
      image_.pixels[i + 1] = image_.pixels[i + 2] = image_.pixels[i];
    }
    return std::move(image_);
  }

 private:
  static Result<> check(exr_result_t result) {
    if (result != EXR_ERR_SUCCESS) {
      return damaged_image("EXR", exr_get_default_error_message(result));
    }
    return {};
  }

  Result<> choose_channels(exr_storage_t storage) {
    const exr_attr_chlist_t* list = nullptr;
    ORRERY_TRY(check(exr_get_channels(context_, 0, &list)));
    const std::span channels(list->entries, list->num_channels);
    const auto has = [&](std::string_view name) {
      return std::ranges::any_of(channels, [&](const auto& it) { return it.name.str == name; });
    };
    const bool subsampled = std::ranges::any_of(
        channels, [](const auto& it) { return it.x_sampling != 1 || it.y_sampling != 1; });
    grey_ = !has("R") && !has("G") && !has("B");
    if (storage > EXR_STORAGE_TILED || subsampled || (grey_ && !has("Y"))) {
      return fail("unsupported_format", "this EXR is deep, subsampled, or has only named layers")
          .hint("Save it as a flat image with the channels R, G and B.");
    }
    return {};
  }

  Result<> read_lines() {
    std::int32_t lines = 0;
    ORRERY_TRY(check(exr_get_scanlines_per_chunk(context_, 0, &lines)));
    for (std::int32_t y = 0; std::cmp_less(y, image_.height); y += lines) {
      exr_chunk_info_t chunk{};
      ORRERY_TRY(check(exr_read_scanline_chunk_info(context_, 0, window_.min.y + y, &chunk)));
      ORRERY_TRY(read_chunk(chunk, 0, y));
    }
    return {};
  }

  Result<> read_tiles() {
    std::int32_t width = 0;
    std::int32_t height = 0;
    ORRERY_TRY(check(exr_get_tile_sizes(context_, 0, 0, 0, &width, &height)));
    for (std::int32_t y = 0; std::cmp_less(y, image_.height); y += height) {
      for (std::int32_t x = 0; std::cmp_less(x, image_.width); x += width) {
        exr_chunk_info_t chunk{};
        ORRERY_TRY(
            check(exr_read_tile_chunk_info(context_, 0, x / width, y / height, 0, 0, &chunk)));
        ORRERY_TRY(read_chunk(chunk, x, y));
      }
    }
    return {};
  }

  Result<> read_chunk(const exr_chunk_info_t& chunk, std::size_t x, std::size_t y) {
    if (x + chunk.width > image_.width || y + chunk.height > image_.height) {
      return damaged_image("EXR", "a piece of it lies outside the image");
    }
    ORRERY_TRY(check(pipeline_.channels == nullptr
                         ? exr_decoding_initialize(context_, 0, &chunk, &pipeline_)
                         : exr_decoding_update(context_, 0, &chunk, &pipeline_)));
    float* corner = &image_.pixels[(y * image_.width + x) * 4];
    for (auto& channel : std::span(pipeline_.channels, pipeline_.channel_count)) {
      const std::optional<std::size_t> place = place_of(channel.channel_name, grey_);
      channel.decode_to_ptr = place ? reinterpret_cast<std::uint8_t*>(corner + *place) : nullptr;
      channel.user_data_type = EXR_PIXEL_FLOAT;
      channel.user_bytes_per_element = sizeof(float);
      channel.user_pixel_stride = 4 * sizeof(float);
      channel.user_line_stride = channel.user_pixel_stride * static_cast<int>(image_.width);
    }
    ORRERY_TRY(check(exr_decoding_choose_default_routines(context_, 0, &pipeline_)));
    return check(exr_decoding_run(context_, 0, &pipeline_));
  }

  static std::int64_t on_read(exr_const_context_t /*context*/, void* self, void* target,
                              std::uint64_t size, std::uint64_t offset,
                              exr_stream_error_func_ptr_t /*on_error*/) {
    const std::string_view bytes = static_cast<ExrReader*>(self)->bytes_;
    return static_cast<std::int64_t>(
        bytes.copy(static_cast<char*>(target), size, std::min(offset, bytes.size())));
  }

  static std::int64_t on_size(exr_const_context_t /*context*/, void* self) {
    return std::ssize(static_cast<ExrReader*>(self)->bytes_);
  }

  std::string_view bytes_;
  exr_context_t context_ = nullptr;
  exr_decode_pipeline_t pipeline_ = EXR_DECODE_PIPELINE_INITIALIZER;
  exr_attr_box2i_t window_{};
  bool grey_ = false;
  FloatImage image_;
};

}  // namespace

Result<FloatImage> decode_exr(std::string_view bytes) {
  return ExrReader(bytes).read();
}

}  // namespace orrery::detail
