"""The dashboard: pages of SQL over the published file, served by Flask and drawn by Plotly."""
