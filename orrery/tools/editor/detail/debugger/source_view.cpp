#include <orrery/tools/editor/detail/debugger/lua_colours.hpp>
#include <orrery/tools/editor/detail/debugger/source_view.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QHelpEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextLayout>
#include <QToolTip>
#include <algorithm>
#include <utility>

namespace orrery::editor::detail {
namespace {

constexpr int dot_room = 20;
constexpr int arrow_room = 14;

}  // namespace

SourceView::SourceView(std::function<void(int)> clicked)
    : clicked_(std::move(clicked)),
      gutter_(new QWidget(this)),
      colours_(new LuaColours(document())) {
  setAccessibleName("Source");
  setReadOnly(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setLineWrapMode(NoWrap);
  setFrameShape(QFrame::NoFrame);
  setFont(code_font());
  setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
  gutter_->setCursor(Qt::PointingHandCursor);
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, [this] { gutter_->update(); });
}

void SourceView::show_text(const QString& text) {
  if (std::exchange(text_, text) == text) {
    return;
  }
  const int line = current_line();
  const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
  // Qt would start a line at this, and Lua does not.
  setPlainText(QString(text).replace(QChar::ParagraphSeparator, QChar::ReplacementCharacter));
  go_to(line);
  horizontalScrollBar()->setValue(scrolled.x());
  verticalScrollBar()->setValue(scrolled.y());
  lay_out();
}

void SourceView::show_marks(Marks marks) {
  marks_ = std::move(marks);
  viewport()->update();
  gutter_->update();
}

void SourceView::go_to(int line) {
  const QTextCursor cursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
  const bool showing = viewport()->rect().contains(QPoint(0, cursorRect(cursor).bottom()));
  setTextCursor(cursor);
  if (!showing) {
    centerCursor();
  }
}

void SourceView::follow_theme() {
  colours_->rehighlight();
}

int SourceView::current_line() const {
  return textCursor().blockNumber() + 1;
}

QPoint SourceView::gutter_place(int line) {
  go_to(line);
  return {dot_room / 2, cursorRect().center().y()};
}

bool SourceView::event(QEvent* event) {
  // Here the keys that copy entities elsewhere copy text.
  if (event->type() == QEvent::ShortcutOverride &&
      static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
    event->accept();
    return true;
  }
  return QPlainTextEdit::event(event);
}

bool SourceView::eventFilter(QObject* watched, QEvent* event) {
  if (watched != gutter_) {
    return QPlainTextEdit::eventFilter(watched, event);
  }
  switch (event->type()) {
    case QEvent::Paint:
      paint_gutter();
      return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: {
      const auto& press = static_cast<QMouseEvent&>(*event);
      if (const int line = line_at(press.pos().y()); line > 0 && press.button() == Qt::LeftButton) {
        clicked_(line);
      }
      return true;
    }
    case QEvent::ToolTip: {
      const auto& help = static_cast<QHelpEvent&>(*event);
      const auto point = marks_.breakpoints.find(line_at(help.y()));
      const bool refused = point != marks_.breakpoints.end() && !point->second.isEmpty();
      QToolTip::showText(help.globalPos(), refused ? as_tip(point->second) : QString(), gutter_);
      return true;
    }
    default:
      return false;
  }
}

void SourceView::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  lay_out();
}

void SourceView::lay_out() {
  const int digits = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10)));
  const int width = dot_room + digits + arrow_room;
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(0, 0, width, height());
}

void SourceView::paintEvent(QPaintEvent* event) {
  QPainter painter(viewport());
  each_visible([&](int line, const QRectF& place) {
    if (line == marks_.stopped) {
      QColor tint = shade(marks_.innermost ? Shade::warning : Shade::accent);
      tint.setAlpha(45);
      painter.fillRect(QRectF(0, place.top(), viewport()->width(), place.height()), tint);
    }
    if (const auto point = marks_.breakpoints.find(line); point != marks_.breakpoints.end()) {
      const QTextLine code = document()->findBlockByNumber(line - 1).layout()->lineAt(0);
      const qreal start = place.left() + code.naturalTextRect().right() + 16;
      painter.setPen(shade(Shade::danger));
      painter.drawText(QPointF(start, place.top() + code.ascent()), point->second);
    }
  });
  painter.end();
  QPlainTextEdit::paintEvent(event);
}

void SourceView::paint_gutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), shade(Shade::field));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(font());
  each_visible([&](int line, const QRectF& place) {
    const qreal right = gutter_->width() - arrow_room;
    const qreal middle = place.center().y();
    painter.setPen(shade(line == marks_.stopped ? Shade::text : Shade::faint));
    painter.drawText(QRectF(0, place.top(), right, place.height()),
                     Qt::AlignRight | Qt::AlignVCenter, QString::number(line));
    if (const auto point = marks_.breakpoints.find(line); point != marks_.breakpoints.end()) {
      painter.setPen(QPen(shade(Shade::danger), 1.5));
      painter.setBrush(point->second.isEmpty() ? QBrush(shade(Shade::danger)) : QBrush());
      painter.drawEllipse(QPointF(dot_room / 2.0, middle), 4, 4);
    }
    if (line == marks_.stopped) {
      painter.setPen(Qt::NoPen);
      painter.setBrush(shade(marks_.innermost ? Shade::warning : Shade::accent));
      painter.drawPolygon(
          QPolygonF({{right + 4, middle - 5}, {right + 12, middle}, {right + 4, middle + 5}}));
    }
  });
}

void SourceView::each_visible(const std::function<void(int, const QRectF&)>& visit) const {
  for (QTextBlock block = firstVisibleBlock(); block.isValid() && !text_.isEmpty();
       block = block.next()) {
    QRectF place = blockBoundingGeometry(block).translated(contentOffset());
    if (place.top() > viewport()->height()) {
      break;
    }
    // The last has the document's margin too.
    place.setHeight(block.layout()->lineAt(0).height());
    visit(block.blockNumber() + 1, place);
  }
}

int SourceView::line_at(int y) const {
  int found = 0;
  each_visible([&](int line, const QRectF& place) {
    found = y >= place.top() && y <= place.bottom() ? line : found;
  });
  return found;
}

}  // namespace orrery::editor::detail
