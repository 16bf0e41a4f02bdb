#include <orrery/view/text/detail/shaper.hpp>

#include <fribidi/fribidi.h>
#include <harfbuzz/hb.h>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr char32_t stand_in = U'\uFFFD';
constexpr float tab_stop = 2;

bool is_breaking_space(char32_t character) {
  return character == U' ' || character == U'\t' || character == U'\u200B' ||
         character == U'\u3000';
}

bool is_ideograph(char32_t character) {
  return (character >= 0x2E80 && character <= 0x9FFF) ||
         (character >= 0xF900 && character <= 0xFAFF) ||
         (character >= 0xFF00 && character <= 0xFFEF) ||
         (character >= 0x20000 && character <= 0x3FFFF);
}

bool may_break(char32_t before, char32_t after) {
  constexpr std::u32string_view closing =
      U"!),.:;?]}、。々〉》」』】〕ぁぃぅぇぉっゃゅょァィゥェォッャュョ・ー！），．：；？";
  constexpr std::u32string_view opening = U"([{〈《「『【〔（";
  if (is_breaking_space(after) || closing.contains(after) || opening.contains(before)) {
    return false;
  }
  const bool dash = before == U'-' || before == U'\u2013' || before == U'\u2014';
  return is_breaking_space(before) || is_ideograph(before) || is_ideograph(after) ||
         (dash && (after < U'0' || after > U'9'));
}

/// Joiners, selectors and the like, which HarfBuzz hides.
bool is_formatting(char32_t character) {
  return (character >= 0xFE00 && character <= 0xFE0F) ||
         hb_unicode_general_category(hb_unicode_funcs_get_default(), character) ==
             HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

}  // namespace

std::vector<ShapedText::Glyph> Shaper::shape(std::string_view text) {
  for (const std::size_t size = text.size(); !text.empty();) {
    const auto place = static_cast<std::uint32_t>(size - text.size());
    const char32_t character = pop_code_point(text).value_or(stand_in);
    if (character == U'\n') {
      add_paragraph();
      glyphs_.push_back({.cluster = place, .is_space = true, .ends_line = true});
    } else if (character != U'\r') {
      characters_.push_back(character);
      places_.push_back(place);
    }
  }
  add_paragraph();
  return std::move(glyphs_);
}

void Shaper::add_paragraph() {
  traits_.assign(characters_.size(), {});
  pen_ = 0;
  choose_directions();
  const std::vector<std::uint32_t> written = characters_;
  choose_fonts();
  const std::size_t start = glyphs_.size();
  for (std::size_t first = 0, end = 1; first < characters_.size(); ++end) {
    if (end == characters_.size() || traits_[end] != traits_[first]) {
      add_run(std::exchange(first, end), end);
    }
  }
  // So far, a cluster is the number of a character.
  std::uint32_t last = 0;
  for (ShapedText::Glyph& glyph : std::span(glyphs_).subspan(start)) {
    const std::uint32_t at = glyph.cluster;
    glyph.may_start_line = std::exchange(last, at) < at && may_break(written[at - 1], written[at]);
    glyph.is_space = is_breaking_space(written[at]);
    if (written[at] == U'\t') {
      glyph.advance = (std::floor(pen_ / tab_stop) + 1) * tab_stop - pen_;
    }
    pen_ += glyph.advance;
    glyph.cluster = places_[at];
  }
  characters_.clear();
  places_.clear();
}

void Shaper::choose_directions() {
  constexpr char32_t first_leftward = 0x590;
  leftward_ = false;
  if (std::ranges::all_of(characters_, [](char32_t it) { return it < first_leftward; })) {
    return;
  }
  const auto count = static_cast<FriBidiStrIndex>(characters_.size());
  std::vector<FriBidiCharType> types(count);
  std::vector<FriBidiBracketType> brackets(count);
  std::vector<FriBidiLevel> levels(count);
  FriBidiParType base = FRIBIDI_PAR_ON;
  fribidi_get_bidi_types(characters_.data(), count, types.data());
  fribidi_get_bracket_types(characters_.data(), count, types.data(), brackets.data());
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &base,
                                          levels.data()) > 0) {
    leftward_ = FRIBIDI_IS_RTL(base) != 0;
    for (std::size_t index = 0; index < levels.size(); ++index) {
      traits_[index].level = levels[index];
    }
  }
}

const Typeface* Shaper::font_with(char32_t character) const {
  for (const Typefaces* list : {&fonts_, &Typeface::built_in()}) {
    for (const auto& font : *list) {
      if (font->glyph_for(character) != 0) {
        return font.get();
      }
    }
  }
  return nullptr;
}

void Shaper::choose_fonts() {
  Traits before{.script = HB_SCRIPT_COMMON};
  for (std::size_t index = 0; index < characters_.size(); ++index) {
    std::uint32_t& character = characters_[index];
    character = is_breaking_space(character) && character != U'\u200B' &&
                        (character == U'\t' || font_with(character) == nullptr)
                    ? U' '
                    : character;
    const std::uint32_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    const bool joins = script == HB_SCRIPT_INHERITED || character == U' ';
    Traits& traits = traits_[index];
    traits.script = joins || script == HB_SCRIPT_COMMON ? before.script : script;
    // A mark is placed by its letter's font, so it stays in that if it can.
    const bool stays =
        before.face != nullptr &&
        (is_formatting(character) || (joins && before.face->glyph_for(character) != 0));
    traits.face = stays ? before.face : font_with(is_formatting(character) ? U' ' : character);
    if (traits.face == nullptr) {
      missing = missing.value_or(character);
      character = stand_in;
      traits.face = font_with(stand_in);
    }
    before = traits;
  }
}

void Shaper::add_run(std::size_t first, std::size_t end) {
  static constexpr hb_feature_t no_ligatures[] = {
      {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, UINT32_MAX},
      {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, UINT32_MAX}};
  const auto& [face, script, level] = traits_[first];
  const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> owner(hb_buffer_create(),
                                                                   hb_buffer_destroy);
  hb_buffer_t* buffer = owner.get();
  // With the whole paragraph around it, a letter joins its neighbours in other runs.
  hb_buffer_add_utf32(buffer, characters_.data(), static_cast<int>(characters_.size()),
                      static_cast<unsigned>(first), static_cast<int>(end - first));
  hb_buffer_set_direction(buffer, level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, static_cast<hb_script_t>(script));
  hb_shape(face->font_, buffer, no_ligatures, use_ == ShapedText::Use::editing ? 2 : 0);
  if (level % 2 == 1) {
    hb_buffer_reverse(buffer);
  }
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  const auto ems = [em = hb_face_get_upem(hb_font_get_face(face->font_))](hb_position_t units) {
    return static_cast<float>(units) / static_cast<float>(em);
  };
  for (unsigned index = 0; index < count; ++index) {
    const hb_glyph_position_t& position = positions[index];
    glyphs_.push_back({.face = face,
                       .id = infos[index].codepoint,
                       .cluster = infos[index].cluster,
                       .advance = ems(position.x_advance),
                       .offset = {ems(position.x_offset), -ems(position.y_offset)},
                       .level = static_cast<std::uint8_t>(level),
                       .in_leftward_paragraph = leftward_});
  }
}

}  // namespace orrery
