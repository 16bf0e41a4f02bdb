#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/image/image.hpp>
#include <orrery/tools/workbench/preferences.hpp>

#include <memory>
#include <string>

class QApplication;
class QImage;
class QWidget;

namespace orrery::editor {

/// Starts Qt with Orrery's fonts, style and theme. `offscreen` needs no display.
Result<std::unique_ptr<QApplication>> start_application(const Preferences& preferences,
                                                        bool offscreen);

/// A PNG file of the window, with the dialogs and menus that are open over it.
Result<std::string> photograph(QWidget& window);

/// Shares nothing with `image`.
QImage to_qimage(const Image& image);

}  // namespace orrery::editor
