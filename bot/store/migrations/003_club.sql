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

-- A day stays open past its close while a try that an outage cut short is unfinished.
ALTER TABLE daily_deals ADD COLUMN held_until REAL NOT NULL DEFAULT 0;

-- A closed day's results, until they are in the server's channel. Format 2 knew only of the latest day that it posted.
CREATE TABLE daily_posts_owed (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;
INSERT INTO daily_posts_owed SELECT server_id, day FROM daily_posts WHERE NOT is_done;
INSERT OR IGNORE INTO daily_posts_owed
SELECT server_id, latest FROM daily_posts, (SELECT max(day) AS latest FROM daily_deals WHERE is_closed) WHERE day < latest;
DROP TABLE daily_posts;

-- A try goes with its server, so one that another server's board shows is handed to that server first.
CREATE TRIGGER daily_tries_outlive_a_server BEFORE DELETE ON servers BEGIN
    UPDATE daily_tries SET server_id = coalesce(
        (
            SELECT min(entry.server_id) FROM daily_entries AS entry
            WHERE entry.user_id = daily_tries.user_id AND entry.day = daily_tries.day AND entry.server_id != old.id
        ),
        server_id
    ) WHERE server_id = old.id;
END;

-- A server names a channel for each kind of event that posts results.
UPDATE servers SET settings = json_set(
    json_remove(settings, '$.daily_channel'), '$.event_channels', json_object('daily', json_extract(settings, '$.daily_channel'))
) WHERE json_valid(settings) AND json_extract(settings, '$.daily_channel');

-- Each table's points by entrant's number, so that a finished tournament can be ranked again. It names nobody.
ALTER TABLE tournaments ADD COLUMN scoresheet TEXT;

-- `games` has keys with spaces between, or NULL for every game. `call_id` is the standing call that pinged them.
ALTER TABLE subscriptions RENAME COLUMN game TO games;
ALTER TABLE subscriptions ADD COLUMN call_id INTEGER;

-- A "looking for players" ping, until it is deleted. Its id is that of its lobby or sign-up.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    locale TEXT NOT NULL,
    made_at REAL NOT NULL,
    display TEXT
);

-- Plain words in place of pictures, for a screen reader.
ALTER TABLE people ADD COLUMN wants_words INTEGER NOT NULL DEFAULT 0;

-- A challenge, until its message says how it was answered. Its game has the same id.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    snapshot TEXT NOT NULL,
    display TEXT
);
CREATE TABLE challenge_games (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);
CREATE TABLE challenges_refused (user_id INTEGER PRIMARY KEY);

-- For a day, under keyed hashes of the two ids, so that erasure resets no limit.
CREATE TABLE challenges_unanswered (
    id INTEGER PRIMARY KEY,
    challenger_mark TEXT NOT NULL,
    rival_mark TEXT NOT NULL,
    at REAL NOT NULL,
    is_declined INTEGER NOT NULL
);
CREATE INDEX challenges_by_challenger ON challenges_unanswered (challenger_mark);
