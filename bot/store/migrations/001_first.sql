-- Times are Unix seconds. Ids are Discord's; a table's is that of the interaction that opened it.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    reset_at REAL NOT NULL DEFAULT 0,
    left_at REAL
);

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    wants_dms INTEGER NOT NULL DEFAULT 1,
    dm_channel_id INTEGER,
    dms_closed_until REAL NOT NULL DEFAULT 0
);

CREATE TABLE house_rules (
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    rules TEXT NOT NULL,
    PRIMARY KEY (channel_id, game)
) WITHOUT ROWID;

-- People queued for a channel's next lobby, once the table they queued at has ended.
CREATE TABLE waiting (
    channel_id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    people TEXT NOT NULL,
    since REAL NOT NULL
);

-- The snapshot holds seats, cards, lives and the deadline. An ended table stays until its result is posted.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('live', 'ended', 'set aside')),
    set_aside_at REAL,
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id) WHERE status = 'live';

-- Which messages show a table.
CREATE TABLE displays (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    snapshot TEXT NOT NULL
);

-- The finished deals of a game in progress. They move into its record when it ends.
CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    deal TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);

-- One row for each table that was started, under the table's id.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    seen_through INTEGER, -- the channel whose readers may see it: a thread's parent, or none for a private thread
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    computers INTEGER NOT NULL,
    ending TEXT,
    ended_at REAL
);
CREATE INDEX games_by_server ON games (server_id, ending, ended_at);
CREATE INDEX games_by_channel ON games (channel_id, ended_at);

CREATE TABLE records (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    record TEXT NOT NULL
);

-- Seat -1 is the bank, and deal 0 the starting chips. Each deal's rows add up to zero.
CREATE TABLE ledger (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    PRIMARY KEY (game_id, deal, seat)
) WITHOUT ROWID;

-- One row for each human seat. `place` is null in an unscored game, and `user_id` after erasure.
CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    server_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    ended_at REAL NOT NULL,
    score INTEGER NOT NULL,
    place INTEGER,
    won INTEGER NOT NULL,
    rating INTEGER,
    rating_change INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_person ON results (user_id);
CREATE INDEX rated_results ON results (user_id, server_id, game, ended_at, game_id, rating, rating_change)
WHERE rating IS NOT NULL;

-- Running sums, so that no page reads all of a player's results. `level` is '' for games against people.
CREATE TABLE totals (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    level TEXT NOT NULL,
    hinted INTEGER NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    tallies TEXT NOT NULL,
    PRIMARY KEY (user_id, server_id, game, level, hinted)
) WITHOUT ROWID;

-- `period` is 'all' or a month such as '2026-01'.
CREATE TABLE ratings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    period TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rating INTEGER NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (server_id, game, period, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (server_id, game, period, rating DESC, user_id);
CREATE INDEX ratings_by_person ON ratings (user_id);
