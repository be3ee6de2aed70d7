CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    name       TEXT NOT NULL COLLATE NOCASE,
    is_open    INTEGER NOT NULL,  -- taking sign-ups, or running
    created_at REAL NOT NULL,
    document   BLOB NOT NULL      -- JSON: terms, entrants, matches, and the messages that it owes
);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, is_open, created_at);
CREATE UNIQUE INDEX one_open_tournament_per_name ON tournaments (guild_id, name) WHERE is_open;

-- Everyone whom a tournament's document names.
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user_id);
