-- Server 0 stands for every DM.

-- A private table, or an idle one that has made way, leaves its channel free for another.
-- A table that is set aside with no time waits, for as long as it takes, for its game to be installed again.
ALTER TABLE tables ADD COLUMN holds_channel INTEGER NOT NULL DEFAULT 1;
DROP INDEX one_live_table_a_channel;
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id) WHERE status = 'live' AND holds_channel;

-- With no revision, every message is painted again.
UPDATE displays
SET snapshot = json_remove(
    replace(replace(replace(snapshot, '"slots":', '"messages":'), '"kind":', '"role":'), '"message":', '"id":'),
    '$.revision', '$.are_hands_sent', '$.advised', '$.last_nudge'
)
WHERE json_valid(snapshot);

-- One row: when the bot was last known to be running.
CREATE TABLE pulse (id INTEGER PRIMARY KEY CHECK (id = 1), at REAL NOT NULL);

-- Filled in when a game ends, however it does.
ALTER TABLE games ADD COLUMN seed TEXT;
ALTER TABLE games ADD COLUMN public_input TEXT;

-- Why the seat lost whatever its cards: left, removed, stalled or absent.
ALTER TABLE results ADD COLUMN forfeit TEXT;

UPDATE totals
SET tallies = (SELECT json_group_object(replace(key, ' ', '_'), value) FROM json_each(totals.tallies));

ALTER TABLE people ADD COLUMN wants_pings INTEGER NOT NULL DEFAULT 1;
ALTER TABLE people ADD COLUMN language TEXT;

CREATE TABLE bars (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;

-- As of the person's latest game on the server: a JSON list of the display name, then the username if that differs.
CREATE TABLE names (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    names TEXT NOT NULL,
    PRIMARY KEY (user_id, server_id)
) WITHOUT ROWID;
