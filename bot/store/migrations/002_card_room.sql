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

-- A moderator has taken the game out of ratings, totals and the evening's wins.
ALTER TABLE games ADD COLUMN is_void INTEGER NOT NULL DEFAULT 0;
-- A channel together with its public threads, or a private thread alone.
CREATE INDEX games_by_room ON games (coalesce(seen_through, channel_id), ended_at);

-- The row of `totals` that a result went into, and what it added there.
ALTER TABLE results ADD COLUMN level TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN tallies TEXT NOT NULL DEFAULT '{}';
UPDATE results
SET (level, hinted) = (
    SELECT coalesce(max(nullif(json_extract(value, '$.player'), 'human')), ''),
        coalesce(json_extract(record, '$.hinted'), 0)
    FROM records, json_each(record, '$.seats')
    WHERE records.game_id = results.game_id
)
WHERE rating IS NULL AND place IS NOT NULL AND user_id IS NOT NULL;

-- What a game did to each rating, so that it can be taken back. Format 1 kept only the change that was shown.
CREATE TABLE rating_steps (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    period TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (game_id, user_id, period)
) WITHOUT ROWID;
INSERT INTO rating_steps
SELECT game_id, user_id, iif(column1, 'all', strftime('%Y-%m', ended_at, 'unixepoch')), rating_change / 40.0, 0
FROM results NOT INDEXED CROSS JOIN (VALUES (0), (1))
WHERE rating IS NOT NULL;
CREATE INDEX rating_steps_by_person ON rating_steps (user_id);

-- Until the rating has met three different people.
ALTER TABLE ratings ADD COLUMN is_provisional INTEGER NOT NULL DEFAULT 1;
UPDATE ratings
SET is_provisional = NOT EXISTS (
    SELECT 1 FROM (
        SELECT DISTINCT coalesce(other.user_id, 0)
        FROM results AS own INDEXED BY rated_results
        CROSS JOIN results AS other ON other.game_id = own.game_id AND other.seat != own.seat
        WHERE own.user_id = ratings.user_id AND own.server_id = ratings.server_id AND own.game = ratings.game
            AND own.rating IS NOT NULL AND ratings.period IN ('all', strftime('%Y-%m', own.ended_at, 'unixepoch'))
            AND own.ended_at > (SELECT reset_at FROM servers WHERE id = ratings.server_id)
        LIMIT 1 OFFSET 2
    )
);
DROP INDEX ratings_in_order;
CREATE INDEX ratings_in_order ON ratings (server_id, game, period, is_provisional, rating DESC, user_id);

-- Who has asked to be told of new lobbies and tournaments. `game` is null for every game.
CREATE TABLE subscriptions (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    game TEXT,
    pinged_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;
CREATE INDEX subscriptions_by_person ON subscriptions (user_id);

-- The snapshot and the display last until the tournament's last message is posted.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL, -- or 'mixed'
    secret TEXT NOT NULL, -- from which its tables' seeds follow
    snapshot TEXT,
    display TEXT,
    ended_at REAL,
    placed INTEGER NOT NULL DEFAULT 0 -- how many were, if it was played to a champion
);
CREATE UNIQUE INDEX one_live_tournament_a_channel ON tournaments (channel_id) WHERE ended_at IS NULL;
CREATE INDEX tournaments_by_server ON tournaments (server_id, ended_at);

CREATE TABLE placings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    place INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, place)
) WITHOUT ROWID;
CREATE INDEX placings_by_person ON placings (user_id);

-- Days are counted in UTC from 1970. Moves are JSON lists of seat and move. A merit is a score, higher being better.

-- The seed, the public input and all moves are secret until the day is closed.
CREATE TABLE daily_deals (
    day INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    seed TEXT NOT NULL,
    public_input TEXT NOT NULL,
    par_merit INTEGER,
    par_moves TEXT,
    is_closed INTEGER NOT NULL DEFAULT 0
);

-- A try in progress is a live table, and gets its row as it ends. One that was not finished has no merit or moves.
CREATE TABLE daily_tries (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL REFERENCES daily_deals,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    merit INTEGER,
    moves TEXT,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
CREATE INDEX daily_tries_by_server ON daily_tries (server_id);

-- A try is on the board of each server where its player asked for that day's deal.
CREATE TABLE daily_entries (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    is_shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, day, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_entries_by_person ON daily_entries (user_id);

-- The latest day whose results were sent to the server's channel. Until that is done, they may or may not be there.
CREATE TABLE daily_posts (
    server_id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    is_done INTEGER NOT NULL
);
