-- Times in streams and members are microseconds since 1970.
CREATE TABLE streams (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name     text NOT NULL UNIQUE,
    kind     text NOT NULL,
    parent   text NOT NULL,
    -- The stream whose lease covers this one.
    root     text GENERATED ALWAYS AS (coalesce(nullif(parent, ''), name)) STORED,
    length   integer NOT NULL,
    awake    boolean NOT NULL DEFAULT false,
    listed   boolean NOT NULL DEFAULT false,
    expires  bigint,
    finished bigint,
    changed  bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 80);
CREATE INDEX streams_awake ON streams (kind) WHERE awake;
CREATE INDEX streams_listed ON streams (changed) WHERE listed;
CREATE INDEX streams_expires ON streams (expires) WHERE expires IS NOT NULL;
CREATE INDEX streams_finished ON streams (finished) WHERE finished IS NOT NULL;

CREATE TABLE events (
    stream bigint NOT NULL,
    number integer NOT NULL, -- from 1
    data   bytea NOT NULL,
    PRIMARY KEY (stream, number)
);

CREATE TABLE members (
    stream   bigint NOT NULL,
    guest    text NOT NULL,
    kind     text NOT NULL,
    finished boolean NOT NULL,
    changed  bigint NOT NULL,
    PRIMARY KEY (stream, guest)
);
CREATE INDEX members_guest ON members (guest, kind, finished, changed);

-- The latest deletions, from which a server learns of another process's.
CREATE TABLE deletions (
    id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL
);

CREATE FUNCTION stream_deleted() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    newest bigint;
BEGIN
    DELETE FROM events WHERE stream = old.id;
    DELETE FROM members WHERE stream = old.id;
    -- Ids must commit in order, or a reader could pass over one.
    LOCK TABLE deletions IN EXCLUSIVE MODE;
    INSERT INTO deletions (name) VALUES (old.name) RETURNING id INTO newest;
    DELETE FROM deletions WHERE id <= newest - 10000;
    RETURN NULL;
END $$;
CREATE TRIGGER stream_deleted AFTER DELETE ON streams FOR EACH ROW EXECUTE FUNCTION stream_deleted();

-- Once a node's row has expired, any other node may remove it. Its leases end with it.
CREATE TABLE nodes (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    address text NOT NULL,
    expires timestamptz NOT NULL
);

CREATE TABLE leases (
    root  text PRIMARY KEY,
    node  bigint NOT NULL REFERENCES nodes ON DELETE CASCADE,
    epoch bigint GENERATED ALWAYS AS IDENTITY
) WITH (fillfactor = 80);
CREATE INDEX leases_node ON leases (node);

-- The key with which nodes sign what they say to each other.
CREATE TABLE peer_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key      bytea NOT NULL
);

-- Each writer's last batch and its outcome, for a writer that lost the answer.
CREATE TABLE receipts (
    writer  text PRIMARY KEY,
    batch   bigint NOT NULL,
    stored  jsonb,
    written timestamptz NOT NULL
);

-- append_write stores one write, or reports a conflict and stores nothing.
CREATE FUNCTION append_write(w jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    expect integer := w->'expect';
    added  integer := jsonb_array_length(w->'events');
    listing jsonb := w->'index';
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
        INSERT INTO streams (name, kind, parent, length)
        VALUES (w->>'stream', listing->>'kind', listing->>'parent', added)
        ON CONFLICT DO NOTHING RETURNING * INTO s;
    ELSE
        UPDATE streams SET length = length + added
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
    RETURN true;
END $$;

-- append_batch is a whole transaction in one statement, so a node that freezes
-- holds no lock. A batch sent again gets its first answer, and one that arrives
-- after its successor stores nothing.
CREATE FUNCTION append_batch(sender text, serial bigint, writes jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    w jsonb;
    outcome boolean[] := '{}';
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    INSERT INTO receipts (writer, batch, written) VALUES (sender, serial, now())
    ON CONFLICT (writer) DO UPDATE SET batch = serial, written = now() WHERE receipts.batch < serial;
    IF NOT FOUND THEN
        RETURN (SELECT stored FROM receipts WHERE writer = sender AND batch = serial);
    END IF;
    FOR w IN SELECT jsonb_array_elements(writes) LOOP
        outcome := outcome || append_write(w);
    END LOOP;
    UPDATE receipts SET stored = to_jsonb(outcome) WHERE writer = sender;
    RETURN to_jsonb(outcome);
END $$;
