orrery_find_library(PNG_LIBRARY png16)
orrery_module(PUBLIC orrery::core PRIVATE ${PNG_LIBRARY})
