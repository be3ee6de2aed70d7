-- `results` is the record. The three tables below are its running totals, which `totals.recount` rebuilds.

-- The rating that a person brought to the game. It stands in for them in a recount once they are forgotten.
ALTER TABLE results ADD COLUMN mu REAL;
ALTER TABLE results ADD COLUMN sigma REAL;
DROP INDEX results_by_user;
CREATE INDEX results_by_user ON results (user_id, finished_at);
CREATE INDEX results_by_user_in_guild ON results (user_id, guild_id, finished_at);

CREATE TABLE ratings (
    id       INTEGER PRIMARY KEY,  -- of two equal ratings, the older ranks first
    guild_id INTEGER NOT NULL,
    ladder   TEXT NOT NULL,        -- which of the server's games count; '' is all of them
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    rating   REAL NOT NULL,
    games    INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    UNIQUE (user_id, guild_id, ladder)
);
CREATE INDEX ratings_by_rank ON ratings (guild_id, ladder, rating DESC);

CREATE TABLE board_records (
    user_id      INTEGER NOT NULL,
    guild_id     INTEGER NOT NULL,
    board        TEXT NOT NULL,
    games        INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    best         INTEGER NOT NULL,
    points       INTEGER NOT NULL,
    completed    INTEGER NOT NULL,
    tickets      INTEGER NOT NULL,
    longest_path INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, board)
) WITHOUT ROWID;
CREATE INDEX board_records_by_guild ON board_records (guild_id);

CREATE TABLE rivalries (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,     -- or 0 for the sum over every server
    rival_id INTEGER NOT NULL,
    name     TEXT NOT NULL,        -- the rival's, when they last met
    met_at   REAL NOT NULL,
    games    INTEGER NOT NULL,
    ahead    INTEGER NOT NULL,
    behind   INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, rival_id)
) WITHOUT ROWID;
CREATE INDEX rivalries_by_games ON rivalries (guild_id, user_id, games DESC, rival_id);
CREATE INDEX rivalries_by_rival ON rivalries (rival_id);

-- A channel's latest table, and a person's, are found without sorting all that they have had.
DROP INDEX tables_by_channel;
CREATE INDEX tables_by_channel ON tables (channel_id, is_open, placed_at);
ALTER TABLE members ADD COLUMN placed_at REAL NOT NULL DEFAULT 0;
UPDATE members SET placed_at = (SELECT placed_at FROM tables WHERE id = table_id);
DROP INDEX members_by_user;
CREATE INDEX members_by_user ON members (user_id, active, placed_at);

-- Random, since a row's id is used again after a restore. Messages already owed keep the nonce they had.
ALTER TABLE outbox ADD COLUMN nonce TEXT NOT NULL DEFAULT '';
UPDATE outbox SET nonce = printf('%x.%d', table_id, id);
