#include <orrery/view/ui/detail/media.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/player/player_data.hpp>

namespace orrery::ui {
namespace {

/// A counter makes a new text on every tick, so these are dropped now and then.
constexpr std::size_t most_texts = 4096;
constexpr std::size_t most_warnings = 64;

}  // namespace

bool Media::follow(const Snapshot& world) {
  const SharedString language = world.resource<Settings>().language;
  const bool other_files = !world_ || &world_.services() != &world.services();
  if (other_files) {
    fonts_.clear();
    images_.clear();
    texts_.clear();
  }
  world_ = world;
  const Language* chosen = translations_of(world.services()).choose(language.view());
  mirrored_ = chosen != nullptr && chosen->right_to_left;
  return std::exchange(language_, language) != language || other_files;
}

std::shared_ptr<const Typeface> Media::font(std::string_view path) {
  if (const auto kept = fonts_.find(path); kept != fonts_.end()) {
    return kept->second;
  }
  const Assets& assets = world_.services().get<Assets>();
  assets.watch(path);
  const auto loaded = assets.folder().read(path).and_then(Typeface::load);
  if (!loaded) {
    warn(fail(loaded.error()).within("the engine's font stands in").in_file(path).error());
  }
  return fonts_[std::string(path)] = loaded.value_or(nullptr);
}

std::shared_ptr<const ShapedText> Media::shape(const Look& look, std::string_view text,
                                               ShapedText::Use use) {
  std::string key(1, static_cast<char>(use));
  for (const AssetRef& file : look.fonts) {
    key.append(file.path.view()).push_back('\n');
  }
  key.append(1, '\0').append(text);
  if (const auto kept = texts_.find(key); kept != texts_.end()) {
    return kept->second;
  }
  Typefaces faces;
  for (const AssetRef& file : look.fonts) {
    if (auto face = file.path.empty() ? nullptr : font(file.path.view())) {
      faces.push_back(std::move(face));
    }
  }
  auto shaped = std::make_shared<const ShapedText>(text, std::move(faces), use);
  if (const std::optional<char32_t> missing = shaped->missing()) {
    warn(fail("missing_glyph", "no font has U+{:04X}, so a question mark stands in",
              std::uint32_t{*missing})
             .hint("Add a font that has it to 'fonts' in a UiTheme.")
             .error());
  }
  if (texts_.size() == most_texts) {
    texts_.clear();
  }
  return texts_[std::move(key)] = std::move(shaped);
}

std::shared_ptr<const ShapedText> Media::words(const Node& node, const Look& look,
                                               std::string_view key) {
  return shape(look, shown_text(world_, node.entity, key));
}

std::optional<Vec2> Media::image_size(std::string_view path) {
  if (const auto kept = images_.find(path); kept != images_.end()) {
    return kept->second;
  }
  std::optional<Vec2> size;
  if (const Result<CookedTexture> cooked = world_.services().get<Assets>().texture_reader(path)()) {
    size =
        Vec2{static_cast<float>(cooked->texture.width), static_cast<float>(cooked->texture.height)};
  } else {
    warn(fail(cooked.error()).within("a chequer stands in").in_file(path).error());
  }
  return images_[std::string(path)] = size;
}

void Media::warn(const Error& error) {
  if (told_.size() < most_warnings && told_.insert(error.located_message()).second) {
    log_.write(Severity::warning, "ui", error);
  }
}

}  // namespace orrery::ui
