"""What every page may use: literal text, colours, clicks, the address and the key field."""
