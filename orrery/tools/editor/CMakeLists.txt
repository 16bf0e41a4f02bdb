orrery_module(QT PRIVATE orrery::widgets ads::qt6advanceddocking)
