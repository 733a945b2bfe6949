"""The SQLite log. All SQL lives here."""
