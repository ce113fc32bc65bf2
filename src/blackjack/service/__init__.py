"""Load, decide, store, publish: what stands between the clients and the rules."""
