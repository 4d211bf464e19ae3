-- "Siam" in ASCII, which tells this file from another program's.
PRAGMA application_id = 0x5369616d;

-- Times are microseconds since 1970.
CREATE TABLE streams (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL UNIQUE,
    kind     TEXT NOT NULL,
    parent   TEXT NOT NULL,
    length   INTEGER NOT NULL DEFAULT 0,
    head     INTEGER, -- the newest event
    awake    INTEGER NOT NULL DEFAULT 0,
    listed   INTEGER NOT NULL DEFAULT 0,
    expires  INTEGER,
    finished INTEGER,
    changed  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX streams_awake ON streams (kind) WHERE awake;
CREATE INDEX streams_listed ON streams (changed) WHERE listed;
CREATE INDEX streams_expires ON streams (expires) WHERE expires IS NOT NULL;
CREATE INDEX streams_finished ON streams (finished) WHERE finished IS NOT NULL;

-- Each event points at the one before it in its stream. With no index by
-- stream, all the events of a commit land on the table's last page.
CREATE TABLE events (
    id       INTEGER PRIMARY KEY,
    previous INTEGER,
    data     BLOB NOT NULL
) STRICT;

CREATE TABLE members (
    stream   INTEGER NOT NULL,
    guest    TEXT NOT NULL,
    kind     TEXT NOT NULL,
    finished INTEGER NOT NULL,
    changed  INTEGER NOT NULL,
    PRIMARY KEY (stream, guest)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_guest ON members (guest, kind, finished, changed);

-- The latest deletions, from which a server learns of another process's.
CREATE TABLE deletions (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

CREATE TRIGGER stream_deleted AFTER DELETE ON streams BEGIN
    DELETE FROM events WHERE id IN (
        WITH RECURSIVE chain (id) AS (
            SELECT old.head
            UNION ALL
            SELECT previous FROM events JOIN chain USING (id) WHERE previous < events.id
        )
        SELECT id FROM chain
    );
    DELETE FROM members WHERE stream = old.id;
    INSERT INTO deletions (name) VALUES (old.name);
    DELETE FROM deletions WHERE id <= (SELECT max(id) FROM deletions) - 10000;
END;
