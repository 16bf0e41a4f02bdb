#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/widgets/text.hpp>

#include <QVBoxLayout>
#include <utility>

namespace orrery::editor::detail {

void Panel::note(const Changes& changes) {
  Changes& sum = unheard_ ? *unheard_ : unheard_.emplace();
  sum.world |= changes.world;
  sum.other_scene |= changes.other_scene;
  sum.scenes |= changes.scenes;
  sum.selection |= changes.selection;
  sum.play |= changes.play;
  sum.files |= changes.files;
  sum.preferences |= changes.preferences;
  sum.debugging |= changes.debugging;
}

void Panel::pump() {
  if (!isVisible()) {
    return;
  }
  if (const std::optional<Changes> changes = std::exchange(unheard_, std::nullopt)) {
    follow(*changes);
  }
  advance();
}

void Panel::hold(QWidget* contents) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(contents);
}

QMimeData* asset_mime(std::string_view path) {
  auto* mime = new QMimeData;
  mime->setData(asset_format, qt(path).toUtf8());
  return mime;
}

std::string asset_in(const QMimeData& mime) {
  return mime.data(asset_format).toStdString();
}

}  // namespace orrery::editor::detail
