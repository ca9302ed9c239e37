# The demo's options. Its data is synthetic: see data/SYNTHETIC.md.
