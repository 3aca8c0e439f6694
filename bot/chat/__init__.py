"""Everything that knows of Discord: commands and presses in, screens out."""
