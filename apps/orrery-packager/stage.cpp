#include <apps/orrery-packager/stage.hpp>
#include <apps/orrery-packager/wheel.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/tools/bundle/bundle.hpp>

#include <array>
#include <utility>

namespace orrery {
namespace {

constexpr const char* library_folder = "lib/orrery";
constexpr const char* guest_folder = "lib/orrery-python";

constexpr std::array tool_programs{
    "orrery",           "orrery-asset-worker", "orrery-crash-handler", "orrery-game",
    "orrery-gpu-probe", "orrery-script-host",  "liborrery-bridge.so"};
/// The wheel has none of these.
constexpr std::array editor_programs{"orrery-editor", "orrery-launcher", "orrery-runtime"};

constexpr std::array qt_plugins{"imageformats/libqjpeg.so",
                                "imageformats/libqsvg.so",
                                "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
                                "platforminputcontexts/libibusplatforminputcontextplugin.so",
                                "platforms/libqoffscreen.so",
                                "platforms/libqwayland-generic.so",
                                "platforms/libqxcb.so",
                                "platformthemes/libqxdgdesktopportal.so",
                                "wayland-decoration-client/libadwaita.so",
                                "wayland-decoration-client/libbradient.so",
                                "wayland-shell-integration/libxdg-shell.so"};

/// From the checkout, to the installation.
constexpr auto plain_files = std::to_array<std::pair<const char*, const char*>>(
    {{"LICENSE", "share/doc/orrery/LICENSE"},
     {"README.md", "share/doc/orrery/README.md"},
     {"apps/orrery-packager/files/install.sh", "share/orrery/install.sh"},
     {"apps/orrery-packager/files/orrery.desktop", "share/applications/orrery.desktop"},
     {"apps/orrery-packager/files/orrery.svg", "share/icons/hicolor/scalable/apps/orrery.svg"}});

Result<> add_programs(Bundle& bundle, const std::string& programs,
                      std::span<const char* const> names) {
  for (const std::string_view name : names) {
    ORRERY_TRY(bundle.add_binary(format_text("{}/{}", programs, name), format_text("bin/{}", name),
                                 library_folder));
  }
  return {};
}

Result<> add_binaries(Bundle& bundle, const std::string& programs) {
  ORRERY_TRY(add_programs(bundle, programs, tool_programs));
  ORRERY_TRY(add_programs(bundle, programs, editor_programs));
  for (const std::string_view plugin : qt_plugins) {
    const std::string path = format_text("{}/plugins/{}", library_folder, plugin);
    ORRERY_TRY(bundle.add_binary(format_text("{}/../{}", programs, path), path, library_folder));
  }
  return bundle.add_library("libvulkan.so.1", programs + "/orrery", library_folder);
}

Result<> add_documents(Bundle& bundle, const std::string& checkout) {
  for (const auto& [source, path] : plain_files) {
    ORRERY_TRY(bundle.add_file(format_text("{}/{}", checkout, source), path));
  }
  return bundle.add_folder(checkout + "/docs", "share/doc/orrery/docs", library_folder,
                           [](std::string_view path) { return !file_name(path).starts_with('.'); });
}

Result<> add_notices(Bundle& bundle, const std::string& checkout, const std::string& programs) {
  const std::string editor = programs + "/orrery-editor";
  ORRERY_TRY(bundle.credit_engine(editor));
  ORRERY_TRY(bundle.credit("font-ttf-source-code-pro", editor));
  ORRERY_TRY_ASSIGN(const std::string lucide,
                    read_file(checkout + "/orrery/tools/widgets/icons/LICENSE"));
  bundle.credit({.name = "lucide", .licence = "ISC AND MIT", .texts = {{"LICENSE", lucide}}});
  ORRERY_TRY(bundle.write_notices("share/doc/orrery/NOTICES.txt"));
  return bundle.write_records();
}

}  // namespace

Result<> stage_installation(const std::string& checkout, const std::string& programs,
                            const std::string& folder) {
  Bundle bundle(folder);
  ORRERY_TRY(add_binaries(bundle, programs));
  ORRERY_TRY(add_documents(bundle, checkout));
  return add_notices(bundle, checkout, programs);
}

Result<> stage_python_package(const std::string& checkout, const std::string& programs,
                              const std::string& folder) {
  const std::string orrery = programs + "/orrery";
  Bundle engine(folder + "/orrery/_engine");
  ORRERY_TRY(add_programs(engine, programs, tool_programs));
  ORRERY_TRY(
      engine.add_guest(programs + "/liborrery-python.so", "bin/liborrery-python.so", guest_folder));
  for (const char* libraries : {library_folder, guest_folder}) {
    ORRERY_TRY(engine.add_library("libvulkan.so.1", orrery, libraries));
  }
  ORRERY_TRY(engine.credit_engine(orrery));
  ORRERY_TRY(engine.write_notices("share/doc/orrery/NOTICES.txt"));
  ORRERY_TRY(engine.write_records());
  ORRERY_TRY(Bundle(folder).add_folder(
      checkout + "/sdk/wheel/orrery", "orrery", "",
      [](std::string_view path) { return path.ends_with(".py") || path == "py.typed"; }));
  ORRERY_TRY_ASSIGN(const auto registry, make_registry(all_modules()));
  return write_file(folder + "/orrery/_commands.pyi", command_stubs(*registry));
}

}  // namespace orrery
