#include <orrery/base/core/embedded.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/widgets/detail/flat_style.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QApplication>
#include <QByteArray>
#include <QFont>
#include <QFontDatabase>
#include <QImage>
#include <QLocale>
#include <QLoggingCategory>
#include <QPainter>
#include <QPixmap>
#include <QPoint>
#include <QRect>
#include <QWidget>
#include <algorithm>
#include <array>
#include <clocale>
#include <cstdint>
#include <span>

namespace orrery::detail {
std::span<const EmbeddedFile> interface_fonts();
}

namespace orrery::editor {
namespace {

/// Qt's names for the window systems to try, or nothing to leave the choice to it. X11 is first:
/// Wayland tells no window where it is, which dragging a panel to another dock depends on.
std::string chosen_platform(bool offscreen) {
  if (offscreen) {
    return "offscreen";
  }
  if (!qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") ||
      qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
    return "";
  }
  return qEnvironmentVariableIsEmpty("DISPLAY") ? "wayland" : "xcb;wayland";
}

}  // namespace

Result<std::unique_ptr<QApplication>> start_application(const Preferences& preferences,
                                                        bool offscreen) {
  if (!offscreen && qEnvironmentVariableIsEmpty("DISPLAY") &&
      qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    return fail("no_display", "there is no display to open a window on")
        .hint("Set DISPLAY, or draw the window to a file with --screenshot FILE.");
  }
  // Qt keeps these for as long as it runs.
  static std::array<std::string, 3> words{"orrery", "-platform", chosen_platform(offscreen)};
  static std::array<char*, 3> arguments{words[0].data(), words[1].data(), words[2].data()};
  static int count = 0;
  count = words[2].empty() ? 1 : 3;
  QApplication::addLibraryPath(
      QString::fromStdString(programs_folder() + "/../lib/orrery/plugins"));

  if (offscreen) {
    // That platform warns of each thing that it does not do for a window.
    QLoggingCategory::setFilterRules("default.warning=false");
  }
  if (std::ranges::all_of(std::array{"LC_ALL", "LC_CTYPE", "LANG"}, qEnvironmentVariableIsEmpty)) {
    qputenv("LC_CTYPE", "C.UTF-8");  // Qt would switch to it anyway, with four lines of complaint.
  }
  const bool scales = qEnvironmentVariableIsEmpty("QT_SCALE_FACTOR");
  if (scales) {
    qputenv("QT_SCALE_FACTOR", QByteArray::number(preferences.interface_scale));
  }
  auto application = std::make_unique<QApplication>(count, arguments.data());
  if (scales) {
    qunsetenv("QT_SCALE_FACTOR");  // It is not for the programs that this one starts.
  }
  // Qt takes up the user's locale, in which Lua would read "0.5" as 0.
  std::setlocale(LC_NUMERIC, "C");  // NOLINT(concurrency-mt-unsafe): no other thread runs yet.
  QLocale::setDefault(QLocale::c());

  for (const EmbeddedFile& file : orrery::detail::interface_fonts()) {
    QFontDatabase::addApplicationFontFromData(
        QByteArray::fromRawData(file.bytes.data(), static_cast<qsizetype>(file.bytes.size())));
  }
  QFont font("Open Sans");
  font.setPixelSize(13);
  font.setHintingPreference(QFont::PreferVerticalHinting);
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  QApplication::setApplicationName("Orrery");
  QApplication::setDesktopFileName("orrery");
  QApplication::setStyle(detail::make_flat_style());
  QApplication::setFont(font);
  QApplication::setWindowIcon(icon_named("orbit", Shade::accent));
  apply_theme(preferences.theme);
  return application;
}

Result<std::string> photograph(QWidget& window) {
  QPixmap picture = window.grab();
  QPainter painter(&picture);
  for (QWidget* other : window.findChildren<QWidget*>()) {
    if (other->isWindow() && other->isVisible()) {
      const QRect place(window.mapFromGlobal(other->mapToGlobal(QPoint())), other->size());
      painter.fillRect(place.adjusted(-1, -1, 1, 1), shade(Shade::border));
      painter.drawPixmap(place, other->grab());
    }
  }
  painter.end();
  const QImage image = picture.toImage().convertToFormat(QImage::Format_RGBA8888);
  return encode_png({static_cast<std::uint32_t>(image.width()),
                     static_cast<std::uint32_t>(image.height()),
                     {image.constBits(), image.constBits() + image.sizeInBytes()}});
}

QImage to_qimage(const Image& image) {
  return QImage(image.pixels.data(), static_cast<int>(image.width), static_cast<int>(image.height),
                QImage::Format_RGBA8888)
      .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

}  // namespace orrery::editor
