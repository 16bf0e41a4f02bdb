#include <orrery/tools/widgets/theme.hpp>

#include <QApplication>
#include <QColor>
#include <QFont>
#include <QPalette>
#include <QPixmapCache>
#include <QToolTip>
#include <array>
#include <utility>

namespace orrery::editor {
namespace {

Theme current_theme = Theme::dark;

struct ShadePair {
  std::uint32_t dark;
  std::uint32_t light;
};

// By Shade. Text and faint text have a contrast of 4.5 or more on the window, a panel and a field.
constexpr std::array<ShadePair, 13> shade_pairs{{{0x17191e, 0xdfe2e8},
                                                 {0x23262e, 0xf5f6f8},
                                                 {0x1a1c22, 0xffffff},
                                                 {0x30343f, 0xe7e9ee},
                                                 {0x3b404d, 0xd8dce4},
                                                 {0x383c48, 0xc3c8d2},
                                                 {0xd9dce3, 0x22252c},
                                                 {0x949bab, 0x5a6170},
                                                 {0x6ea8fe, 0x1d62d1},
                                                 {0x30466b, 0xc5dafa},
                                                 {0x72cf8e, 0x1b7a3b},
                                                 {0xe9b95c, 0x8f5f00},
                                                 {0xf2807c, 0xbf2c28}}};

}  // namespace

QColor shade(Shade which) {
  const ShadePair& pair = shade_pairs.at(static_cast<std::size_t>(which));
  return QColor::fromRgb(current_theme == Theme::dark ? pair.dark : pair.light);
}

void apply_theme(Theme theme) {
  current_theme = theme;
  QPalette palette(shade(Shade::raised), shade(Shade::panel));
  // The roles that Qt hardly uses carry the shades that labels need, so that those follow too.
  for (const auto& [role, which] : {std::pair{QPalette::WindowText, Shade::text},
                                    {QPalette::Text, Shade::text},
                                    {QPalette::ButtonText, Shade::text},
                                    {QPalette::HighlightedText, Shade::text},
                                    {QPalette::ToolTipText, Shade::text},
                                    {QPalette::PlaceholderText, Shade::faint},
                                    {QPalette::Base, Shade::panel},
                                    {QPalette::AlternateBase, Shade::field},
                                    {QPalette::ToolTipBase, Shade::raised},
                                    {QPalette::Highlight, Shade::selection},
                                    {QPalette::Accent, Shade::accent},
                                    {QPalette::Link, Shade::accent},
                                    {QPalette::LinkVisited, Shade::warning},
                                    {QPalette::BrightText, Shade::danger},
                                    {QPalette::Light, Shade::panel},
                                    {QPalette::Mid, Shade::border},
                                    {QPalette::Dark, Shade::window}}) {
    palette.setColor(role, shade(which));
  }
  QColor disabled = shade(Shade::faint);
  disabled.setAlpha(150);
  for (const QPalette::ColorRole role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(QPalette::Disabled, role, disabled);
  }
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
  QPixmapCache::clear();
}

QFont code_font() {
  QFont font("Source Code Pro");
  font.setPixelSize(QApplication::font().pixelSize() - 1);
  return font;
}

QFont strong_font() {
  QFont font = QApplication::font();
  font.setWeight(QFont::DemiBold);
  return font;
}

}  // namespace orrery::editor
