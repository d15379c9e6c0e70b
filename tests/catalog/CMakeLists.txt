add_pytest(catalog .)
