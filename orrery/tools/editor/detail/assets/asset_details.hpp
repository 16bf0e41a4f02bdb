#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <QLabel>
#include <QWidget>
#include <map>
#include <string>

namespace orrery::editor::detail {

class Form;

/// One asset's import settings, its faults, and what uses it.
class AssetDetails final : public QWidget {
 public:
  explicit AssetDetails(Desk& desk);

  /// Also to look at the same one again. With an empty path, it shows nothing.
  void show_asset(const std::string& path);

 private:
  void show_facts(const Value& facts);

  Desk& desk_;
  std::string path_;
  Value settings_;
  QLabel* title_;
  QLabel* faults_;
  QLabel* users_;
  std::map<SourceKind, Form*> forms_;
};

}  // namespace orrery::editor::detail
