-- One row. `key` keys the hashes of erased ids. `run` rises at each start and stop, and is -1 in a backup.
CREATE TABLE identity (id INTEGER PRIMARY KEY CHECK (id = 1), key TEXT NOT NULL, run INTEGER NOT NULL);
INSERT INTO identity VALUES (1, hex(randomblob(32)), 0);

-- For 30 days, under a keyed hash of the id: who erased their data, and what that must not undo.
CREATE TABLE erasures (mark TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE consequences (
    mark TEXT NOT NULL,
    what TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (mark, what)
) WITHOUT ROWID;
