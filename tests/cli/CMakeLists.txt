add_pytest(cli.layers test_layers.py)
