#include <orrery/tools/widgets/detail/flat_style.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QColor>
#include <QCommonStyle>
#include <QIcon>
#include <QPainter>
#include <QPen>
#include <QProxyStyle>
#include <QRect>
#include <QRectF>
#include <QSize>
#include <QStyleHintReturn>
#include <QStyleOption>
#include <QStyleOptionButton>
#include <QStyleOptionComplex>
#include <QStyleOptionFrame>
#include <QStyleOptionToolButton>
#include <QWidget>

namespace orrery::editor::detail {
namespace {

void draw_plate(QPainter& painter, const QRectF& place, const QColor& fill,
                const QColor& edge = Qt::transparent) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(edge.alpha() == 0 ? QPen(Qt::NoPen) : QPen(edge));
  painter.setBrush(fill);
  painter.drawRoundedRect(place.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
  painter.restore();
}

QRectF centred_square(const QRect& place, qreal side) {
  QRectF square(0, 0, side, side);
  square.moveCenter(QRectF(place).center());
  return square;
}

bool hovered(const QStyleOption& option) {
  return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
}

QColor focus_edge(const QStyleOption& option, const QColor& otherwise = Qt::transparent) {
  return option.state.testFlag(QStyle::State_HasFocus) ? shade(Shade::accent) : otherwise;
}

void draw_button(const QStyleOption& option, QPainter& painter) {
  const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
  const bool leads = button != nullptr && option.state.testFlag(QStyle::State_Enabled) &&
                     button->features.testFlag(QStyleOptionButton::DefaultButton);
  const bool down = option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On);
  const Shade idle = hovered(option) ? Shade::hover : Shade::raised;
  draw_plate(painter, option.rect, shade(leads || down ? Shade::selection : idle),
             focus_edge(option));
}

void draw_check_box(const QStyleOption& option, QPainter& painter) {
  const QRectF box = centred_square(option.rect, 16);
  const bool on = option.state.testAnyFlags(QStyle::State_On | QStyle::State_NoChange);
  const Shade lit = option.state.testFlag(QStyle::State_Enabled) ? Shade::accent : Shade::faint;
  draw_plate(painter, box, shade(on ? lit : Shade::field),
             on ? QColor(Qt::transparent) : shade(hovered(option) ? Shade::faint : Shade::border));
  if (on) {
    paint_icon(painter, box.adjusted(2, 2, -2, -2),
               option.state.testFlag(QStyle::State_On) ? "check" : "minus", shade(Shade::field));
  }
}

class FlatStyle final : public QProxyStyle {
 public:
  FlatStyle() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    switch (element) {
      case PE_PanelButtonCommand:
        draw_button(*option, *painter);
        break;
      case PE_PanelButtonTool:
        if (hovered(*option) || option->state.testAnyFlags(State_On | State_Sunken)) {
          draw_button(*option, *painter);
        }
        break;
      case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame != nullptr && frame->lineWidth > 0) {
          draw_plate(*painter, option->rect, shade(Shade::field),
                     focus_edge(*option, shade(Shade::border)));
        } else {
          painter->fillRect(option->rect, shade(Shade::field));
        }
        break;
      case PE_IndicatorCheckBox:
      case PE_IndicatorItemViewItemCheck:
        draw_check_box(*option, *painter);
        break;
      case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children)) {
          paint_icon(*painter, centred_square(option->rect, 14),
                     option->state.testFlag(State_Open) ? "chevron-down" : "chevron-right",
                     shade(Shade::faint));
        }
        break;
      case PE_FrameFocusRect:
        if (option->state.testFlag(State_KeyboardFocusChange)) {
          draw_plate(*painter, option->rect, Qt::transparent, shade(Shade::accent));
        }
        break;
      case PE_IndicatorToolBarSeparator:
        painter->fillRect(option->rect.center().x(), option->rect.top() + 6, 1,
                          option->rect.height() - 12, shade(Shade::border));
        break;
      case PE_Frame:
      case PE_FrameTabBarBase:
      case PE_FrameStatusBarItem:
        break;
      default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
  }

  void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                   const QWidget* widget) const override {
    const QRect& place = option->rect;
    switch (element) {
      case CE_ToolBar:
      case CE_MenuBarEmptyArea:
        painter->fillRect(place, shade(Shade::window));
        break;
      case CE_MenuBarItem:
        painter->fillRect(place, shade(Shade::window));
        if (option->state.testFlag(State_Selected)) {
          draw_plate(*painter, place.adjusted(0, 1, 0, -1), shade(Shade::hover));
        }
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): Fusion would draw its own ground too.
        QCommonStyle::drawControl(element, option, painter, widget);
        break;
      case CE_HeaderSection:
      case CE_HeaderEmptyArea:
        painter->fillRect(place, shade(Shade::panel));
        painter->fillRect(place.x(), place.bottom(), place.width(), 1, shade(Shade::border));
        break;
      case CE_TabBarTabShape:
        if (option->state.testFlag(State_Selected) || hovered(*option)) {
          draw_plate(*painter, place.adjusted(1, 2, -1, -1), shade(Shade::raised));
        }
        break;
      case CE_PushButtonLabel: {
        QStyleOptionButton label = *qstyleoption_cast<const QStyleOptionButton*>(option);
        label.text.prepend(label.icon.isNull() ? "" : " ");
        QProxyStyle::drawControl(element, &label, painter, widget);
        break;
      }
      case CE_ToolButtonLabel: {
        QStyleOptionToolButton label = *qstyleoption_cast<const QStyleOptionToolButton*>(option);
        label.text.prepend(label.toolButtonStyle == Qt::ToolButtonTextBesideIcon ? " " : "");
        QProxyStyle::drawControl(element, &label, painter, widget);
        break;
      }
      case CE_Splitter:
        painter->fillRect(place, shade(Shade::window));
        break;
      default:
        QProxyStyle::drawControl(element, option, painter, widget);
    }
  }

  void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                          QPainter* painter, const QWidget* widget) const override {
    if (control == CC_ScrollBar) {
      painter->fillRect(option->rect, shade(Shade::panel));
      draw_plate(*painter,
                 subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                 shade(hovered(*option) ? Shade::faint : Shade::hover));
    } else if (control == CC_ComboBox) {
      draw_plate(*painter, option->rect, shade(hovered(*option) ? Shade::hover : Shade::raised),
                 focus_edge(*option));
      paint_icon(*painter,
                 centred_square(subControlRect(control, option, SC_ComboBoxArrow, widget), 14),
                 "chevron-down", shade(Shade::faint));
    } else {
      QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
  }

  QRect subElementRect(SubElement element, const QStyleOption* option,
                       const QWidget* widget) const override {
    const QRect place = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_LineEditContents ? place.adjusted(3, 0, 0, 0) : place;
  }

  int pixelMetric(PixelMetric metric, const QStyleOption* option,
                  const QWidget* widget) const override {
    switch (metric) {
      case PM_ScrollBarExtent:
        return 11;
      case PM_IndicatorWidth:
      case PM_IndicatorHeight:
      case PM_ToolBarIconSize:
        return 18;
      case PM_TreeViewIndentation:
      case PM_TabCloseIndicatorWidth:
      case PM_TabCloseIndicatorHeight:
        return 16;
      case PM_HeaderMargin:
        return 6;
      case PM_ToolBarItemSpacing:
      case PM_SplitterWidth:
        return 2;
      default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
  }

  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                         const QWidget* widget) const override {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    if (type == CT_PushButton) {
      return (size + QSize(12, 0)).expandedTo({0, 28});
    }
    if (const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
        tool != nullptr && tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
      return size + QSize(4, 0);
    }
    const bool is_row = type == CT_ItemViewItem || type == CT_LineEdit || type == CT_ComboBox;
    return is_row ? size.expandedTo({0, 24}) : size;
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* data) const override {
    const bool off = hint == SH_ComboBox_Popup || hint == SH_ComboBox_AllowWheelScrolling ||
                     hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText ||
                     hint == SH_UnderlineShortcut ||
                     hint == SH_ItemView_ActivateItemOnSingleClick ||
                     hint == SH_MenuBar_AltKeyNavigation;
    return off ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
  }

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                     const QWidget* widget) const override {
    return which == SP_TabCloseButton || which == SP_LineEditClearButton
               ? icon_named("x", Shade::faint)
               : QProxyStyle::standardIcon(which, option, widget);
  }
};

}  // namespace

QStyle* make_flat_style() {
  return new FlatStyle;
}

}  // namespace orrery::editor::detail
