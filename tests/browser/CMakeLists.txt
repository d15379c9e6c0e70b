add_pytest(browser . site NEEDS ${site_tools} chromium chromedriver python:selenium)
set_tests_properties(browser PROPERTIES FIXTURES_REQUIRED site)
