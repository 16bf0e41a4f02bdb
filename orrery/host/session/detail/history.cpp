#include <orrery/host/session/detail/history.hpp>
#include <orrery/world/ecs/difference.hpp>

namespace orrery::detail {

void UndoHistory::record(std::string label, std::string_view gesture, Document before,
                         const Document& after) {
  const bool goes_on = !gesture.empty() && gesture == gesture_ && !past_.empty();
  push(std::move(label), goes_on ? pop().document : std::move(before), after);
  gesture_ = gesture;
  future_.clear();
}

void UndoHistory::limit(std::size_t most_bytes) {
  constexpr std::size_t most_steps = 1000;
  while (past_.size() > 1 && (past_.size() > most_steps || bytes_ > most_bytes)) {
    bytes_ -= past_.front().bytes;
    past_.pop_front();
  }
}

void UndoHistory::undid(Document left) {
  future_.push_back({pop().label, std::move(left)});
  gesture_.clear();
}

void UndoHistory::redid(Document left, const Document& reached) {
  push(std::move(future_.back().label), std::move(left), reached);
  future_.pop_back();
}

void UndoHistory::push(std::string label, Document before, const Document& after) {
  const std::size_t bytes = bytes_beyond(before.world, &after.world);
  past_.push_back({std::move(label), std::move(before), bytes});
  bytes_ += bytes;
}

UndoHistory::Step UndoHistory::pop() {
  Step step = std::move(past_.back());
  past_.pop_back();
  bytes_ -= step.bytes;
  return step;
}

}  // namespace orrery::detail
