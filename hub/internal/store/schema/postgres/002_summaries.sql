-- Older nodes may be writing. Every batch of theirs begins with receipts.
LOCK TABLE receipts, streams, leases, nodes;

-- summary is what lists show of a stream. It is NULL until a node has made it
-- for a stream that schema 1 stored. wake is the stream's next far deadline.
ALTER TABLE streams ADD COLUMN wake bigint, ADD COLUMN summary bytea;
CREATE INDEX streams_wake ON streams (wake) WHERE wake IS NOT NULL;
-- An index that named summary would cost each move its heap-only update.
ALTER TABLE streams ADD COLUMN summarised boolean NOT NULL DEFAULT false;
CREATE INDEX streams_unsummarised ON streams (id) WHERE NOT summarised;

CREATE TABLE parts (
    stream  bigint NOT NULL,
    number  integer NOT NULL,
    summary bytea NOT NULL,
    detail  bytea,
    PRIMARY KEY (stream, number)
);

CREATE TABLE part_members (
    stream bigint NOT NULL,
    number integer NOT NULL,
    guest  text NOT NULL,
    PRIMARY KEY (stream, number, guest)
);
CREATE INDEX part_members_guest ON part_members (stream, guest, number);

CREATE FUNCTION parts_deleted() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM parts WHERE stream = old.id;
    DELETE FROM part_members WHERE stream = old.id;
    RETURN NULL;
END $$;
CREATE TRIGGER parts_deleted AFTER DELETE ON streams FOR EACH ROW EXECUTE FUNCTION parts_deleted();

-- The last sign of life of any node, and when the next is overdue.
CREATE TABLE sign_of_life (
    seen    bigint NOT NULL,
    overdue bigint NOT NULL
);
INSERT INTO sign_of_life VALUES (0, 0);

-- The spans in which nobody could act, or in which some node's players could not.
CREATE TABLE outages (
    began bigint NOT NULL,
    ended bigint NOT NULL
);
CREATE INDEX outages_ended ON outages (ended);

-- A node that goes was last heard a term of 3 s before its row expires.
CREATE FUNCTION node_deleted() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO outages (began, ended)
    VALUES (extract(epoch FROM least(old.expires - interval '3 s', now())) * 1000000, extract(epoch FROM clock_timestamp()) * 1000000);
    RETURN NULL;
END $$;
CREATE TRIGGER node_deleted AFTER DELETE ON nodes FOR EACH ROW EXECUTE FUNCTION node_deleted();

-- A node cannot read what a newer one writes, so it steps aside: each migration
-- ends the older nodes' leases, and they cannot enter again.
ALTER TABLE nodes ADD COLUMN schema_version integer NOT NULL DEFAULT 1;

CREATE FUNCTION schema_upgraded() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM nodes WHERE schema_version < new.version;
    RETURN NULL;
END $$;
CREATE TRIGGER schema_upgraded AFTER INSERT ON siam_schema FOR EACH ROW EXECUTE FUNCTION schema_upgraded();

CREATE FUNCTION node_entering() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    newest integer := (SELECT max(version) FROM siam_schema);
BEGIN
    IF new.schema_version < newest THEN
        RAISE 'a newer siam has upgraded the database to schema %, so this node (schema %) has stepped aside: upgrade it',
            newest, new.schema_version USING ERRCODE = 'SI001';
    END IF;
    RETURN new;
END $$;
CREATE TRIGGER node_entering BEFORE INSERT ON nodes FOR EACH ROW EXECUTE FUNCTION node_entering();

-- append_write stores one write, or reports a conflict and stores nothing.
CREATE OR REPLACE FUNCTION append_write(w jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    expect integer := w->'expect';
    added  integer := jsonb_array_length(w->'events');
    listing jsonb := w->'index';
    given_summary bytea := decode(w->>'summary', 'base64');
    given_wake bigint := w->'wake';
    part jsonb;
    s streams;
BEGIN
    IF w ? 'epoch' THEN
        -- The node's row is locked first, so that this cannot deadlock with its removal.
        PERFORM FROM nodes WHERE id = (w->'node')::bigint FOR KEY SHARE;
        IF NOT FOUND THEN RETURN false; END IF;
        -- The fence. Its row lock makes a change of owner wait for this commit.
        UPDATE leases SET node = node WHERE root = w->>'root' AND epoch = (w->'epoch')::bigint;
        IF NOT FOUND THEN RETURN false; END IF;
    END IF;

    IF expect = 0 THEN
        INSERT INTO streams (name, kind, parent, length, summary, summarised, wake)
        VALUES (w->>'stream', listing->>'kind', listing->>'parent', added, given_summary, given_summary IS NOT NULL, given_wake)
        ON CONFLICT DO NOTHING RETURNING * INTO s;
    ELSE
        UPDATE streams SET length = length + added,
            summary = CASE WHEN summarised OR w ? 'whole' THEN coalesce(given_summary, summary) END,
            summarised = summarised OR w ? 'whole',
            wake = CASE WHEN w ? 'summary' THEN given_wake ELSE wake END,
            awake = awake AND NOT (w ? 'whole' AND w ? 'wake')
        WHERE name = w->>'stream' AND length = expect RETURNING * INTO s;
    END IF;
    IF NOT FOUND THEN RETURN false; END IF;

    INSERT INTO events (stream, number, data)
    SELECT s.id, expect + place, decode(event, 'base64')
    FROM jsonb_array_elements_text(w->'events') WITH ORDINALITY AS given (event, place);

    IF listing IS NOT NULL THEN
        UPDATE streams SET
            awake = (listing->'awake')::boolean,
            listed = (listing->'listed')::boolean,
            expires = (listing->>'expires')::bigint,
            finished = (listing->>'finished')::bigint,
            changed = extract(epoch FROM clock_timestamp()) * 1000000
        WHERE id = s.id RETURNING * INTO s;
        DELETE FROM members WHERE stream = s.id;
        INSERT INTO members (stream, guest, kind, finished, changed)
        SELECT DISTINCT s.id, guest, s.kind, s.finished IS NOT NULL, s.changed
        FROM jsonb_array_elements_text(listing->'members') AS guest;
    END IF;

    FOR part IN SELECT jsonb_array_elements(w->'parts') LOOP
        INSERT INTO parts (stream, number, summary, detail)
        VALUES (s.id, (part->'number')::integer, decode(part->>'summary', 'base64'), decode(part->>'detail', 'base64'))
        ON CONFLICT (stream, number) DO UPDATE SET summary = excluded.summary, detail = excluded.detail;
        DELETE FROM part_members WHERE stream = s.id AND number = (part->'number')::integer;
        INSERT INTO part_members (stream, number, guest)
        SELECT DISTINCT s.id, (part->'number')::integer, guest FROM jsonb_array_elements_text(part->'members') AS guest;
    END LOOP;
    RETURN true;
END $$;
