-- A row of people holds the browsers that are one person, with their joins and
-- the digests of their codes. revision is the value of people_revision that wrote it.
CREATE TABLE people (
    id       text PRIMARY KEY,
    revision bigint NOT NULL,
    linked   boolean NOT NULL,
    expires  bigint,
    data     bytea NOT NULL
);
CREATE INDEX people_revisions ON people (revision);
CREATE INDEX people_expires ON people (expires) WHERE expires IS NOT NULL;

-- A key is a guest's id or a code's digest.
CREATE TABLE person_keys (
    name   text PRIMARY KEY,
    person text NOT NULL REFERENCES people ON DELETE CASCADE
);
CREATE INDEX person_keys_person ON person_keys (person);

CREATE TABLE people_revision (revision bigint NOT NULL);
INSERT INTO people_revision VALUES (0);

-- The name that a guest chose and when, and when a joined browser was last seen.
CREATE TABLE guests (
    id    text PRIMARY KEY,
    name  text NOT NULL DEFAULT '',
    named bigint NOT NULL DEFAULT 0,
    seen  bigint NOT NULL DEFAULT 0
);
