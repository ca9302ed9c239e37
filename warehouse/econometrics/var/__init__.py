"""The panel vector autoregression."""
