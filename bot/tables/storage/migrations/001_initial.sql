CREATE TABLE tables (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    is_open    INTEGER NOT NULL,  -- a lobby or a running game, which holds its channel
    placed_at  REAL NOT NULL,
    document   BLOB NOT NULL,     -- JSON: seats, options, queued moves
    snapshot   BLOB,              -- JSON: the game's state
    undo       BLOB               -- JSON: the state before a move that can be taken back
);
CREATE UNIQUE INDEX one_open_table_per_channel ON tables (channel_id) WHERE is_open;
CREATE INDEX tables_by_channel ON tables (channel_id, placed_at);
CREATE INDEX tables_by_guild ON tables (guild_id, is_open);

-- Everyone who holds or held a seat.
CREATE TABLE members (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    active   INTEGER NOT NULL,    -- seated now, at a table that is not over
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id, active);

CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    turn     INTEGER NOT NULL,    -- 0 is the deal and the opening tickets
    revision INTEGER NOT NULL,
    events   BLOB NOT NULL,
    PRIMARY KEY (table_id, turn, revision)
) WITHOUT ROWID;

CREATE TABLE outbox (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    recipient INTEGER NOT NULL,   -- a user, or 0 for the table's channel
    due       REAL NOT NULL,
    failures  INTEGER NOT NULL DEFAULT 0,
    message   BLOB NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (table_id, recipient);

-- The latest board in the channel, and the latest panel in each DM.
CREATE TABLE posts (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    recipient INTEGER NOT NULL,
    post      BLOB NOT NULL,
    PRIMARY KEY (table_id, recipient)
) WITHOUT ROWID;

CREATE TABLE timers (
    job     TEXT NOT NULL,
    subject INTEGER NOT NULL,
    name    TEXT NOT NULL,
    elastic INTEGER NOT NULL,     -- 1: really due at due + clock.downtime
    due     REAL NOT NULL,
    PRIMARY KEY (job, subject, name)
) WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (elastic, due);

CREATE TABLE clock (alive_at REAL, downtime REAL NOT NULL);
INSERT INTO clock VALUES (NULL, 0);

CREATE TABLE people (user_id INTEGER PRIMARY KEY, settings BLOB NOT NULL);

CREATE TABLE guilds (id INTEGER PRIMARY KEY);

CREATE TABLE channels (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    options  BLOB NOT NULL        -- JSON: the choices of the last game started here
);
CREATE INDEX channels_by_guild ON channels (guild_id);

-- One row for each seat that a person played themselves in a finished game.
CREATE TABLE results (
    table_id     INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat         INTEGER NOT NULL,
    user_id      INTEGER,         -- NULL once forgotten
    name         TEXT,
    guild_id     INTEGER NOT NULL,
    finished_at  REAL NOT NULL,
    board        TEXT NOT NULL,
    score        INTEGER NOT NULL,
    place        INTEGER NOT NULL,
    completed    INTEGER NOT NULL,
    tickets      INTEGER NOT NULL,
    longest_path INTEGER NOT NULL,
    turn_seconds REAL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id);
CREATE INDEX results_by_guild ON results (guild_id, finished_at);

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
