add_pytest(contributing . site NEEDS rocm ${site_tools})
