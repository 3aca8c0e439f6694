"""Card faces and pictures. Everything here blocks, so callers keep it off the event loop."""
