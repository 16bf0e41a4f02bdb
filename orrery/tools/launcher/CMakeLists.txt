orrery_module(QT PRIVATE orrery::session orrery::widgets)
