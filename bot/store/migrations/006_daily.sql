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
