"""All the SQL. Outside `database.py`, each function takes a connection and is run by `Database.read` or `write`."""
