-- What a server's managers have set.
CREATE TABLE server_rules (
    guild_id   INTEGER PRIMARY KEY REFERENCES guilds ON DELETE CASCADE,
    rules      BLOB NOT NULL,            -- JSON
    pinged_at  REAL NOT NULL DEFAULT 0,  -- when its role last heard of open seats
    pinged_for INTEGER                   -- and at which table
);

CREATE TABLE bars (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    mark     TEXT NOT NULL,              -- a keyed hash of the person's id
    user_id  INTEGER,                    -- NULL once forgotten
    PRIMARY KEY (guild_id, mark)
) WITHOUT ROWID;
CREATE INDEX bars_by_user ON bars (user_id);

-- People whom a table names without seating them, so that they can be found and forgotten.
CREATE TABLE guests (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX guests_by_user ON guests (user_id);

-- The rating that each seat brought to each ladder its game counts on. It lets a ladder be wound back to
-- before a game, and stands in for someone forgotten.
CREATE TABLE brought (
    id       INTEGER PRIMARY KEY,        -- the order in which they were rated
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    ladder   TEXT NOT NULL,
    seat     INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    UNIQUE (table_id, ladder, seat)
);
CREATE INDEX brought_by_ladder ON brought (guild_id, ladder);
