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

-- A first DM counts towards a rate, from when it is allowed or arrives. An open channel may never have been written
-- in, so of earlier people only those who have finished a game, and never refused a DM, are taken to have had one.
ALTER TABLE people ADD COLUMN has_had_dm INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN first_dm_at REAL;
UPDATE people SET has_had_dm = 1
WHERE dm_channel_id IS NOT NULL AND dms_closed_until = 0 AND id IN (SELECT user_id FROM totals);

-- One row while Discord lets the bot send no DMs.
CREATE TABLE quarantine (since REAL NOT NULL, tried_at REAL NOT NULL);
