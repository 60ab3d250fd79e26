"""Settings, the data folder, and writes that are whole or absent."""
