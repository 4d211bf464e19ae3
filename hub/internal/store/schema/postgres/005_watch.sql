-- The keys of watch-only ids. The first makes new ids. Later ones came with a
-- transfer from another database, whose links go on working.
CREATE TABLE watch_keys (
    number integer PRIMARY KEY,
    secret text NOT NULL UNIQUE
);
