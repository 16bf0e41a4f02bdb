#pragma once

#include <orrery/tools/workbench/shape_editing.hpp>

#include <QPainter>

namespace orrery::editor::detail {

/// A Shape's chosen elements, the one under the pointer, and its vertices while those are chosen.
void paint_elements(QPainter& painter, const ShapeEditing& editing, const ViewCamera& camera,
                    const polygons::Selection& hovered);

}  // namespace orrery::editor::detail
