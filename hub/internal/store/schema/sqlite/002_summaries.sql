-- summary is what lists show of a stream. It is NULL until the server has made
-- it for a stream that schema 1 stored. wake is the stream's next far deadline.
ALTER TABLE streams ADD COLUMN wake INTEGER;
ALTER TABLE streams ADD COLUMN summary BLOB;
CREATE INDEX streams_wake ON streams (wake) WHERE wake IS NOT NULL;
CREATE INDEX streams_unsummarised ON streams (id) WHERE summary IS NULL;

CREATE TABLE parts (
    stream  INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    summary BLOB NOT NULL,
    detail  BLOB,
    PRIMARY KEY (stream, number)
) STRICT;

CREATE TABLE part_members (
    stream INTEGER NOT NULL,
    number INTEGER NOT NULL,
    guest  TEXT NOT NULL,
    PRIMARY KEY (stream, number, guest)
) STRICT, WITHOUT ROWID;
CREATE INDEX part_members_guest ON part_members (stream, guest, number);

CREATE TRIGGER parts_deleted AFTER DELETE ON streams BEGIN
    DELETE FROM parts WHERE stream = old.id;
    DELETE FROM part_members WHERE stream = old.id;
END;

-- The server's last sign of life, and when its next is overdue.
CREATE TABLE sign_of_life (
    seen    INTEGER NOT NULL,
    overdue INTEGER NOT NULL
) STRICT;
INSERT INTO sign_of_life VALUES (0, 0);

-- The spans in which nobody could act.
CREATE TABLE outages (
    began INTEGER NOT NULL,
    ended INTEGER NOT NULL
) STRICT;
CREATE INDEX outages_ended ON outages (ended);
