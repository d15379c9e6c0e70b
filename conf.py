"""Sphinx's settings. The extension in docs/_ext chooses the pages."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "docs/_ext"))

project = "hipguide"
extensions = [
    "myst_parser",
    "breathe",
    "sphinx_design",
    "sphinx_copybutton",
    "hipguide_site.extension",
]
exclude_patterns = ["build", ".*"]

myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3
smartquotes = False  # They would turn the --flags and 'names' of error messages into punctuation.

breathe_default_project = "hipguide"
breathe_default_members = ("members",)
breathe_show_include = False
# Each header opens the same namespace, which Sphinx takes for a second declaration.
suppress_warnings = ["duplicate_declaration.cpp"]
cpp_id_attributes = ["__host__", "__device__", "__global__"]
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "hipguide"
html_baseurl = os.getenv("HIPGUIDE_SITE_URL") or os.getenv("READTHEDOCS_CANONICAL_URL", "")
html_static_path = ["docs/_static"]
templates_path = ["docs/_templates"]
html_favicon = "docs/_static/favicon.svg"
html_css_files = ["hipguide.css"]
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_show_search_summary = False  # Summaries are fetched, which a file:// page may not do.
html_search_scorer = str(Path(__file__).parent / "docs/_templates/search-scorer.js")
pygments_style = "a11y-light"
pygments_dark_style = "github-dark"

copybutton_exclude = ".gp, .hg-output, .hg-mark, .hg-removed"
