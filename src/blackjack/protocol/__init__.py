"""What crosses the wire. docs/protocol.md describes it for those who write clients."""
