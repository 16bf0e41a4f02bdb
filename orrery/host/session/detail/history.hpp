#pragma once

#include <orrery/host/session/session.hpp>

#include <deque>

namespace orrery::detail {

/// What can be undone and redone in one scene. A step is the whole document as it was, which costs
/// only the pages that the next one does not share.
class UndoHistory {
 public:
  struct Step {
    std::string label;
    Document document;
    std::size_t bytes = 0;
  };

  /// For an edit that has turned `before` into `after`. If the edit before it had the same
  /// `gesture`, and that is not empty, the two are one step.
  void record(std::string label, std::string_view gesture, Document before, const Document& after);
  /// Drops the oldest steps, but never the last one.
  void limit(std::size_t most_bytes);

  /// Each moves a step to the other side. `left` is the document that was there, and `reached` the
  /// one that replaces it.
  void undid(Document left);
  void redid(Document left, const Document& reached);

  /// The next to be undone, and to be redone, is last.
  [[nodiscard]] const std::deque<Step>& past() const { return past_; }
  [[nodiscard]] const std::deque<Step>& future() const { return future_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void push(std::string label, Document before, const Document& after);
  Step pop();

  std::deque<Step> past_;
  std::deque<Step> future_;
  std::size_t bytes_ = 0;
  std::string gesture_;
};

}  // namespace orrery::detail
