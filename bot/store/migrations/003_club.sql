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

-- A season in which something has counted, last in `channel_id`. Format 2's league went by UTC's months.
CREATE TABLE seasons (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    began INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    channel_id INTEGER,
    is_posted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, began)
) WITHOUT ROWID;
CREATE INDEX seasons_to_post ON seasons (ends) WHERE NOT is_posted;
INSERT OR REPLACE INTO seasons (server_id, began, ends, channel_id)
SELECT server_id, strftime('%s', ended_at, 'unixepoch', 'start of month'),
    strftime('%s', ended_at, 'unixepoch', 'start of month', '+1 month'), channel_id
FROM tournaments WHERE placed ORDER BY ended_at;
UPDATE seasons SET is_posted = 1 WHERE ends <= (SELECT at FROM pulse);

-- `season` is when that began. A purse is the sum of its rows in the ledger, the first of which opens it.
CREATE TABLE purses (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    PRIMARY KEY (server_id, season, user_id)
) WITHOUT ROWID;
CREATE INDEX purses_in_order ON purses (server_id, season, chips DESC, user_id);
CREATE INDEX purses_by_person ON purses (user_id);
CREATE TABLE purse_ledger (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    cause TEXT NOT NULL,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    deal INTEGER,
    at REAL NOT NULL,
    FOREIGN KEY (server_id, season, user_id) REFERENCES purses ON DELETE CASCADE
);
CREATE INDEX purse_ledger_by_purse ON purse_ledger (user_id, server_id, season);
CREATE INDEX purse_ledger_by_game ON purse_ledger (game_id);

-- Who is playing a table's present deal for their purse, and what walking away from it has cost them so far.
CREATE TABLE purse_stakes (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

-- Who was gone, banned or timed out when a ranking last asked Discord.
CREATE TABLE absentees (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;
CREATE INDEX absentees_by_person ON absentees (user_id);

-- Every earlier tournament counted.
ALTER TABLE tournaments ADD COLUMN is_league INTEGER NOT NULL DEFAULT 1;
CREATE INDEX tournaments_in_hand ON tournaments (id) WHERE snapshot IS NOT NULL;

-- A tournament's scheduled event, from before it is made until it is closed, and what it was last told to say.
CREATE TABLE listings (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
    shown TEXT NOT NULL
);

-- The champion's role that Parlour has given, or asked Discord to.
CREATE TABLE crowns (
    server_id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    is_given INTEGER NOT NULL
);
CREATE INDEX crowns_by_person ON crowns (user_id);

-- How many people have each rating on a board, so that a low place is found as quickly as a high one.
CREATE TABLE rating_counts (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    period TEXT NOT NULL,
    is_provisional INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    people INTEGER NOT NULL,
    PRIMARY KEY (server_id, game, period, is_provisional, rating)
) WITHOUT ROWID;
INSERT INTO rating_counts SELECT server_id, game, period, is_provisional, rating, count(*) FROM ratings
GROUP BY 1, 2, 3, 4, 5;
CREATE TRIGGER count_a_rating AFTER INSERT ON ratings BEGIN
    INSERT INTO rating_counts VALUES (new.server_id, new.game, new.period, new.is_provisional, new.rating, 1)
    ON CONFLICT DO UPDATE SET people = people + 1;
END;
CREATE TRIGGER uncount_a_rating AFTER DELETE ON ratings BEGIN
    UPDATE rating_counts SET people = people - 1
    WHERE (server_id, game, period, is_provisional, rating) = (old.server_id, old.game, old.period, old.is_provisional, old.rating);
    DELETE FROM rating_counts WHERE people = 0
    AND (server_id, game, period, is_provisional, rating) = (old.server_id, old.game, old.period, old.is_provisional, old.rating);
END;

-- A person's games in order, for the streak around one that is voided; and those whose tallies were not kept.
CREATE INDEX results_in_order ON results (user_id, server_id, game, ended_at);
CREATE INDEX untallied_results ON results (user_id) WHERE tallies = '{}';

-- The score between two people is read from these alone.
DROP INDEX results_by_person;
CREATE INDEX results_by_person ON results (user_id, game_id, server_id, place);
CREATE INDEX void_games ON games (id) WHERE is_void;
