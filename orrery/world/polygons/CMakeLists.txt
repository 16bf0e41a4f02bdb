orrery_module(COLD "/polygons/(detail/edits/.*|faults|primitives|recipe|selection)\\.cpp$"
              PUBLIC orrery::core orrery::math)
