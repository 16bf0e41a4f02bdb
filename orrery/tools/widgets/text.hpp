#pragma once

#include <orrery/base/core/result.hpp>

#include <string>
#include <string_view>

class QString;

namespace orrery::editor {

QString qt(std::string_view text);
std::string utf8(const QString& text);

/// For people: "linear_damping" is "Linear damping", and "RigidBody2D" is "Rigid Body 2D".
QString in_words(std::string_view identifier);

/// Qt takes a tool tip that looks like markup for markup. This one shows as it is, and wraps.
QString as_tip(const QString& text);

/// Likewise for menus, tabs and buttons, which take an ampersand for a mnemonic.
QString as_caption(std::string_view text);

/// Its place and message as a sentence, and then its hint.
QString as_sentences(const Error& error);

/// Whether `text` has each of the words of `search`, in any order and any case.
bool has_words(const QString& text, const QString& search);

}  // namespace orrery::editor
