#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/entity_tree.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/selection.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/prefab.hpp>

#include <QAbstractItemModel>
#include <QDrag>
#include <QFrame>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QLineEdit>
#include <QMimeData>
#include <QModelIndex>
#include <QObject>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QVariant>
#include <QWidget>
#include <algorithm>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

namespace orrery::editor::detail {
namespace {

constexpr int longest_list = 1000;
constexpr int range_length = 250;
constexpr int no_range = -1;

// The row of a range has its parent's entity.
enum TreeRole : std::uint16_t { entity_role = Qt::UserRole, range_role, icon_role };

Entity entity_at(const QTreeWidgetItem* row) {
  const QVariant bits = row != nullptr ? row->data(0, entity_role) : QVariant();
  return bits.isValid() ? Entity::from_bits(bits.toULongLong()) : Entity();
}

int range_at(const QTreeWidgetItem& row) {
  const QVariant range = row.data(0, range_role);
  return range.isValid() ? range.toInt() : no_range;
}

bool matches(const WorldView& world, Entity entity, const QString& search) {
  QString words = qt(title_of(world, entity));
  if (has_words(words, search)) {
    return true;
  }
  for (const Type* type : world.components_of(entity)) {
    words += world.schema().component(*type).derived ? "" : ' ' + qt(type->name);
  }
  return has_words(words, search);
}

class Renamer final : public QStyledItemDelegate {
 public:
  Renamer(Workbench& bench, QObject* owner) : QStyledItemDelegate(owner), bench_(bench) {}

  void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const override {
    if (const QString name = static_cast<QLineEdit*>(editor)->text(); name != index.data()) {
      const Entity entity = Entity::from_bits(index.data(entity_role).toULongLong());
      bench_.edit("Rename", {request("entity.set", {{"entity", entity}, {"name", utf8(name)}})});
    }
  }

 private:
  Workbench& bench_;
};

}  // namespace

EntityTree::EntityTree(Workbench& bench) : bench_(bench) {
  setAccessibleName("Entities");
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setFrameShape(QFrame::NoFrame);
  setSelectionMode(ExtendedSelection);
  setEditTriggers(NoEditTriggers);
  setExpandsOnDoubleClick(false);
  setDragDropMode(DragDrop);
  setAutoExpandDelay(600);
  setItemDelegate(new Renamer(bench, this));
  connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* row) {
    if (unfolded_.emplace(entity_at(row).bits(), range_at(*row)).second) {
      const QScopedValueRollback guard(updating_, true);
      fill(*row);
    }
  });
  connect(this, &QTreeWidget::itemCollapsed, this, [this](QTreeWidgetItem* row) {
    if (!updating_) {
      unfolded_.erase({entity_at(row).bits(), range_at(*row)});
    }
  });
  connect(this, &QTreeWidget::itemSelectionChanged, this, [this] { take_selection(); });
}

void EntityTree::show_world(const QString& search) {
  const Snapshot before = std::exchange(world_, bench_.world());
  if (before && search == search_ && world_.shares_pages(before, type_of<Identity>()) &&
      world_.shares_pages(before, type_of<Hierarchy>())) {
    return;
  }
  search_ = search;
  lists_.clear();
  {
    const QScopedValueRollback guard(updating_, true);
    fill(*invisibleRootItem());
  }
  show_selection(false);
}

void EntityTree::forget_scene() {
  const QScopedValueRollback guard(updating_, true);
  clear();
  world_ = {};
  unfolded_.clear();
  revealed_.reset();
}

const std::vector<Entity>& EntityTree::list_under(Entity parent) {
  const auto [found, is_new] = lists_.try_emplace(parent.bits());
  std::vector<Entity>& list = found->second;
  if (is_new && parent) {
    list = search_.isEmpty() ? children_of(world_, parent) : list;
  } else if (is_new) {
    list = world_.entities();
    std::erase_if(list, [&](Entity entity) {
      return search_.isEmpty() ? static_cast<bool>(parent_of(world_, entity))
                               : !matches(world_, entity, search_);
    });
  }
  return list;
}

void EntityTree::fill(QTreeWidgetItem& item) {
  const Entity parent = entity_at(&item);
  std::span list = list_under(parent);
  if (const int range = range_at(item); range != no_range) {
    list = list.subspan(static_cast<std::size_t>(range) * range_length);
    list = list.first(std::min<std::size_t>(list.size(), range_length));
  }
  const auto size = static_cast<int>(list.size());
  const bool in_ranges = size > longest_list;
  const int count = in_ranges ? (size + range_length - 1) / range_length : size;

  // Rows are used again where they stand, which keeps the scroll bar and the current row.
  while (item.childCount() > count) {
    delete item.child(item.childCount() - 1);
  }
  QList<QTreeWidgetItem*> fresh;
  for (int index = 0; index < count; ++index) {
    QTreeWidgetItem* row =
        index < item.childCount() ? item.child(index) : fresh.emplace_back(new QTreeWidgetItem);
    row->setData(0, entity_role,
                 static_cast<qulonglong>((in_ranges ? parent : list[index]).bits()));
    row->setData(0, range_role, in_ranges ? index : no_range);
    if (in_ranges) {
      row->setText(0, QString("%1 to %2")
                          .arg((index * range_length) + 1)
                          .arg(std::min((index + 1) * range_length, size)));
      row->setIcon(0, icon_named("list", Shade::faint));
      row->setData(0, icon_role, {});
      row->setFlags(Qt::ItemIsEnabled);
      row->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    } else {
      describe_row(*row, list[index]);
    }
  }
  item.addChildren(fresh);
  for (int index = 0; index < count; ++index) {
    QTreeWidgetItem& row = *item.child(index);
    const bool open = unfolded_.contains({entity_at(&row).bits(), range_at(row)});
    if (open) {
      fill(row);
    } else if (row.childCount() > 0) {
      qDeleteAll(row.takeChildren());
    }
    if (row.isExpanded() != open) {
      row.setExpanded(open);
    }
  }
}

void EntityTree::describe_row(QTreeWidgetItem& row, Entity entity) const {
  row.setText(0, qt(title_of(world_, entity)));
  if (const std::string_view icon = icon_of(world_, entity); row.data(0, icon_role) != qt(icon)) {
    row.setData(0, icon_role, qt(icon));
    row.setIcon(0, icon_named(icon, world_.has<Prefab>(entity) ? Shade::accent : Shade::faint));
  }
  row.setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable |
               Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled);
  const auto* place = world_.get<Hierarchy>(entity);
  row.setChildIndicatorPolicy(place != nullptr && place->first_child && search_.isEmpty()
                                  ? QTreeWidgetItem::ShowIndicator
                                  : QTreeWidgetItem::DontShowIndicatorWhenChildless);
}

QTreeWidgetItem* EntityTree::row_of_entity(Entity entity, bool unfold) {
  const Entity parent = search_.isEmpty() ? parent_of(world_, entity) : Entity();
  QTreeWidgetItem* above = parent ? row_of_entity(parent, unfold) : invisibleRootItem();
  if (above == nullptr) {
    return nullptr;
  }
  if (unfold && parent) {
    above->setExpanded(true);
  }
  const std::vector<Entity>& list = list_under(parent);
  // Roots are in the order of their indices.
  const auto found = parent ? std::ranges::find(list, entity)
                            : std::ranges::lower_bound(list, entity.index, {}, &Entity::index);
  if (found == list.end() || *found != entity) {
    return nullptr;
  }
  const auto index = static_cast<int>(found - list.begin());
  if (list.size() <= longest_list) {
    return above->child(index);
  }
  QTreeWidgetItem* range = above->child(index / range_length);
  if (unfold && range != nullptr && !range->isExpanded()) {
    const std::optional<Fold> last =
        std::exchange(revealed_, Fold{parent.bits(), index / range_length});
    if (QTreeWidgetItem* old =
            last && last->first == parent.bits() ? above->child(last->second) : nullptr) {
      unfolded_.erase(*last);
      old->setExpanded(false);
      qDeleteAll(old->takeChildren());
    }
    range->setExpanded(true);
  }
  return range != nullptr ? range->child(index % range_length) : nullptr;
}

void EntityTree::show_selection(bool reveal) {
  const QScopedValueRollback guard(updating_, true);
  const Selection& selection = bench_.selection();
  if (QTreeWidgetItem* row =
          selection.primary() ? row_of_entity(selection.primary(), reveal) : nullptr) {
    // A row that was just clicked is where it should be, and may be the anchor of a range.
    if (!row->isSelected()) {
      setAutoScroll(reveal);
      setCurrentItem(row, 0, QItemSelectionModel::NoUpdate);
      setAutoScroll(true);
    }
  }
  QItemSelection rows;
  for (const Entity entity :
       selection.entities() | std::views::reverse | std::views::take(longest_list)) {
    if (const QTreeWidgetItem* row = row_of_entity(entity, false)) {
      rows.select(indexFromItem(row), indexFromItem(row));
    }
  }
  selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void EntityTree::take_selection() {
  if (updating_) {
    return;
  }
  std::vector<Entity> entities(std::from_range, selectedItems() | std::views::transform(entity_at));
  std::ranges::stable_partition(entities,
                                [&](Entity each) { return each != entity_at(currentItem()); });
  bench_.select(entities);
}

QList<QString> EntityTree::mimeTypes() const {
  return {selection_format, asset_format};
}

void EntityTree::startDrag(Qt::DropActions /*actions*/) {
  auto* mime = new QMimeData;
  mime->setData(selection_format, {});
  auto* drag = new QDrag(this);
  drag->setMimeData(mime);
  drag->exec(Qt::CopyAction);
}

void EntityTree::dropEvent(QDropEvent* event) {
  const QTreeWidgetItem* row = itemAt(event->position().toPoint());
  const Entity target = row != nullptr && range_at(*row) == no_range ? entity_at(row) : Entity();
  const DropIndicatorPosition where = dropIndicatorPosition();
  stopAutoScroll();
  setState(NoState);
  viewport()->update();
  event->accept();
  if (const std::string path = asset_in(*event->mimeData()); !path.empty()) {
    const bool on_it = where == OnItem;
    place_asset(bench_, path,
                {on_it ? target : parent_of(world_, target), {}, on_it ? target : Entity()});
  } else if (event->source() == this) {
    move_selection_to(target, where);
  }
}

void EntityTree::move_selection_to(Entity target, DropIndicatorPosition where) {
  const Entity parent = where == OnItem ? target : parent_of(world_, target);
  const std::vector<Entity> moved = topmost_of(world_, bench_.selection().entities());
  Entity before;
  if (parent && where != OnItem) {
    before = where == AboveItem ? target : world_.get<Hierarchy>(target)->next;
    while (before && std::ranges::contains(moved, before)) {
      before = world_.get<Hierarchy>(before)->next;
    }
  }
  std::vector<Value> commands;
  commands.reserve(moved.size());
  for (const Entity entity : moved) {
    commands.push_back(request(
        "entity.reparent",
        {{"entity", entity}, {"parent", parent}, {"before", before}, {"keep_place", true}}));
  }
  unfolded_.emplace(parent.bits(), no_range);
  bench_.edit("Reparent", std::move(commands));
}

}  // namespace orrery::editor::detail
