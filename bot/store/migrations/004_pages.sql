-- Who has asked to be told of new lobbies and tournaments. `game` is null for every game.
CREATE TABLE subscriptions (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    game TEXT,
    pinged_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;
CREATE INDEX subscriptions_by_person ON subscriptions (user_id);
