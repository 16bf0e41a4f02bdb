#include <orrery/tools/editor/detail/animation/state_graph.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <cmath>

namespace orrery::editor::detail {

StateGraph::StateGraph() {
  setAccessibleName("State machine");
  setMinimumSize(240, 90);
}

void StateGraph::clear() {
  nodes_.clear();
  arrows_.clear();
  update();
}

void StateGraph::show_layer(const pose::Performer& performer, std::uint32_t layer) {
  clear();
  const pose::Repertoire& repertoire = performer.repertoire;
  const std::span<const PlayingMotion> motions = performer.progress.motions.view();
  std::vector<float> shares;
  pose::share_out(repertoire, motions, shares);
  for (const pose::BoundState& state : repertoire.states) {
    if (state.layer != layer) {
      continue;
    }
    Node& node = nodes_.emplace_back(std::string(state.name.view()));
    node.clip = state.clips.empty() ? "" : repertoire.clips[state.clips[0]].name;
    for (std::size_t index = 0; index < motions.size(); ++index) {
      if (const PlayingMotion& motion = motions[index];
          !motion.montage && motion.name == state.name) {
        node.share += shares[index];
        node.part =
            static_cast<float>(performer.loops(state) ? motion.phase - std::floor(motion.phase)
                                                      : std::min(motion.phase, 1.0));
      }
    }
  }
  const std::size_t states = nodes_.size();
  const std::uint32_t first = repertoire.layers[layer].first_state;
  for (const pose::BoundTransition& way : repertoire.layers[layer].transitions) {
    if (way.from == pose::none && nodes_.size() == states) {
      nodes_.push_back({"any state"});
    }
    arrows_.emplace_back(way.from == pose::none ? states : way.from - first, way.to - first);
  }
  arrange(states);
}

void StateGraph::arrange(std::size_t states) {
  std::vector<std::size_t> reached;
  // The first state, then "any state", and then whatever those two do not lead to.
  std::vector<std::size_t> roots{0, states};
  for (std::size_t node = 1; node < states; ++node) {
    roots.push_back(node);
  }
  std::size_t next = 0;
  for (const std::size_t root : roots) {
    if (root < nodes_.size() && nodes_[root].column < 0) {
      nodes_[root].column = 0;
      reached.push_back(root);
    }
    for (; next < reached.size(); ++next) {
      for (const auto& [from, to] : arrows_) {
        if (from == reached[next] && nodes_[to].column < 0) {
          nodes_[to].column = nodes_[from].column + 1;
          reached.push_back(to);
        }
      }
    }
  }
  std::vector<int> heights(nodes_.size());
  columns_ = 1;
  for (Node& node : nodes_) {
    node.row = heights[node.column]++;
    columns_ = std::max(columns_, node.column + 1);
  }
  for (Node& node : nodes_) {
    node.rows = heights[node.column];
  }
}

QRectF StateGraph::box_of(const Node& node) const {
  const qreal across = static_cast<qreal>(width()) / columns_;
  const qreal down = static_cast<qreal>(height()) / node.rows;
  QRectF box(0, 0, std::min(across * 0.68, 104.0), std::min(down * 0.7, 28.0));
  box.moveCenter({across * (node.column + 0.5), down * (node.row + 0.5)});
  return box;
}

std::optional<QPoint> StateGraph::place_of(std::string_view state) const {
  const auto found = std::ranges::find(nodes_, state, &Node::name);
  return found != nodes_.end() ? std::optional(box_of(*found).center().toPoint()) : std::nullopt;
}

void StateGraph::paint_arrow(QPainter& painter, const Node& from, const Node& to) const {
  const QLineF between(box_of(from).center(), box_of(to).center());
  if (between.length() < 1) {
    return;
  }
  const QPointF way = (between.p2() - between.p1()) / between.length();
  // A way there and a way back lie side by side.
  const QPointF side(-way.y() * 4, way.x() * 4);
  const auto to_edge = [&](const Node& node) {
    const QRectF box = box_of(node);
    return std::min((box.width() / 2 + 3) / std::max(std::abs(way.x()), 1e-3),
                    (box.height() / 2 + 3) / std::max(std::abs(way.y()), 1e-3));
  };
  const QPointF tip = between.p2() - way * to_edge(to) + side;
  const QColor ink = shade(from.share > 0 && to.share > 0 ? Shade::accent : Shade::faint);
  painter.setPen(QPen(ink, 1.3));
  painter.drawLine(between.p1() + way * to_edge(from) + side, tip - way * 5);
  painter.setPen(Qt::NoPen);
  painter.setBrush(ink);
  painter.drawPolygon(QPolygonF{tip, tip - way * 8 + side, tip - way * 8 - side});
}

void StateGraph::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), shade(Shade::field));
  painter.setRenderHint(QPainter::Antialiasing);
  for (const auto& [from, to] : arrows_) {
    paint_arrow(painter, nodes_[from], nodes_[to]);
  }
  for (const Node& node : nodes_) {
    const QRectF box = box_of(node);
    QPainterPath outline;
    outline.addRoundedRect(box, 5, 5);
    painter.fillPath(outline, shade(Shade::raised));
    QColor fill = shade(Shade::accent);
    fill.setAlphaF(0.35F * node.share);
    painter.fillPath(outline, fill);
    if (node.share > 0) {
      painter.fillRect(QRectF(box.left() + 4, box.bottom() - 4, (box.width() - 8) * node.part, 2),
                       shade(Shade::accent));
    }
    painter.strokePath(outline,
                       QPen(shade(node.share > 0.5F ? Shade::accent : Shade::border), 1.5));
    painter.setPen(shade(node.clip.empty() ? Shade::faint : Shade::text));
    painter.drawText(
        box, Qt::AlignCenter,
        fontMetrics().elidedText(qt(node.name), Qt::ElideRight, qRound(box.width()) - 6));
  }
}

void StateGraph::mousePressEvent(QMouseEvent* event) {
  for (const Node& node : nodes_) {
    if (box_of(node).contains(event->position()) && !node.clip.empty()) {
      chosen(std::string(node.clip));
      return;
    }
  }
}

}  // namespace orrery::editor::detail
