add_pytest(site . site NEEDS rocm ${site_tools})
