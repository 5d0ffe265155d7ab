"""The pages, and the server behind them. Its routes serve these pages, and are not a public API."""
