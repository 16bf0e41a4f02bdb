#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/embedded.hpp>
#include <orrery/view/text/typeface.hpp>

#include <harfbuzz/hb.h>
#include <zstd.h>

namespace orrery {

namespace detail {
std::span<const EmbeddedFile> embedded_fonts();
}

namespace {

bool has_table(hb_face_t* face, hb_tag_t tag) {
  hb_blob_t* table = hb_face_reference_table(face, tag);
  const bool filled = hb_blob_get_length(table) > 0;
  hb_blob_destroy(table);
  return filled;
}

std::string unpacked(std::string_view frame) {
  std::string bytes(ZSTD_getFrameContentSize(frame.data(), frame.size()), '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  ORRERY_ASSERT(size == bytes.size(), "the build compressed it");
  return bytes;
}

}  // namespace

Typeface::Typeface(std::string bytes) : bytes_(std::move(bytes)) {
  hb_blob_t* blob = hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, 0);
  font_ = hb_font_create(face);
  hb_font_make_immutable(font_);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
}

Typeface::~Typeface() {
  hb_font_destroy(font_);
}

Result<std::shared_ptr<const Typeface>> Typeface::load(std::string bytes) {
  auto typeface = std::make_shared<const Typeface>(std::move(bytes));
  hb_face_t* face = hb_font_get_face(typeface->font_);
  if (hb_face_get_glyph_count(face) == 0 || !has_table(face, HB_TAG('c', 'm', 'a', 'p')) ||
      !(has_table(face, HB_TAG('g', 'l', 'y', 'f')) ||
        has_table(face, HB_TAG('C', 'F', 'F', ' ')) ||
        has_table(face, HB_TAG('C', 'F', 'F', '2')))) {
    return fail("font_error", "this is not a font with outlines, or it is damaged")
        .hint("Use a whole .ttf or .otf file. WOFF and bitmap fonts are not read.");
  }
  return typeface;
}

const Typefaces& Typeface::built_in() {
  static const Typefaces all = [] {
    Typefaces made;
    for (const EmbeddedFile& file : detail::embedded_fonts()) {
      made.push_back(std::make_shared<const Typeface>(unpacked(file.bytes)));
    }
    return made;
  }();
  return all;
}

std::uint32_t Typeface::glyph_for(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(font_, character, &glyph) != 0 ? glyph : 0;
}

}  // namespace orrery
