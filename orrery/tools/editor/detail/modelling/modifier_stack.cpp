#include <orrery/tools/editor/detail/modelling/modifier_stack.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <QMenu>
#include <QToolButton>

namespace orrery::editor::detail {
namespace {

/// By ModifierKind.
constexpr std::array<std::string_view, 4> modifier_icons{"flip-horizontal-2", "copy",
                                                         "squares-subtract", "grid-3x3"};

QString title_of_modifier(ModifierKind kind) {
  return in_words(to_value(kind).as_string());
}

}  // namespace

ModifierStack::ModifierStack(Desk& desk) : desk_(desk), cards_(new QVBoxLayout) {
  QToolButton* add = menu_button("plus", "Add Modifier", [this](QMenu& menu) {
    for (std::size_t number = 0; number < modifier_icons.size(); ++number) {
      const auto kind = static_cast<ModifierKind>(number);
      menu.addAction(icon_named(modifier_icons[number]), title_of_modifier(kind), this,
                     [this, kind] { add_modifier(kind); });
    }
  });
  add->setText("Add Modifier");
  add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  cards_->setSpacing(0);
  layout->addLayout(cards_);
  layout->addWidget(row_of({add, nullptr}, 4));
}

Value ModifierStack::modifiers() const {
  const auto* shape = desk_.bench.world().get<Shape>(desk_.shape_editing.entity());
  return shape != nullptr ? to_value(shape->modifiers) : Value::array();
}

void ModifierStack::store(std::string_view label, Value modifiers, std::string_view gesture) {
  desk_.bench.edit(label,
                   {set_request(desk_.shape_editing.entity(), "Shape",
                                Value::object({{"modifiers", std::move(modifiers)}}))},
                   gesture);
}

void ModifierStack::add_modifier(ModifierKind kind) {
  const ShapeEditing& editing = desk_.shape_editing;
  const Entity entity = editing.entity();
  ShapeModifier modifier{kind};
  if (kind == ModifierKind::array && !editing.mesh().vertices.empty()) {
    modifier.axis = ShapeAxis::y;
    modifier.offset.x = 3 * bounds_of(editing.mesh()).half_extents().x;
  }
  if (const Entity first = desk_.bench.selection().entities().front();
      kind == ModifierKind::boolean && first != entity) {
    modifier.operand = first;
  }
  desk_.bench.edit(
      format_text("Add {} Modifier", utf8(title_of_modifier(kind))),
      {request("shape.add_modifier", {{"entity", entity}, {"modifier", to_value(modifier)}})});
}

QWidget* ModifierStack::make_card(std::size_t index, ModifierKind kind) {
  const QString name = QString("Modifier %1").arg(index + 1);
  const auto commit = [this, index](const Field& field, const Change& change,
                                    std::string_view gesture) {
    const auto in_modifier = [&](Value modifier) {
      modifier.set(field.name, change(modifier[field.name]));
      return modifier;
    };
    store("Change Modifier", with_item(modifiers(), index, in_modifier), gesture);
  };
  forms_.push_back(new Form(desk_, type_of<ShapeModifier>(), name, commit, {"kind"}));
  const auto rearrange = [this, index](bool removes) {
    const Value old = modifiers();
    std::vector<Value> items(std::from_range, old.items());
    if (index >= items.size()) {
      return;
    }
    if (removes) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
      std::swap(items[index], items[index - 1]);
    }
    store(removes ? "Remove Modifier" : "Move Modifier", Value::array(std::move(items)));
  };
  QToolButton* up = icon_button("chevron-up", "Move up " + name, [=] { rearrange(false); });
  up->setEnabled(index > 0);
  QToolButton* apply = icon_button("check", "Apply through " + name, [this, index] {
    desk_.bench.edit(
        "Apply Modifiers",
        {request("shape.apply", {{"entity", desk_.shape_editing.entity()}, {"count", index + 1}})});
  });
  QToolButton* remove = icon_button("x", "Remove " + name, [=] { rearrange(true); });
  return new Section(title_of_modifier(kind), modifier_icons.at(std::to_underlying(kind)),
                     forms_.back(), row_of({up, apply, remove}));
}

void ModifierStack::follow() {
  const auto* shape = desk_.bench.world().get<Shape>(desk_.shape_editing.entity());
  const SharedArray<ShapeModifier> now =
      shape != nullptr ? shape->modifiers : SharedArray<ShapeModifier>();
  if (!std::ranges::equal(now, kinds_, {}, &ShapeModifier::kind)) {
    while (const std::unique_ptr<QLayoutItem> item{cards_->takeAt(0)}) {
      item->widget()->hide();
      item->widget()->deleteLater();
    }
    kinds_.clear();
    forms_.clear();
    for (const ShapeModifier& modifier : now) {
      cards_->addWidget(make_card(kinds_.size(), modifier.kind));
      kinds_.push_back(modifier.kind);
    }
  }
  for (std::size_t index = 0; index < now.size(); ++index) {
    forms_[index]->show_object(to_value(now[index]));
  }
  setEnabled(shape != nullptr);
}

}  // namespace orrery::editor::detail
