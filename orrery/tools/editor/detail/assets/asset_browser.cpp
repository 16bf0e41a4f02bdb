#include <orrery/base/core/result.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/assets/asset_details.hpp>
#include <orrery/tools/editor/detail/assets/asset_views.hpp>
#include <orrery/tools/editor/detail/assets/thumbnails.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <QByteArray>
#include <QDir>
#include <QEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QListWidget>
#include <QListWidgetItem>
#include <QMenu>
#include <QObject>
#include <QPixmap>
#include <QSignalBlocker>
#include <QSplitter>
#include <QString>
#include <QToolButton>
#include <QTreeWidget>
#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <tuple>
#include <vector>

namespace orrery::editor::detail {
namespace {

constexpr std::size_t most_tiles = 500;

class AssetBrowser final : public Panel {
 public:
  explicit AssetBrowser(Desk& desk)
      : Panel(desk),
        folders_(new FolderTree([this](const std::string& asset, const std::string& folder) {
          std::ignore = move_asset(asset, folder + std::string(file_name(asset)));
        })),
        grid_(new AssetGrid([this](const QList<QString>& files) { bring_in(files); })),
        search_(search_box("Search assets", [this] { list(); })),
        count_(plain_label({}, Shade::faint)),
        details_(new AssetDetails(desk)),
        thumbnails_(desk.bench,
                    qRound(AssetGrid::picture_side * std::max(devicePixelRatio(), 2.0))) {
    add_actions();
    connect(folders_, &QTreeWidget::currentItemChanged, this, [this] { list(); });
    connect(grid_, &QListWidget::currentItemChanged, this, [this] { show_chosen(); });
    connect(grid_, &QListWidget::itemActivated, this,
            [this] { open_file(this->desk(), chosen()); });
    connect(search_, &QLineEdit::returnPressed, this,
            [this] { grid_->setCurrentRow(0), grid_->setFocus(); });
    add_context_menu(*grid_, [&desk](QMenu& menu) {
      desk.actions.add_to(
          menu, {"asset.add", "asset.open_as_text", "asset.debug", "asset.set_start", "asset.move",
                 "asset.delete", "", "scene.new", "asset.new_script", "asset.new_material",
                 "asset.new_particles", "asset.import"});
    });
    QToolButton* add = menu_button("plus", "New asset", [&desk](QMenu& menu) {
      desk.actions.add_to(menu, {"scene.new", "asset.new_script", "asset.new_material",
                                 "asset.new_particles", "asset.import"});
    });
    auto* splitter = new QSplitter;
    splitter->addWidget(folders_);
    splitter->addWidget(column_of({row_of({add, search_, count_}, 6), grid_}));
    splitter->addWidget(scrolling(details_));
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({190, 600, 250});
    hold(splitter);
    setFocusProxy(grid_);
    desk.show_asset = [this](const std::string& path) { reveal(path); };
  }

  [[nodiscard]] bool settled() const override { return thumbnails_.idle() || bench().playing(); }

 private:
  void add_actions() {
    Desk& desk = this->desk();
    Actions& actions = desk.actions;
    const auto some = [this] { return !chosen().empty(); };
    actions.add(
        {"asset.add", "Add to the Scene", "plus", "Ctrl+Return", grid_},
        [&, this] {
          place_asset(bench(), chosen(), {{}, desk.spawn_point(), bench().selection().primary()});
        },
        some);
    actions.add(
        {"asset.open_as_text", "Open as Text", "file-code"},
        [&, this] { open_file(desk, chosen(), 1); },
        [=, this] { return some() && !is_imported(source_kind(chosen())); });
    actions.add(
        {"asset.debug", "Debug", "bug"}, [&, this] { desk.show_source(chosen()); },
        [this] { return chosen().ends_with(".lua"); });
    actions.add(
        {"asset.set_start", "Start the Game with This Scene", "flag"},
        [&, this] { set_start_scene(desk, chosen()); },
        [this] { return chosen().ends_with(".scene"); });
    actions.add({"asset.move", "Rename or Move File", "pencil"}, [this] { ask_to_move(); }, some);
    actions.add({"asset.delete", "Delete File", "trash-2"}, [this] { ask_to_delete(); }, some);
    actions.add({"asset.new_script", "New Script", "file-code"}, [&desk] {
      ask_for_new_script(desk, "scripts/script.lua", [](const std::string&) {});
    });
    actions.add({"asset.import", "Import Files", "import", "Ctrl+I"}, [this] { ask_for_files(); });
    // Here the keys that act on entities elsewhere act on files.
    grid_->installEventFilter(this);
  }

  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
      return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_F2 && key != Qt::Key_Delete) {
      return false;
    }
    if (event->type() == QEvent::KeyPress) {
      desk().actions[key == Qt::Key_F2 ? "asset.move" : "asset.delete"]->trigger();
    }
    event->accept();
    return true;
  }

  [[nodiscard]] std::string chosen() const {
    const QListWidgetItem* tile = grid_->currentItem();
    return tile != nullptr ? utf8(tile->data(asset_path_role).toString()) : "";
  }

  void show_chosen() {
    details_->show_asset(chosen());
    desk().actions.refresh();
  }

  void reveal(const std::string& path) {
    desk().show_panel("Assets");
    if (!tiles_.contains(path)) {
      folders_->setCurrentItem(folders_->topLevelItem(0));
      search_->setText(qt(path));
    }
    if (tiles_.contains(path)) {
      grid_->setCurrentItem(tiles_.at(path));
    }
  }

  void follow(const Changes& changes) override {
    if (changes.files) {
      folders_->show_folders(bench().files());
      list();
    }
  }

  void advance() override {
    thumbnails_.advance([&](const std::string& path, const QPixmap& picture) {
      if (tiles_.contains(path)) {
        tiles_.at(path)->setData(Qt::DecorationRole, picture);
      }
    });
  }

  /// What is in and below the folder. For the whole project, only assets.
  void list() {
    const std::string folder = folders_->folder();
    std::vector<std::string> paths;
    for (const std::string& path : bench().files()) {
      if (path.starts_with(folder) && (!folder.empty() || source_kind(path) != SourceKind::other) &&
          has_words(qt(path), search_->text())) {
        paths.push_back(path);
      }
    }
    count_->setText(paths.size() > most_tiles
                        ? QString("The first %1 of %2").arg(most_tiles).arg(paths.size())
                        : "");
    paths.resize(std::min(paths.size(), most_tiles));
    if (!std::ranges::equal(paths, tiles_ | std::views::keys)) {
      const std::string current = chosen();
      const QSignalBlocker quiet(grid_);
      tiles_.clear();
      grid_->clear();
      for (const std::string& path : paths) {
        QListWidgetItem* tile = tiles_[path] = new QListWidgetItem(qt(file_name(path)), grid_);
        tile->setData(asset_path_role, qt(path));
        tile->setToolTip(as_tip(qt(path)));
      }
      grid_->setCurrentItem(tiles_.contains(current) ? tiles_.at(current) : nullptr);
    }
    thumbnails_.want(std::move(paths));
    show_chosen();
  }

  Result<> move_asset(const std::string& from, const std::string& to) {
    if (from == to) {
      return {};
    }
    const bool is_asset = source_kind(from) != SourceKind::other;
    ORRERY_TRY(bench().call(is_asset ? "asset.move" : "file.move",
                            Value::object({{"from", from}, {"to", to}})));
    bench().say(format_text("Moved {} to {}", from, to));
    return {};
  }

  void ask_to_move() {
    ask_for_text(*this, "Rename or move", "Scenes, prefabs and materials that use it will follow",
                 chosen(),
                 [this, from = chosen()](const std::string& to) { return move_asset(from, to); });
  }

  void ask_to_delete() {
    ask(*this, "Delete the file?", qt(chosen()) + " goes to the project's temp/trash folder.",
        {{"Delete", [this, path = chosen()] {
            return call_for_dialog(desk(), "file.delete", {{"path", path}});
          }}});
  }

  void ask_for_files() {
    auto* dialog = new QFileDialog(window(), "Import files", QDir::homePath());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this,
            [this](const QList<QString>& files) { bring_in(files); });
    dialog->open();
    dialog->activateWindow();
  }

  /// Copies them into the folder that is showing. One whose name is taken there is refused.
  void bring_in(const QList<QString>& files) {
    const std::string folder = folders_->folder().empty() ? "assets/" : folders_->folder();
    for (const QString& file : files) {
      const Result<std::string> bytes = read_file(utf8(file));
      if (!bytes) {
        bench().report(bytes.error());
        continue;
      }
      // A model may come before the files that it needs.
      bench().call_later(
          "file.write",
          Value::object({{"path", folder + utf8(QFileInfo(file).fileName())},
                         {"base64", QByteArray::fromStdString(*bytes).toBase64().toStdString()},
                         {"expect_hash", ""},
                         {"force", true}}));
    }
  }

  FolderTree* folders_;
  AssetGrid* grid_;
  QLineEdit* search_;
  QLabel* count_;
  AssetDetails* details_;
  std::map<std::string, QListWidgetItem*> tiles_;
  Thumbnails thumbnails_;
};

}  // namespace

Panel* make_asset_browser(Desk& desk) {
  return new AssetBrowser(desk);
}

}  // namespace orrery::editor::detail
