-- A game now counts for everyone who started it. The defaults are what every earlier result was.
ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE results ADD COLUMN forfeited INTEGER NOT NULL DEFAULT 0;
-- 0 where the score is no measure of the person: they forfeited, or the game stopped early.
ALTER TABLE results ADD COLUMN scored INTEGER NOT NULL DEFAULT 1;
-- The level of the strongest computer player at the table.
ALTER TABLE results ADD COLUMN computer TEXT;

ALTER TABLE board_records ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE board_records ADD COLUMN unscored INTEGER NOT NULL DEFAULT 0;

-- Another running total of `results`.
CREATE TABLE computer_records (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    level    TEXT NOT NULL,
    games    INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, level)
) WITHOUT ROWID;
CREATE INDEX computer_records_by_guild ON computer_records (guild_id);

CREATE TABLE fingerprint_key (key BLOB NOT NULL);
INSERT INTO fingerprint_key VALUES (randomblob(32));
