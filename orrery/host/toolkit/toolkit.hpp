#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery {

/// Answers the editor.* commands, whose parameters have been checked. It is called on the caller's
/// thread, with no lock held.
using EditorLink = std::function<Result<Value>(std::string_view method, const Value& params)>;

/// The commands for making a game, beside those for playing it: what the `orrery` program adds to
/// a session.
std::vector<Module> toolkit_modules(const std::shared_ptr<Screen>& screen, EditorLink editor = {});

/// The same for a program that shows nothing.
std::vector<Module> all_modules();

}  // namespace orrery
