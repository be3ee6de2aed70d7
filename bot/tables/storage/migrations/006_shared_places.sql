-- Games from before this keep the library's rating of a tie, so that counting them again moves nobody.
ALTER TABLE results ADD COLUMN ties_averaged INTEGER NOT NULL DEFAULT 0;
