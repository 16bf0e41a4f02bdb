#include <orrery/base/image/image.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/runtime/game_process.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/editor/detail/play/key_codes.hpp>
#include <orrery/tools/editor/detail/viewport/painting.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QAction>
#include <QClipboard>
#include <QCursor>
#include <QEvent>
#include <QGuiApplication>
#include <QImage>
#include <QInputMethodEvent>
#include <QKeyEvent>
#include <QKeySequence>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QPointF>
#include <QSize>
#include <QString>
#include <QWheelEvent>
#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace orrery::editor::detail {
namespace {

/// Shows the frames of a game that plays in the viewport, and sends it the keyboard and the mouse.
class GameView final : public Panel {
 public:
  explicit GameView(Desk& desk) : Panel(desk) {
    setAccessibleName("Game view");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_InputMethodEnabled);
  }

  [[nodiscard]] bool settled() const override { return game() == nullptr || !frame_.isNull(); }

 private:
  [[nodiscard]] GameProcess* game() const {
    return bench().playing() && bench().run()->mode() == PlayMode::viewport ? bench().run()->game()
                                                                            : nullptr;
  }

  void follow(const Changes& changes) override {
    if (changes.play) {
      update();
    }
  }

  void advance() override {
    GameProcess* game = this->game();
    const int process = game != nullptr ? bench().run()->status().process : 0;
    if (std::exchange(process_, process) != process) {
      frame_ = {};
      size_ = {};
      held_.clear();
    }
    capture(game != nullptr && bench().run()->status().mouse_captured &&
            bench().run()->status().playing && hasFocus());
    if (game == nullptr) {
      return;
    }
    if (const QSize wanted = size() * devicePixelRatio(); std::exchange(size_, wanted) != wanted) {
      game->resize({static_cast<std::uint32_t>(wanted.width()),
                    static_cast<std::uint32_t>(wanted.height())});
    }
    if (const std::string copied = game->take_copied(); !copied.empty()) {
      QGuiApplication::clipboard()->setText(QString::fromStdString(copied));
    }
    if (const std::optional<Image> image = game->take_frame()) {
      frame_ = to_qimage(*image);
      update();
    }
  }

  void capture(bool wanted) {
    if (std::exchange(captured_, wanted) == wanted) {
      return;
    }
    if (wanted) {
      grabMouse(Qt::BlankCursor);
    } else {
      releaseMouse();
    }
  }

  void send(std::string_view control, float value, Vec2 position = {}) const {
    game()->add_input(
        {.devices = {
             {.control = control, .value = value, .time = wall_seconds(), .position = position}}});
  }

  void send(TextEvent::Kind kind, const QString& text = {}) const {
    game()->add_input({.texts = {{kind, text.toStdString()}}});
  }

  void send_text_of(const QKeyEvent& key) const {
    using enum TextEvent::Kind;
    if (key.matches(QKeySequence::Paste)) {
      send(insert, QGuiApplication::clipboard()->text());
    } else if (key.matches(QKeySequence::SelectAll)) {
      send(select_all);
    } else if (key.matches(QKeySequence::Copy) || key.matches(QKeySequence::Cut)) {
      send(key.matches(QKeySequence::Copy) ? copy : cut);
    } else if (!key.text().isEmpty() && key.text().front().category() != QChar::Other_Control) {
      send(insert, key.text());
    }
  }

  void set_held(std::string_view control, bool down) {
    if (!control.empty() && (down ? held_.insert(control).second : held_.erase(control) > 0)) {
      send(control, down ? 1 : 0);
    }
  }

  void move_pointer(QPointF place) {
    const QPointF middle = rect().center();
    // The event that a warp causes is no movement.
    if (std::exchange(warping_, warping_ && (place - middle).manhattanLength() > 2)) {
      pointer_ = warping_ ? pointer_ : place;
    }
    const Vec2 moved = pixel_of(place - std::exchange(pointer_, place).value_or(place));
    send("mouse:x", moved.x);
    send("mouse:y", moved.y);
    send("mouse:position", 0, pixel_of({place.x() / width(), place.y() / height()}));
    if (captured_ && !warping_ &&
        (place - middle).manhattanLength() > std::min(width(), height()) / 4.0) {
      warping_ = true;
      QCursor::setPos(mapToGlobal(middle).toPoint());
    }
  }

  [[nodiscard]] bool is_play_shortcut(const QKeyEvent& key) const {
    return std::ranges::any_of(desk().actions.entries(), [&](const Actions::Entry& entry) {
      return entry.id.starts_with("play.") &&
             entry.action->shortcut() == QKeySequence(key.keyCombination());
    });
  }

  bool take(QEvent& event) {
    switch (event.type()) {
      // A paused game leaves the editor all its shortcuts, and Tab.
      case QEvent::ShortcutOverride:
        return bench().run()->status().playing && !is_play_shortcut(static_cast<QKeyEvent&>(event));
      case QEvent::KeyPress:
      case QEvent::KeyRelease:
        if (const auto& key = static_cast<QKeyEvent&>(event); !key.isAutoRepeat()) {
          set_held(control_of(key), event.type() == QEvent::KeyPress);
        }
        if (event.type() == QEvent::KeyPress) {
          send_text_of(static_cast<QKeyEvent&>(event));
        }
        return bench().run()->status().playing;
      case QEvent::InputMethod: {
        const auto& method = static_cast<QInputMethodEvent&>(event);
        if (!method.commitString().isEmpty()) {
          send(TextEvent::Kind::insert, method.commitString());
        }
        send(TextEvent::Kind::compose, method.preeditString());
        return true;
      }
      case QEvent::MouseButtonPress:
      case QEvent::MouseButtonDblClick:
      case QEvent::MouseButtonRelease:
        set_held(control_of(static_cast<QMouseEvent&>(event).button()),
                 event.type() != QEvent::MouseButtonRelease);
        return true;
      case QEvent::MouseMove:
        move_pointer(static_cast<QMouseEvent&>(event).position());
        return true;
      case QEvent::Leave:
        pointer_.reset();
        return false;
      case QEvent::Wheel: {
        const Vec2 notches = pixel_of(static_cast<QWheelEvent&>(event).angleDelta()) * (1.0F / 120);
        send("mouse:wheel", notches.y);
        send("mouse:wheel_x", -notches.x);
        return true;
      }
      case QEvent::FocusOut:
        while (!held_.empty()) {
          set_held(*held_.begin(), false);
        }
        game()->add_input({.focus_lost = true});
        return false;
      default:
        return false;
    }
  }

  bool event(QEvent* event) override {
    if (event->type() == QEvent::Hide) {
      capture(false);
    }
    if (game() != nullptr && take(*event)) {
      event->accept();
      return true;
    }
    return Panel::event(event);
  }

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.fillRect(rect(), shade(Shade::field));
    if (game() != nullptr && !frame_.isNull()) {
      painter.drawImage(rect(), frame_);
      painter.setRenderHint(QPainter::Antialiasing);
      if (!bench().run()->status().playing) {
        paint_caption(painter, QPointF(8, height() - 8), "Paused");
      }
      return;
    }
    const QString idle = bench().playing() ? "The game is playing in a window of its own."
                                           : "Press Play to run the game here.";
    painter.setPen(shade(Shade::faint));
    painter.drawText(rect(), Qt::AlignCenter, game() != nullptr ? "Starting the game…" : idle);
  }

  int process_ = 0;
  QImage frame_;
  QSize size_;
  std::set<std::string_view> held_;
  std::optional<QPointF> pointer_;
  bool captured_ = false;
  bool warping_ = false;
};

}  // namespace

Panel* make_game_view(Desk& desk) {
  return new GameView(desk);
}

}  // namespace orrery::editor::detail
