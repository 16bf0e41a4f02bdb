orrery_find_library(SQLITE_LIBRARY sqlite3)
orrery_module(PUBLIC orrery::core orrery::assets orrery::log
              PRIVATE orrery::ipc orrery::json orrery::reflect ${SQLITE_LIBRARY})
