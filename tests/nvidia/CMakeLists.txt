add_pytest(nvidia . NEEDS c++ nm)
