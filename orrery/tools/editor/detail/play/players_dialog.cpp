#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/play/players_dialog.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QLabel>
#include <memory>
#include <string_view>

namespace orrery::editor::detail {

void ask_for_players(Desk& desk) {
  struct Draft {
    Value fields;
    Form* form = nullptr;
  };
  const auto draft = std::make_shared<Draft>(to_value(desk.bench.preferences().several_players));
  draft->form = new Form(desk, type_of<SeveralPlayers>(), "Several players",
                         [draft](const Field& field, const Change& change, std::string_view) {
                           draft->fields.set(field.name, change(draft->fields[field.name]));
                           draft->form->show_object(draft->fields);
                         });
  QLabel* help = paragraph(
      "With more than one, Play hosts a game on this machine, and opens a window for each other "
      "player. The link is that between each of those and the host.",
      Shade::faint);
  open_dialog(desk.window, "Several Players", column_of({help, draft->form}, 0, 10),
              {{"OK", [&desk, draft] { return desk.bench.set_players(draft->fields); }}});
  draft->form->show_object(draft->fields);
}

}  // namespace orrery::editor::detail
