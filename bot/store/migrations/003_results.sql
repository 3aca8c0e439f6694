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
