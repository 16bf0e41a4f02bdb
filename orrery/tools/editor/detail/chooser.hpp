#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <QIcon>
#include <QString>
#include <QWidget>
#include <functional>
#include <vector>

namespace orrery::editor::detail {

struct Choice {
  QString text;
  QString aside;  ///< Shown faintly after it.
  QIcon icon;
  std::function<void()> take;
};

inline constexpr std::size_t most_choices = 200;

/// A list that narrows as the user types. It opens under `anchor`, or at the top of one that is a
/// window.
void open_chooser(QWidget& anchor, const QString& prompt,
                  std::function<std::vector<Choice>(const QString& search)> find);

/// Those whose names have the words, and last "None". `taker` makes what choosing one does.
std::vector<Choice> entity_choices(const WorldView& world, const QString& search,
                                   FunctionRef<std::function<void()>(Entity)> taker);

}  // namespace orrery::editor::detail
