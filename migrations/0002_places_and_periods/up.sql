-- Rows of these tables are only ever added, each with the value of `archive.change` that added it.

-- Every state that a place of Pleiades has had. `id` is Pleiades' own.
CREATE TABLE places (
    id      INTEGER NOT NULL,
    change  INTEGER NOT NULL,
    title   TEXT NOT NULL,
    lat     REAL,
    lon     REAL,
    precise INTEGER NOT NULL,
    PRIMARY KEY (id, change)
) STRICT, WITHOUT ROWID;

-- The names of places, from their titles and from Pleiades' file of names, which may come first.
-- `key` is the name without case, accents or punctuation.
CREATE TABLE place_names (
    key      TEXT NOT NULL,
    place_id INTEGER NOT NULL,
    name     TEXT NOT NULL,
    change   INTEGER NOT NULL,
    PRIMARY KEY (key, place_id)
) STRICT, WITHOUT ROWID;

-- Every state that a named period has had, as JSON. One with no `curator` is the corpus's, and is in
-- force only while no curator has given one. It has no body if the corpus has dropped the period.
CREATE TABLE periods (
    id       TEXT NOT NULL,
    revision INTEGER NOT NULL,
    body     TEXT,
    curator  TEXT,
    note     TEXT,
    made     TEXT NOT NULL,
    change   INTEGER NOT NULL,
    PRIMARY KEY (id, revision)
) STRICT;

PRAGMA user_version = 2;
