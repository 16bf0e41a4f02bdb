#include <orrery/tools/launcher/detail/catalogue.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QDateTime>
#include <QFont>
#include <QFrame>
#include <QImageReader>
#include <QListWidgetItem>
#include <QModelIndex>
#include <QPainter>
#include <QPainterPath>
#include <QPixmap>
#include <QPoint>
#include <QRect>
#include <QSize>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <algorithm>
#include <utility>

namespace orrery::editor::detail {
namespace {

enum CardRole : std::uint16_t {
  path_role = Qt::UserRole,
  picture_role,
  state_role,
  ink_role,
  when_role
};

constexpr QSize picture_size(128, 72);

std::pair<QString, Shade> state_of(const KnownProject& project) {
  if (project.fault) {
    return {as_sentences(*project.fault), Shade::danger};
  }
  const QString engine =
      project.engine.empty() ? "No engine version" : "Orrery " + qt(project.engine);
  if (project.newer) {
    return {engine + ", which is newer: it opens read-only", Shade::warning};
  }
  if (project.in_use) {
    return {engine + ". In use by another program: it opens read-only", Shade::warning};
  }
  return {engine + (project.trusted ? "  ·  Trusted" : "  ·  Not trusted"), Shade::faint};
}

QPixmap picture_of(const KnownProject& project) {
  // The file is the project's, so it is read as nothing but a PNG of modest size.
  QImageReader reader(qt(project.path) + '/' + qt(thumbnail_path), "png");
  reader.setAutoDetectImageFormat(false);
  const QSize size = reader.size();
  return size.isValid() && size.width() <= 1024 && size.height() <= 1024
             ? QPixmap::fromImage(reader.read())
             : QPixmap();
}

class CardPainter final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    return {400, picture_size.height() + 20};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter->setPen(Qt::NoPen);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
      painter->setBrush(
          shade(option.state.testFlag(QStyle::State_Selected) ? Shade::selection : Shade::raised));
      painter->drawRoundedRect(option.rect.adjusted(6, 2, -6, -2), 6, 6);
    }

    const QRect lines = option.rect.adjusted(picture_size.width() + 32, 14, -20, 0);
    const auto write = [&](int row, const QString& text, Shade ink, Qt::Alignment side) {
      painter->setPen(shade(ink));
      painter->drawText(QRect(lines.x(), lines.y() + (row * 22), lines.width(), 20), side.toInt(),
                        painter->fontMetrics().elidedText(text, Qt::ElideMiddle, lines.width()));
    };
    write(0, index.data(when_role).toString(), Shade::faint, Qt::AlignRight);
    write(1, index.data(path_role).toString(), Shade::faint, Qt::AlignLeft);
    write(2, index.data(state_role).toString(), static_cast<Shade>(index.data(ink_role).toInt()),
          Qt::AlignLeft);
    QFont font = strong_font();
    font.setPixelSize(font.pixelSize() + 2);
    painter->setFont(font);
    write(0, index.data().toString(), Shade::text, Qt::AlignLeft);

    const QRect frame(option.rect.topLeft() + QPoint(16, 10), picture_size);
    QPainterPath corners;
    corners.addRoundedRect(frame, 4, 4);
    painter->setClipPath(corners);
    painter->fillRect(frame, shade(Shade::window));
    if (const auto picture = index.data(picture_role).value<QPixmap>(); picture.isNull()) {
      paint_icon(*painter, frame.adjusted(20, 20, -20, -20), "orbit", shade(Shade::border));
    } else {
      painter->drawPixmap(frame, picture);
    }
    painter->restore();
  }
};

}  // namespace

Catalogue::Catalogue() {
  setAccessibleName("Projects");
  setItemDelegate(new CardPainter(this));
  setFrameShape(QFrame::NoFrame);
  setVerticalScrollMode(ScrollPerPixel);
  setMouseTracking(true);
}

void Catalogue::set_projects(std::vector<KnownProject> projects) {
  projects_ = std::move(projects);
}

void Catalogue::arrange(const QString& search, Order order) {
  const QString current = currentItem() != nullptr ? currentItem()->data(path_role).toString() : "";
  std::ranges::stable_sort(projects_, [&](const KnownProject& a, const KnownProject& b) {
    if (order == Order::name) {
      return qt(a.name).compare(qt(b.name), Qt::CaseInsensitive) < 0;
    }
    return order == Order::path ? a.path < b.path : a.opened > b.opened;
  });
  clear();
  for (const KnownProject& project : projects_) {
    if (!has_words(qt(project.name) + ' ' + qt(project.path), search)) {
      continue;
    }
    const auto [state, ink] = state_of(project);
    const QDateTime opened = QDateTime::fromString(qt(project.opened), Qt::ISODateWithMs);
    auto* card = new QListWidgetItem(qt(project.name), this);
    card->setData(path_role, qt(project.path));
    card->setData(picture_role, picture_of(project));
    card->setData(state_role, state);
    card->setData(ink_role, static_cast<int>(ink));
    card->setData(when_role, opened.isValid() ? opened.toLocalTime().toString("d MMM yyyy, HH:mm")
                                              : "Never opened");
    card->setData(Qt::AccessibleDescriptionRole, state);
  }
  setCurrentRow(0);
  choose(utf8(current));
}

void Catalogue::choose(std::string_view path) {
  for (int row = 0; row < count(); ++row) {
    if (item(row)->data(path_role) == qt(path)) {
      setCurrentRow(row);
    }
  }
}

const KnownProject* Catalogue::chosen() const {
  if (currentItem() == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::find(projects_, utf8(currentItem()->data(path_role).toString()),
                                       &KnownProject::path);
  return found != projects_.end() ? &*found : nullptr;
}

void Catalogue::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  if (count() == 0) {
    QPainter painter(viewport());
    painter.setPen(shade(Shade::faint));
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     projects_.empty() ? "Make a new project, or import a folder that has one."
                                       : "No project has those words in its name or its path.");
  }
}

}  // namespace orrery::editor::detail
