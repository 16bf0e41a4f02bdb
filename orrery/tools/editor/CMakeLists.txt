orrery_module(QT PRIVATE orrery::pack orrery::widgets ads::qt6advanceddocking)
