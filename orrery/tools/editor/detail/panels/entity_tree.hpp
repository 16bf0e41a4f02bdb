#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <QDropEvent>
#include <QList>
#include <QString>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace orrery::editor::detail {

/// The hierarchy of the world that is shown. Only what is unfolded has rows, and a long list of
/// siblings is folded into ranges, so its cost does not grow with the world.
class EntityTree final : public QTreeWidget {
 public:
  explicit EntityTree(Workbench& bench);

  /// With a search, it is a flat list of what has those words in its name or its components'.
  void show_world(const QString& search);
  /// With `reveal`, it also unfolds and scrolls to the last that was chosen.
  void show_selection(bool reveal);
  void forget_scene();
  [[nodiscard]] bool renaming() const { return state() == EditingState; }

 private:
  /// A row that was unfolded: an entity, or one range of its children.
  using Fold = std::pair<std::uint64_t, int>;

  const std::vector<Entity>& list_under(Entity parent);
  void fill(QTreeWidgetItem& item);
  void describe_row(QTreeWidgetItem& row, Entity entity) const;
  QTreeWidgetItem* row_of_entity(Entity entity, bool unfold);
  void take_selection();
  void move_selection_to(Entity target, DropIndicatorPosition where);

  [[nodiscard]] QList<QString> mimeTypes() const override;
  [[nodiscard]] Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }
  void startDrag(Qt::DropActions actions) override;
  void dropEvent(QDropEvent* event) override;

  Workbench& bench_;
  Snapshot world_;
  QString search_;
  std::map<std::uint64_t, std::vector<Entity>> lists_;  ///< By parent, as they are needed.
  std::set<Fold> unfolded_;
  std::optional<Fold> revealed_;  ///< A range that was unfolded only to show the selection.
  bool updating_ = false;
};

}  // namespace orrery::editor::detail
