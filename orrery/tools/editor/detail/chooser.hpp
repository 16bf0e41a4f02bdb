namespace orrery::editor::detail {

struct Choice {
  QString text;
  QString aside;  ///< Shown faintly after it.
  QIcon icon;
  std::function<void()> take;
};

inline constexpr std::size_t most_choices = 200;

/// A list that narrows as the user types. It opens under `anchor`, or at the top of one that is a
/// window.
void open_chooser(QWidget& anchor, const QString& prompt,
                  std::function<std::vector<Choice>(const QString& search)> find);

}  // namespace orrery::editor::detail
