"""What the bot arranges around tables. Each folder holds one kind of event: its model, SQL, screens and handlers."""
