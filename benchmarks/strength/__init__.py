"""How strong the computers are. Each game has a module here, named for its key, with its `ROWS` of the table."""
