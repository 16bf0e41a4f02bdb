#include <orrery/base/core/result.hpp>
#include <orrery/host/cook/settings.hpp>
#include <orrery/tools/editor/detail/assets/asset_details.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QList>
#include <QString>
#include <QVBoxLayout>
#include <ranges>
#include <string_view>

namespace orrery::editor::detail {
namespace {

QString listed(const QString& lead, const Value& files) {
  QList<QString> paths;
  for (const Value& file : files.items() | std::views::take(12)) {
    paths.append(qt(file.is_object() ? file["path"].as_string() : file.as_string()));
  }
  return paths.empty() ? QString()
                       : lead + paths.join(", ") + (files.items().size() > 12 ? ", …\n" : "\n");
}

}  // namespace

AssetDetails::AssetDetails(Desk& desk)
    : desk_(desk),
      title_(paragraph({})),
      faults_(paragraph({}, Shade::warning)),
      users_(paragraph({}, Shade::faint)) {
  title_->setFont(strong_font());
  users_->setAccessibleName("Asset facts");
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(title_);
  const auto commit = [this](const Field& field, const Change& change, std::string_view) {
    const Value settings = Value::object({{field.name, change(settings_[field.name])}});
    desk_.bench.call_later("asset.set", Value::object({{"path", path_}, {"settings", settings}}),
                           [this](const Result<Value>&) { show_asset(path_); });
  };
  for (const SourceKind kind : {SourceKind::model, SourceKind::texture, SourceKind::sound}) {
    forms_[kind] = new Form(desk, *settings_type(kind), "Import", commit);
    layout->addWidget(forms_[kind]);
  }
  layout->addWidget(faults_);
  layout->addWidget(users_);
  layout->addStretch();
  show_asset({});
}

void AssetDetails::show_asset(const std::string& path) {
  if (path != path_ || path.empty()) {
    path_ = path;
    show_facts({});
  }
  title_->setText(qt(path_));
  if (source_kind(path_) != SourceKind::other) {
    desk_.bench.call_later(
        "asset.get", Value::object({{"path", path_}}),
        [this, path = path_](const Result<Value>& facts) {
          if (path == path_) {
            show_facts(facts.value_or(Value()));
          }
        },
        "missing_file");
  }
}

void AssetDetails::show_facts(const Value& facts) {
  settings_ = facts["settings"];
  for (const auto& [kind, form] : forms_) {
    const bool suits = kind == source_kind(path_) && settings_.is_object();
    form->setVisible(suits);
    if (suits) {
      form->show_object(settings_);
    }
  }
  QString faults = qt(facts["error"]["message"].as_string());
  for (const Value& warning : facts["warnings"].items()) {
    faults += '\n' + qt(warning.is_object() ? warning["message"].as_string() : warning.as_string());
  }
  faults_->setText(faults.trimmed());
  faults_->setHidden(faults.isEmpty());
  users_->setText(
      path_.empty()
          ? "Select an asset to see its import settings. Drag one into the scene to use it."
          : listed("Used by ", facts["dependants"]) + listed("Uses ", facts["dependencies"]));
}

}  // namespace orrery::editor::detail
