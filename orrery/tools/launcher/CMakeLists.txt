orrery_module(QT PRIVATE orrery::widgets)
