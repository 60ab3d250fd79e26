"""The only code that calls a model: the client, the ledger and prices. It knows nothing of events."""
