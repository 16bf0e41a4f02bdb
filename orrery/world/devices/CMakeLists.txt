orrery_module()
