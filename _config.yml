title: Reading the Roll Call
author: The yeanay contributors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "handouts", "report"]

# A build runs the quickstart, on the embedded Senate. Other pages show their stored outputs.
execute:
  execute_notebooks: force
  exclude_patterns: ["book/*/*", "book/scorecard*"]
  run_in_temp: true
  stderr_output: error
  timeout: 300

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, smartquotes]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_exercise
    - sphinx-mathjax-offline
    - sphinxcontrib.bibtex
  local_extensions:
    book_extension: book/_tools
  config:
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    bibtex_reference_style: author_year
    copybutton_prompt_is_regexp: true
    copybutton_prompt_text: ">>> |\\.\\.\\. "
    default_role: code
    exercise_style: solution_follow_exercise  # a bar with no link in it, so all of it unfolds
    html_context: {default_mode: auto}
    html_css_files: [book.css, verdicts.css]
    html_js_files:  # in this order, since the figure viewer scrolls too
      - [anchors.js, {defer: defer}]
      - [figures.js, {defer: defer}]
      - [scroll-hints.js, {defer: defer}]
    html_scaled_image_link: false  # figures.js opens every figure
    html_static_path: [book/_static]
    html_theme_options:
      navbar_persistent: []
      home_page_in_toc: true
      use_download_button: true
    myst_heading_anchors: 3
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    nb_code_prompt_hide: Hide the code
    nb_code_prompt_show: Show the code
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    numfig_format: {figure: "Figure %s"}  # "Fig." is kept for the papers' figures
    toc_object_entries_show_parents: hide
