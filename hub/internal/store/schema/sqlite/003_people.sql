-- A row of people holds the browsers that are one person, with their joins and
-- the digests of their codes. revision is the value of people_revision that wrote it.
CREATE TABLE people (
    id       TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    linked   INTEGER NOT NULL,
    expires  INTEGER,
    data     BLOB NOT NULL
) STRICT;
CREATE INDEX people_revisions ON people (revision);
CREATE INDEX people_expires ON people (expires) WHERE expires IS NOT NULL;

-- A key is a guest's id or a code's digest.
CREATE TABLE person_keys (
    name   TEXT PRIMARY KEY,
    person TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX person_keys_person ON person_keys (person);

CREATE TRIGGER person_deleted AFTER DELETE ON people BEGIN
    DELETE FROM person_keys WHERE person = old.id;
END;

CREATE TABLE people_revision (revision INTEGER NOT NULL) STRICT;
INSERT INTO people_revision VALUES (0);

-- The name that a guest chose and when, and when a joined browser was last seen.
CREATE TABLE guests (
    id    TEXT PRIMARY KEY,
    name  TEXT NOT NULL DEFAULT '',
    named INTEGER NOT NULL DEFAULT 0,
    seen  INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
