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
