-- A player's review of a game that is over.
CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    document BLOB NOT NULL,       -- JSON: figures and moves, with no words and no names
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX reviews_by_user ON reviews (user_id);
